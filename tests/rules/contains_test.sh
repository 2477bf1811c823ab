#!/bin/bash
# Checks that a file is among the test's runfiles and holds a text.
#
# Usage: contains_test.sh FILE TEXT
set -euo pipefail

if ! grep --quiet --fixed-strings -- "$2" "$1"; then
  echo "$1 does not contain '$2'. It begins:" >&2
  head "$1" >&2
  exit 1
fi
