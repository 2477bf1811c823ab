#!/bin/bash
# Checks that a program lacks each symbol whose name holds one of the words. A program that links
# everything must have them, so that a renaming cannot leave this with nothing to check.
#
# Usage: absent_symbols_test.sh READELF PROGRAM LARGE_PROGRAM WORD...
set -euo pipefail

readelf=$1
program=$2
large_program=$3
shift 3

"$readelf" --symbols --wide "$program" > "$TEST_TMPDIR/own"
"$readelf" --symbols --wide "$large_program" > "$TEST_TMPDIR/all"
status=0
for word in "$@"; do
  if ! grep --quiet --fixed-strings "$word" "$TEST_TMPDIR/all"; then
    echo "Not even $large_program has $word." >&2
    status=1
  elif grep --fixed-strings "$word" "$TEST_TMPDIR/own" >&2; then
    echo "$program should not link $word." >&2
    status=1
  fi
done
exit $status
