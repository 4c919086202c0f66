#!/usr/bin/env bash
# run_python.sh PYTHON TEST_FILE
PYTHONPATH=$PWD:$PWD/python PYTHONDONTWRITEBYTECODE=1 exec "$(readlink -f "$1")" -m unittest -v "$2"
