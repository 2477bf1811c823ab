#!/bin/bash
# Linked C code may call setlocale, so the runtime must use nothing of the C library that obeys it.
#
# Usage: locale_test.sh READELF RUNTIME_LIBRARY...
set -euo pipefail

# decimal.cc gives strtod and strtof only whole numbers with exponents.
undefined=$("$1" --symbols --wide "${@:2}" |
  awk '$1 == "File:" { file = $2 } $7 == "UND" && !(file ~ /[(]decimal[.]/ && $8 ~ /^strto/) { print $8 }')
grep --quiet --line-regexp strtod_l <<< "$undefined"

functions='setlocale|localeconv|__ctype_.*|isw?(alnum|alpha|blank|cntrl|graph|lower|print|punct|space|upper)'
functions+='|tow?(lower|upper)|strn?casecmp|strcoll|strerror(_r)?|perror|str[fp]time|atof|strto(d|f|ld)'
functions+='|.*scanf|mb[rs]*to.*|wc[rs]*tomb.*'
! grep --extended-regexp --line-regexp "$functions" <<< "$undefined"
