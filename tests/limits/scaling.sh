#!/bin/bash
# Shows how the cost of an input grows with its size. It prints user CPU time at three sizes, each ten times the one before.
#
# Usage: bazel run //tests/limits:scaling [-- SHAPE...]

# shellcheck source=tests/limits/common.sh
source tests/limits/common.sh
wanted=" ${*:2} "

milliseconds() {
  local TIMEFORMAT=%3U seconds
  seconds=$({ time "$@" &> /dev/null; } 2>&1) || echo "$* failed." >&2
  echo $((10#${seconds/./}))
}

time_transpiler() {
  program "$1" "$2" > "$scratch/big.clj"
  milliseconds transpile "$scratch/big.clj"
}

time_reader() { milliseconds probe read "$1" "$2"; }

# Usage: rows TIMER SHAPE:SIZE...
rows() {
  local row shape size
  for row in "${@:2}"; do
    shape=${row%:*} size=${row#*:}
    [[ $wanted == '  ' || $wanted == *" $shape "* ]] || continue
    echo "| \`$shape\` | $size | $($1 "$shape" "$size") | $($1 "$shape" "${size}0") | $($1 "$shape" "${size}00") |"
  done
}

rows time_transpiler functions:50 closures:50 definitions:100 records:10 methods:50 bindings:100 \
  live_bindings:100 branching_bindings:30 cond:40 or:30 case:100 threading:90 statements:100 \
  conditionals:50 loops:20 constant_items:500 computed_items:100 string:10000 warnings:100
rows time_reader edn_items:5000 edn_depth:90 edn_set_depth:90 edn_string:100000 json_items:5000 json_depth:90
