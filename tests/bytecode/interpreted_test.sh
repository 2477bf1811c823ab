#!/bin/bash
# Runs programs on the classes of a jar in the evaluator, as macros do.
# Usage: interpreted_test.sh KILN JAR PROGRAM...
set -euo pipefail
kiln=(${KILN_EMULATOR:+"$KILN_EMULATOR"} "$1")
"${kiln[@]}" unpack --output "$TEST_TMPDIR/jars" --jar sample "$2"
for program in "${@:3}"; do
  "${kiln[@]}" run --root stdlib --root tests/bytecode --root "$TEST_TMPDIR/jars/sample" "bytecode.$program" |
    diff "tests/bytecode/bytecode/$program.out" -
done
