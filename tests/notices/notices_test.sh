#!/bin/bash
# Checks that a file holds each TEXT on exactly one line, and no text that is given as !TEXT.
#
# Usage: notices_test.sh FILE [TEXT | !TEXT]...
set -euo pipefail

status=0
for text in "${@:2}"; do
  expected=1
  if [[ $text == !* ]]; then expected=0 text=${text#!}; fi
  count=$(grep --count --fixed-strings -- "$text" "$1" || true)
  if [[ $count != "$expected" ]]; then
    echo "$1 has '$text' on $count lines, and should on $expected." >&2
    status=1
  fi
done
exit $status
