# shellcheck shell=bash
# Sourced by ./bazelw and the scripts in .ci. Installs a pinned environment on first use, into a cache that
# all checkouts share.

readonly MICROMAMBA_VERSION=2.9.0-0
readonly MICROMAMBA_SHA256=366cd9cd8be14df1ab8ed50352a82111082a36686b2d389fdb79a92c3fafb3e3

ninuki_cache=${NINUKI_CACHE:-${XDG_CACHE_HOME:-$HOME/.cache}/ninuki}

setup_failed() {
  echo "ninuki: set-up failed: $*" >&2
  exit 1
}

check_machine() {
  [[ $(uname -sm) =~ ^Linux\ (x86_64|aarch64)$ ]] ||
    setup_failed "the pinned toolchain is for Linux on x86-64 or aarch64, and this is $(uname -sm)"
  local glibc
  glibc=$(getconf GNU_LIBC_VERSION 2>/dev/null || true)
  [[ $glibc =~ ^glibc\ 2\.([0-9]+) && ${BASH_REMATCH[1]} -ge 34 ]] ||
    setup_failed "it needs glibc 2.34 or newer, as in Debian 12 or Ubuntu 22.04, and this system has ${glibc:-none}"
  [[ $ninuki_cache == /* && $ninuki_cache != *[[:space:]]* ]] ||
    setup_failed "the compiler cannot live in '$ninuki_cache'; set NINUKI_CACHE to an absolute path without spaces"
  local tool
  for tool in flock sha256sum sed find; do
    type -P $tool >/dev/null || setup_failed "$tool is missing; install it with your system's package manager"
  done
  mkdir -p "$ninuki_cache" || setup_failed "cannot create $ninuki_cache; set NINUKI_CACHE"
}

# Prints the path of a conda-style installer, and fetches micromamba if the machine has none.
find_installer() {
  local name fetched=$ninuki_cache/micromamba-$MICROMAMBA_VERSION
  for name in micromamba mamba conda; do
    type -P "$name" && return
  done
  if [[ ! -x $fetched ]]; then
    [[ $(uname -m) == x86_64 ]] || setup_failed "there is no micromamba, mamba or conda; install any of them"
    local url=https://github.com/mamba-org/micromamba-releases/releases/download/$MICROMAMBA_VERSION/micromamba-linux-64
    if type -P curl >/dev/null; then
      curl -fsSL -o "$fetched.part" "$url"
    elif type -P wget >/dev/null; then
      wget -qO "$fetched.part" "$url"
    else
      setup_failed "there is no micromamba, mamba or conda, and no curl or wget to fetch one; install any of them"
    fi || setup_failed "cannot download $url; install micromamba, mamba or conda and try again"
    [[ $(sha256sum <"$fetched.part") == "$MICROMAMBA_SHA256 "* ]] ||
      setup_failed "the download of $url has the wrong checksum"
    chmod +x "$fetched.part" && mv "$fetched.part" "$fetched"
  fi
  echo "$fetched"
}

# Prints the packages of the environment file $1, as a machine of the kind $2 names them.
packages_of() {
  local renamed=
  [[ $2 != aarch64 ]] || renamed='s/^sysroot_linux-64/sysroot_linux-aarch64/; s/cpu_mkl/cpu_generic/'
  sed -n 's/^  - //p' "$1" | sed "$renamed"
}

install_prefix() {
  local file=$1 prefix=$2 installer packages
  installer=$(find_installer) || exit 1
  mapfile -t packages < <(packages_of "$file" "$(uname -m)")
  echo "ninuki: installing $(basename "$file") into $prefix (first use only)" >&2
  rm -rf "$prefix" # What an interrupted install left.
  MAMBA_ROOT_PREFIX=${MAMBA_ROOT_PREFIX:-$ninuki_cache/mamba} \
    "$installer" create --yes --prefix "$prefix" --override-channels --channel conda-forge "${@:3}" \
    "${packages[@]}" >&2 </dev/null ||
    setup_failed "$installer could not install $file; it needs the network and 6 GB of disk"
  touch "$prefix/.complete"
}

# Prints the prefix that holds the environment file $1, installing it first if need be. Any
# other arguments are for the installer.
ensure_prefix() {
  local file=$1 hash prefix
  check_machine
  hash=$(packages_of "$file" "$(uname -m)" | sha256sum)
  prefix=$ninuki_cache/$(basename "$file" .yml)-${hash:0:12}
  if [[ ! -e $prefix/.complete ]]; then
    [[ -w $ninuki_cache ]] || setup_failed "cannot write in $ninuki_cache; set NINUKI_CACHE"
    # One lock for all, since the installs share their downloads.
    (
      flock 9 || setup_failed "cannot lock $ninuki_cache/install.lock"
      [[ -e $prefix/.complete ]] || install_prefix "$file" "$prefix" "${@:2}"
    ) 9>"$ninuki_cache/install.lock" || exit 1
  fi
  echo "$prefix"
}

# Prints the prefix that the program is built with. Under NINUKI_CUDA=1 it has LibTorch for CUDA, and
# under NINUKI_CLANG=1 Clang too.
ensure_build_prefix() {
  local folder=$1 file=$1/environment.yml variant='' replaced='^$'
  if [[ ${NINUKI_CUDA:-} == 1 ]]; then
    variant=cuda replaced='^  - libtorch'
    # Without a driver, as on a cluster's login node, the installer must be told what to assume.
    type -P nvidia-smi >/dev/null || export CONDA_OVERRIDE_CUDA=${CONDA_OVERRIDE_CUDA:-12.9}
  elif [[ ${NINUKI_CLANG:-} == 1 ]]; then
    variant=fuzz
  fi
  if [[ -n $variant ]]; then
    check_machine
    file=$ninuki_cache/environment-$variant.yml
    cat <(grep -v "$replaced" "$folder/environment.yml") <(grep '^  - ' "$folder/$variant.yml") \
      >"$file.$$" && mv "$file.$$" "$file"
  fi
  ensure_prefix "$file"
}

# Installs package.json's checkers, and puts them on PATH. It needs lint.yml's Node there already.
ensure_node_packages() {
  local folder=$PWD/tools/node
  (
    flock 9 && cd "$folder" || exit 1
    [[ node_modules/.package-lock.json -nt package-lock.json ]] ||
      npm ci --ignore-scripts --no-audit --no-fund >&2
  ) 9>"$ninuki_cache/node.lock" || setup_failed "npm could not install $folder/package.json"
  PATH=$folder/node_modules/.bin:$PATH
}

# These two install a cross compiler, and name it to tools/cross/toolchains.bzl.
ensure_emscripten() {
  NINUKI_EMSCRIPTEN=$(ensure_prefix tools/toolchain/site.yml) || exit 1
  export NINUKI_EMSCRIPTEN
  [[ ! -e $NINUKI_EMSCRIPTEN/.libraries ]] || return 0
  # Emscripten compiles its C and C++ libraries when a program first needs them.
  echo 'int main() { throw 0; }' | PATH=$NINUKI_EMSCRIPTEN/bin:$PATH \
    em++ -x c++ - -O1 -fwasm-exceptions -sALLOW_MEMORY_GROWTH -o "$NINUKI_EMSCRIPTEN/.libraries.js" >&2 ||
    setup_failed "Emscripten could not build its libraries"
  touch "$NINUKI_EMSCRIPTEN/.libraries"
}

ensure_arm_compiler() {
  NINUKI_ARM_COMPILER=$(ensure_prefix tools/toolchain/arm.yml) || exit 1
  # A folder with the include and lib of those libraries may be named instead.
  [[ -n ${NINUKI_ARM_LIBRARIES:-} ]] || NINUKI_ARM_LIBRARIES=$(CONDA_OVERRIDE_GLIBC=2.34 ensure_prefix tools/toolchain/arm-libraries.yml \
    --platform linux-aarch64) || exit 1
  export NINUKI_ARM_COMPILER NINUKI_ARM_LIBRARIES
}
