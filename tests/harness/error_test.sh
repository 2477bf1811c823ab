#!/bin/bash
# Checks the diagnostics for a faulty program. They must point at the line that STEM.err gives
# first, and contain the word that it gives second.
#
# Usage: error_test.sh DIAGNOSTICS STEM
set -euo pipefail

diagnostics=$1
stem=$2
{ read -r line && read -r word; } < "$stem.err"

cat "$diagnostics"

place=${stem##*/}.clj:$line:
if ! grep --quiet --fixed-strings -- "$place" "$diagnostics"; then
  echo "The message does not point at $place" >&2
  exit 1
fi

# The file's own name often holds the word, and proves nothing.
message=$(< "$diagnostics")
if [[ ${message//"$stem.clj"/} != *"$word"* ]]; then
  echo "The message does not contain '$word'." >&2
  exit 1
fi
