# Sourced by the other scripts, from the top of the checkout.

fail() {
  echo "$*" >&2
  exit 1
}

is_supported() {
  "$1" -c 'import sys; sys.exit(not (3, 11) <= sys.version_info[:2] <= (3, 13))' 2>/dev/null
}

make_venv() {
  is_supported .venv/bin/python && [ -x .venv/bin/pip ] && return
  for python in ${PYTHON:-python3 python3.13 python3.12 python3.11}; do
    if is_supported "$python"; then
      echo "Making .venv with $("$python" --version)" >&2
      "$python" -m venv --clear .venv || fail "That failed. On Debian or Ubuntu, install python3-venv."
      return
    fi
  done
  fail "Python 3.11, 3.12 or 3.13 is needed. If it has another name, set PYTHON to it."
}

# once NAME "FILES" COMMAND...: runs the command unless it has succeeded since the files changed.
once() {
  local stamp=".venv/$1.stamp" files=$2
  shift 2
  [ "$(cksum $files)" = "$(cat "$stamp" 2>/dev/null)" ] && return
  "$@"
  cksum $files >"$stamp"
}

install() {
  echo "Installing $*" >&2
  .venv/bin/pip install --quiet --disable-pip-version-check "$@"
}
