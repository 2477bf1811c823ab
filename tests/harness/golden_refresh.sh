#!/bin/bash
# Overwrites golden files in the checkout with what the build generates.
#
# Usage: golden_refresh.sh [ACTUAL GOLDEN]...
set -euo pipefail

while (($# > 0)); do
  golden=${BUILD_WORKSPACE_DIRECTORY:?Run this with ./bazelw run}/$2
  if ! cmp --quiet "$1" "$golden"; then
    cat "$1" > "$golden"
    echo "Refreshed $2"
  fi
  shift 2
done
