# shellcheck shell=bash
# What the tests in this folder share. A failed check is reported, and the rest still run.
set -uo pipefail

# shellcheck source=tests/limits/shapes.sh
source tests/limits/shapes.sh

scratch=${TEST_TMPDIR:-$(mktemp --directory)}
failures=0

finish() {
  local status=$?
  [[ -n ${TEST_TMPDIR:-} ]] || rm -r "$scratch"
  exit $((status != 0 || failures > 0))
}
trap finish EXIT

fail() {
  echo "FAILED at line ${BASH_LINENO[-2]}: ${1:0:3000}" >&2
  failures=$((failures + 1))
}

# Runs a command, and checks its status and what it prints on both streams. PATTERN is a glob.
#
# Usage: expect STATUS PATTERN COMMAND...
expect() {
  local output status
  output=$("${@:3}" 2>&1)
  status=$?
  # shellcheck disable=SC2053
  [[ $status == "$1" && $output == $2 ]] || fail "${*:3} gave $status and: $output"
  [[ $output == *StackOverflowError* ]] || ((${#output} < 10000)) || fail "${*:3} printed ${#output} characters."
}

# Writes $scratch/out.cc and out.json for the first source, and has further arguments for the rest.
transpile() {
  local command
  mapfile -t command < tests/limits/transpile
  "${command[@]}" --source "$1" "$scratch/out" "${@:2}"
}

# Transpiles the namespace `big`, whose forms start on line 2.
transpile_forms() {
  printf '(ns big)\n%s\n' "$1" > "$scratch/big.clj"
  transpile "$scratch/big.clj"
}

# Runs the program that the test got as its argument. Bazel may have left signals ignored.
probe_path=${1:-}
probe() {
  env --default-signal ${KILN_EMULATOR:+"$KILN_EMULATOR"} "$probe_path" "$@"
}
