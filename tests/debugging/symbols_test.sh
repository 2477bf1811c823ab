#!/bin/bash
# Checks that an ordinary build gives its functions the names that docs/debugging.md promises.
#
# Usage: symbols_test.sh PROGRAM READELF
set -euo pipefail

names=$("$2" --symbols --wide --demangle "$1" | awk '$4 == "FUNC" { print $8 }')

status=0
while read -r pattern; do
  if ! grep --quiet --line-regexp --extended-regexp -- "$pattern" <<< "$names"; then
    echo "No function's name matches $pattern" >&2
    status=1
  fi
done << 'END'
debugging\.shop/odd-values
debugging\.shop/odd-values/fn--1
debugging\.shop/open-fn\[invoke1\]
debugging\.shop/fn--[0-9]+\[line#10\]
debugging\.shop/Loud/toString(\[invoke1\])?
debugging\.shop/a%40b%20%22c%22%0A\[invoke0\]
debugging\.shop\[form#1\]
clojure\.core/map\(_,_\)
clojure\.core/map\[debugging\.shop#1\]
END
exit $status
