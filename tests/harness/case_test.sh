#!/bin/bash
# Runs a program, which must exit 0 and print exactly STEM.out. It gets STEM.in on stdin, the
# lines of STEM.args as arguments and a heap of STEM.heap megabytes, where these files exist.
#
# Usage: case_test.sh PROGRAM STEM
set -euo pipefail

program=$PWD/$1
stem=$PWD/$2

arguments=()
if [[ -f $stem.args ]]; then mapfile -t arguments < "$stem.args"; fi
input=/dev/null
if [[ -f $stem.in ]]; then input=$stem.in; fi
if [[ -f $stem.heap ]]; then
  KILN_GC_MAX_HEAP_MB=$(< "$stem.heap")
  export KILN_GC_MAX_HEAP_MB
fi

# Programs may write files into their working folder.
mkdir "$TEST_TMPDIR/work"
cd "$TEST_TMPDIR/work"

status=0
${KILN_EMULATOR:+"$KILN_EMULATOR"} "$program" "${arguments[@]}" < "$input" > ../stdout || status=$?
diff --unified --text --label expected --label actual "$stem.out" ../stdout
if ((status != 0)); then
  echo "The program exited with status $status." >&2
  exit 1
fi
