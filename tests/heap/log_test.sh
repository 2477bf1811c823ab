#!/bin/bash
# KILN_GC_LOG=1 writes a line in the documented form for each collection.
#
# Usage: log_test.sh HEAP_TEST
set -euo pipefail

export TESTBRIDGE_TEST_ONLY=a-large-state-is-rarely-marked
log=$TEST_TMPDIR/log
size='[0-9]+\.[0-9] MB'
time='[0-9]+\.[0-9]{2} ms'
figures="allocated $size, marked $size, kept $size, heap $size, pause $time"

KILN_GC_LOG=1 KILN_GC_INCREMENTAL=1 "$1" 2> "$log"
grep -q -E "^gc 1 full: $figures$" "$log"
grep -q -E "^gc [0-9]+ young: $figures$" "$log"
grep -q -E "^gc [0-9]+ sliced: $figures after [0-9]+ slices in $time$" "$log"

"$1" 2> "$log"
[[ ! -s $log ]]
