#!/bin/bash
# Checks that an uncaught exception prints its class, message, data and frames on stderr and exits
# 1, and that earlier output is not lost.
#
# Usage: uncaught_test.sh PROGRAM STDOUT PART_OF_STDERR...
set -uo pipefail

fail() {
  echo "$1" >&2
  exit 1
}

stdout=$(${KILN_EMULATOR:+"$KILN_EMULATOR"} "$1" 2> "$TEST_TMPDIR/stderr")
status=$?
stderr=$(< "$TEST_TMPDIR/stderr")

((status == 1)) || fail "The exit status is $status, not 1."
[[ $stdout == "$2" ]] || fail "Unexpected stdout: $stdout"
for expected in "${@:3}"; do
  [[ $stderr == *"$expected"* ]] || fail "stderr lacks '$expected': $stderr"
done
