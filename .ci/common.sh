# What `run` and `release` share. They source it from the checkout's root.
# shellcheck shell=bash disable=SC2034

tools=$PWD/target/ci
# A release of Rust for which conda-forge has the standard library of each target but Windows with MinGW.
cross=1.94.0
wasm=wasm32-unknown-unknown
arm=aarch64-unknown-linux-gnu
# Nothing here is built twice.
export CARGO_INCREMENTAL=0

step() {
  echo "== ${SECONDS}s: $*" >&2
  "$@"
}

# conda FOLDER PACKAGE...
conda() {
  [[ -d $tools/$1/conda-meta ]] || micromamba create -q -y -p "$tools/$1" -c conda-forge "${@:2}"
}

# debian PROGRAM=PACKAGES...: installs the packages, parted by commas, of each program or file that is missing.
debian() {
  local need missing=()
  for need in "$@"; do
    command -v "${need%=*}" >/dev/null || [[ -e ${need%=*} ]] || missing+=("${need#*=}")
  done
  if ((${#missing[@]})); then
    apt-get update -qq
    tr , ' ' <<<"${missing[*]}" | xargs apt-get install -y -qq --no-install-recommends
  fi
}
