#!/bin/bash
# Checks that a program needs no shared library and is at most 3 MB when stripped.
#
# Usage: static_and_small_test.sh PROGRAM READELF STRIP
set -euo pipefail

program=$1
readelf=$2
strip=$3
max_bytes=3000000

segments=$("$readelf" --program-headers "$program")
if [[ $segments != *LOAD* || $segments == *INTERP* || $segments == *DYNAMIC* ]]; then
  echo "$program is not a static executable: $segments" >&2
  exit 1
fi

"$strip" -o "$TEST_TMPDIR/stripped" "$program"
bytes=$(stat --format=%s "$TEST_TMPDIR/stripped")
echo "$program is $bytes bytes when stripped. The limit is $max_bytes."
((bytes <= max_bytes))
