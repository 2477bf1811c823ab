#!/bin/bash
# Runs a program that is built for training, as case_test.sh would, and keeps its profile.
#
# Usage: train.sh PROGRAM STEM PROFILE [--any-output]
set -euo pipefail

TEST_TMPDIR=$(mktemp --directory)
export TEST_TMPDIR
trap 'rm -rf "$TEST_TMPDIR"' EXIT
"$(dirname "$0")/case_test.sh" "$1" "$2" 2> "$TEST_TMPDIR/stderr" || [[ ${4:-} == --any-output ]] || {
  cat "$TEST_TMPDIR/stderr" >&2
  exit 1
}
mv "$TEST_TMPDIR"/work/*.profile "$3"
