#!/bin/bash
# Runs the merger of LCOV files in both of the ways that Bazel does.
#
# Usage: merger_test.sh MERGER
set -euo pipefail

merger=$PWD/$1
cd "$TEST_TMPDIR"
mkdir -p reports/nested

lines() { printf '%s\n' "$@"; }

# Usage: refuses TEXT ARGUMENT...
refuses() {
  if "$merger" "${@:2}" 2> errors || ! grep --quiet --fixed-strings -- "$1" errors; then
    echo "Expected an error with '$1', but got: $(< errors)" >&2
    exit 1
  fi
}

lines TN:one SF:a.clj FN:1,a/f FN:9,a/g FNDA:2,a/f FNDA:0,a/g DA:10,0 DA:2,2 LF:2 LH:1 end_of_record \
  SF:/usr/include/vector DA:1,1 end_of_record SF:unlisted.clj DA:1,1 end_of_record > reports/one.dat
lines SF:a.clj FN:1,a/f FNDA:5000000000,a/f DA:2,1,checksum DA:3,1 end_of_record \
  SF:virtual/b.h 'FN:4,6,Max<int, int>' 'FNDA:1,Max<int, int>' BRDA:5,0,0,- BRDA:5,0,1,- end_of_record \
  SF:virtual/b.h BRDA:5,0,0,3 end_of_record > reports/nested/two.dat
lines SF:a.clj DA:99,1 end_of_record > reports/no.lcov.txt
lines a.clj b.h /usr/include/vector > manifest
lines virtual/b.h:b.h > replacements

"$merger" --coverage_dir=reports --output_file=test.dat --filter_sources='/usr/include.+' \
  --source_file_manifest=manifest --sources_to_replace_file=replacements
diff test.dat <(lines SF:a.clj FN:1,a/f FN:9,a/g FNDA:5000000002,a/f FNDA:0,a/g FNF:2 FNH:1 \
  DA:2,3 DA:3,1 DA:10,0 LF:3 LH:2 end_of_record \
  SF:b.h 'FN:4,6,Max<int, int>' 'FNDA:1,Max<int, int>' FNF:1 FNH:1 BRDA:5,0,0,3 BRDA:5,0,1,- BRF:2 BRH:1 \
  LF:0 LH:0 end_of_record)

touch empty.dat
printf 'test.dat\nempty.dat\ntest.dat' > list
"$merger" --reports_file=list --output_file=combined.dat
diff <(grep '^DA' combined.dat) <(lines DA:2,6 DA:3,2 DA:10,0)

lines SF:a.clj DA:1,many > reports/bad.dat
refuses "bad.dat:2: expected a number, not 'many'" --coverage_dir=reports --output_file=out
refuses 'cannot read missing' --reports_file=missing --output_file=out
refuses 'No space left on device' --reports_file=list --output_file=/dev/full
refuses 'unknown argument --html' --html
refuses 'an argument is missing' --reports_file=list
