#!/bin/bash
# Changes one byte of a class file at a time, and has Kiln translate and run the program that uses it.
# A mutant may be rejected, throw, or run for ever. It must never end the process by a signal.
# Usage: mutants_test.sh KILN JAR [COUNT [SEED]]
set -euo pipefail
kiln=(${KILN_EMULATOR:+"$KILN_EMULATOR"} "$1")
count=${3:-25}
RANDOM=${4:-1}
readonly timed_out=124

work=$(mktemp --directory)
trap 'rm -rf "$work"' EXIT
"${kiln[@]}" unpack --output "$work/jars" --jar sample "$2"
mapfile -t classes < <(find "$work/jars/sample" -name '*.class' -size +600c -size -32000c | LC_ALL=C sort)

refused=0
for ((i = 0; i < count; ++i)); do
  class=${classes[RANDOM % ${#classes[@]}]}
  cp "$class" "$work/original"
  # The code is in the second half. The constant pool has a fuzzer of its own.
  half=$(($(stat --format=%s "$class") / 2))
  offset=$((half + RANDOM % half))
  printf -v byte '\\x%x' $((RANDOM % 202))
  printf %b "$byte" | dd of="$class" bs=1 seek="$offset" conv=notrunc status=none

  status=0
  KILN_GC_MAX_HEAP_MB=256 timeout 20 "${kiln[@]}" run --root stdlib --root tests/bytecode \
    --root "$work/jars/sample" bytecode.java > "$work/output" 2>&1 || status=$?
  if ((status > 1 && status != timed_out)); then
    tail "$work/output"
    echo "Status $status, with $byte at $offset of ${class##*/}."
    exit 1
  fi
  if grep --quiet 'the class file ' "$work/output"; then ((++refused)); fi
  cp "$work/original" "$class"
done

echo "$refused of $count mutants were refused, and none crashed."
((refused > 0))
