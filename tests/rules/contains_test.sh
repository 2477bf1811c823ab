#!/bin/bash
# Checks that a file is among the test's runfiles and holds some texts.
#
# Usage: contains_test.sh FILE TEXT...
set -euo pipefail

for text in "${@:2}"; do
  if ! grep --quiet --fixed-strings -- "$text" "$1"; then
    echo "$1 does not contain '$text'. It begins:" >&2
    head "$1" >&2
    exit 1
  fi
done
