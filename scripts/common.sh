# shellcheck shell=sh
# Set-up that the scripts share. Standard output belongs to the program, so everything here writes to standard error.
# The caller sets `root` to the project's folder.

build=${root:?}/build

# With ccache from the start, the command that compiles a file never changes, and nothing is compiled twice.
build_packages="g++ cmake ninja-build ccache libgmp-dev libmpfr-dev libflint-dev libsuitesparse-dev libhwy-dev
  libtbb-dev libfmt-dev libcli11-dev nlohmann-json3-dev"
test_packages="libgtest-dev librapidcheck-dev python3 python3-dev python3-venv libopenmpi-dev openmpi-bin zsh fish"
python_build_tools="nanobind==3.1.0 scikit-build-core==1.2.1"

say() {
  printf '%s\n' "$*" >&2
}

is_debian() {
  command -v dpkg-query >/dev/null && command -v apt-get >/dev/null
}

as_root() {
  if [ "$(id -u)" -eq 0 ]; then
    "$@"
  elif command -v sudo >/dev/null; then
    sudo "$@"
  else
    say "This needs root, and there is no sudo. Run as root: $*"
    exit 1
  fi
}

# Installs those of the named Debian packages that are missing. On other systems it does nothing.
install_packages() {
  is_debian || return 0
  installed=$(dpkg-query -W -f '${db:Status-Status}:${Package} ' "$@" 2>/dev/null || true)
  missing=
  for package; do
    case " $installed" in
      *" installed:$package "*) ;;
      *) missing="$missing $package" ;;
    esac
  done
  [ -n "$missing" ] || return 0

  say "Installing:$missing"
  as_root apt-get update -qq >&2
  # shellcheck disable=SC2086
  as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends $missing >&2 </dev/null
}

# Also installs the packages that are named.
install_build_packages() {
  # shellcheck disable=SC2086
  install_packages $build_packages "$@"

  # Arb is part of FLINT 3, and a library of its own beside FLINT 2.
  [ -e /usr/include/flint/arb.h ] || install_packages libflint-arb-dev
}

explain_dependencies() {
  say "statesum needs a C++20 compiler, CMake 3.22, and these libraries with their headers: GMP, MPFR, FLINT (with Arb"
  say "beside FLINT 2), SuiteSparse AMD, Highway 1.0.3, oneTBB, fmt, CLI11 and nlohmann/json. The tests also need"
  say "GoogleTest, RapidCheck and Python 3.10 with its headers. Install what is missing, and run this again."
  exit 1
}

# Takes options for CMake.
configure() {
  command -v cmake >/dev/null || explain_dependencies
  if [ ! -e "$build/CMakeCache.txt" ] && command -v ninja >/dev/null; then set -- -G Ninja "$@"; fi
  cmake -S "$root" -B "$build" --log-level=WARNING "$@" >&2 || explain_dependencies
}

cores() {
  nproc 2>/dev/null || getconf _NPROCESSORS_ONLN
}

# Builds the program alone, and is silent if it is up to date.
build_program() {
  install_build_packages
  if [ ! -e "$build/build.ninja" ] && [ ! -e "$build/Makefile" ]; then configure -DSTATESUM_TESTS=OFF; fi

  if [ ! -e "$build/statesum" ]; then
    cmake --build "$build" --target statesum --parallel "$(cores)" >&2
  elif ! log=$(cmake --build "$build" --target statesum --parallel "$(cores)" 2>&1); then
    say "$log"
    exit 1
  fi
}

jobs_at_once() {
  echo "${CMAKE_BUILD_PARALLEL_LEVEL:-$(cores)}"
}

# Builds the named targets in build-sanitized, which the sanitized tests and the fuzzers share.
build_sanitized() {
  install_build_packages clang-19 libclang-rt-19-dev lld-19 llvm-19 libgtest-dev librapidcheck-dev python3
  build=$root/build-sanitized

  configure -DCMAKE_CXX_COMPILER=clang++-19 -DCMAKE_BUILD_TYPE=None \
    -DCMAKE_CXX_FLAGS="-O1 -gline-tables-only" \
    -DCMAKE_EXE_LINKER_FLAGS=-fuse-ld=lld \
    -DSTATESUM_SANITIZE=ON -DSTATESUM_FUZZ=ON -DSTATESUM_MPI=OFF
  cmake --build "$build" --parallel "$(jobs_at_once)" --target "$@" >&2

  export UBSAN_OPTIONS="${UBSAN_OPTIONS:-print_stacktrace=1}"
}

# Installs the named Python packages into build/venv, unless that was done before.
install_python_tools() {
  [ -x "$build/venv/bin/pip" ] || python3 -m venv "$build/venv" >&2 || explain_dependencies
  for tool; do
    [ ! -e "$build/venv/has-$tool" ] || continue
    "$build/venv/bin/pip" install --quiet --disable-pip-version-check "$tool" >&2
    touch "$build/venv/has-$tool"
  done
}
