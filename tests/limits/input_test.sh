#!/bin/bash
# What a program makes of odd names, odd files and data that is too deep.
#
# Usage: input_test.sh PROBE

# shellcheck source=tests/limits/common.sh
source tests/limits/common.sh
export KILN_GC_MAX_HEAP_MB=256

expect 0 '' probe names
expect 0 '' probe data
expect 1 '*at probe.names?fail.invoke(names.clj:5)*' probe fail

file="$scratch/un fichier à lire.clj"
printf '\357\273\277#!/bin/x\r\n["a\r\nb\rc"\r\n(:line (meta (quote (x))))]' > "$file"
for locale in C POSIX C.UTF-8; do
  LC_ALL=$locale WORD=thé expect 0 '?"a\\nb\\nc" 5? 3 thé' probe load "$file"
done
printf '\n  "caf\351"' > "$file"
expect 1 '*à lire.clj:2:7: invalid UTF-8*' probe load "$file"
