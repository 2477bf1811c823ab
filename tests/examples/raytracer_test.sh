#!/bin/bash
# Checks that the ray tracer draws the same bytes as on the JVM, and rejects bad arguments.
#
# Usage: raytracer_test.sh PROGRAM EXPECTED_PNG
#
# To renew the picture, run this in examples/ with JVM Clojure:
#   clojure -Sdeps '{:paths ["."]}' -M -m raytracer.main ../tests/examples/raytracer.png 48 2
set -euo pipefail

raytracer=(${KILN_EMULATOR:+"$KILN_EMULATOR"} "$1")
expected=$2
export BUILD_WORKING_DIRECTORY=$TEST_TMPDIR

# Usage: expect STATUS TEXT_ON_STDERR [ARGUMENT]...
expect() {
  local status=0 stderr
  stderr=$("${raytracer[@]}" "${@:3}" 2>&1 > /dev/null) || status=$?
  if [[ $status != "$1" || $stderr != *"$2"* ]]; then
    echo "With arguments '${*:3}', expected status $1 and '$2' but got $status and: $stderr" >&2
    exit 1
  fi
}

expect 0 "100%" "my scene.png" 48 2
cmp "$expected" "$TEST_TMPDIR/my scene.png"

expect 2 "Usage:"
expect 2 "Usage:" --help
expect 2 "Usage:" scene.png wide
expect 2 "Usage:" scene.png 48 0
expect 2 "Usage:" scene.png 48 2 extra
expect 1 "Cannot write" missing/scene.png 48 2
