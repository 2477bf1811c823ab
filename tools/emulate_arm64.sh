#!/bin/bash
# Bazel's --run_under for arm64: runs an executable under qemu. A test that is a script runs
# natively, and finds qemu in KILN_EMULATOR for the programs that it starts.
set -euo pipefail

runfiles=${TEST_SRCDIR:-$0.runfiles}
candidates=("$runfiles"/*kiln_qemu/bin/qemu-execve-aarch64)
export KILN_EMULATOR=${candidates[0]}

if [[ $(head -c 2 "$1") == '#!' ]]; then exec "$@"; fi
exec "$KILN_EMULATOR" "$@"
