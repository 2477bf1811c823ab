#!/bin/bash
# Runs programs, each of which must exit 0 and print exactly the file EXPECTED.
#
# Usage: same_output_test.sh EXPECTED PROGRAM...
set -uo pipefail

status=0
for program in "${@:2}"; do
  if ! ${KILN_EMULATOR:+"$KILN_EMULATOR"} "$program" | diff --text "$1" -; then
    echo "$program failed, or printed the lines marked > in place of those marked <."
    status=1
  fi
done
exit $status
