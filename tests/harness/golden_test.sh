#!/bin/bash
# Compares a generated file with its golden copy.
#
# Usage: golden_test.sh ACTUAL GOLDEN
set -euo pipefail

if ! diff --unified --new-file --label "$2" --label actual "$2" "$1" || [[ ! -f $2 ]]; then
  echo "If the change is intended, run: ./bazelw run //tests/golden:refresh" >&2
  exit 1
fi
