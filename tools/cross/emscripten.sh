#!/bin/sh
# Runs the Emscripten tool that this file is named after. Bazel's sandbox cannot write to the cache
# of system libraries, so ./package fills that first.
EM_FROZEN_CACHE=1 PATH="{NINUKI_EMSCRIPTEN}/bin:$PATH" exec "{NINUKI_EMSCRIPTEN}/bin/${0##*/}" "$@"
