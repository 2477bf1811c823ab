#!/bin/bash
# Runs a clj_test whose tests go wrong, as Bazel would, and checks its status, log and XML.
#
# Usage: runner_test.sh FAILING_TEST
set -euo pipefail

program=$1
log=$TEST_TMPDIR/log
xml=$TEST_TMPDIR/xml
unfinished=$TEST_TMPDIR/unfinished

fail() {
  echo "$1" >&2
  cat "$log" "$TEST_TMPDIR/xml" >&2
  exit 1
}

# Usage: run STATUS FILTER
run() {
  local status=0
  TESTBRIDGE_TEST_ONLY=$2 XML_OUTPUT_FILE=$xml TEST_PREMATURE_EXIT_FILE=$unfinished \
    ${KILN_EMULATOR:+"$KILN_EMULATOR"} "$program" > "$log" || status=$?
  ((status == $1)) || fail "With the filter '$2', the exit status is $status, not $1."
}

# Usage: expect FILE TEXT...
expect() {
  local text
  for text in "${@:2}"; do
    grep --quiet --text --fixed-strings -- "$text" "$1" || fail "${1##*/} does not contain: $text"
  done
}

run 1 ''
expect "$log" 'FAIL in (text->xml) (failing_test.clj:9)' 'Out of stock' 'No database' 'Ran 5 tests'
expect "$xml" '<testsuites tests="6" failures="2" errors="2"' \
  '<testcase name="text-&gt;xml" classname="shop.failing-test" file="shop/failing_test.clj" line="8"' \
  '<failure message="failing_test.clj:9: bell \u0007 ]]&gt; \u0000 \uffff ?">' '&quot;&lt;a &amp; b&gt;&quot;' \
  '<testcase name="(set-up)" classname="shop.fixture-test"'
[[ ! -e $unfinished ]] || fail "A run that finished is marked as premature."

run 0 'shop.failing-test/adds-up?'
expect "$xml" '<testsuites tests="1" failures="0" errors="0"'
run 0 'adds|exits$'
expect "$log" 'Ran 2 tests'
run 1 'another-thread'
run 1 'no such test ('
expect "$log" 'No test ran'

# Tests that pass must not hide a report that could not be written.
xml=/dev/full run 1 'shop.failing-test/adds-up?' 2> "$TEST_TMPDIR/errors"
expect "$TEST_TMPDIR/errors" 'No space left on device'

# The tests that the filter leaves are dealt out to the shards, and a shard may get none.
export TEST_SHARD_STATUS_FILE=$TEST_TMPDIR/sharded
TEST_TOTAL_SHARDS=3 TEST_SHARD_INDEX=0 run 0 'adds|throws'
expect "$xml" '<testsuites tests="1"' 'name="adds-up?"'
[[ -e $TEST_SHARD_STATUS_FILE ]] || fail "Bazel would not know that the test can be sharded."
TEST_TOTAL_SHARDS=3 TEST_SHARD_INDEX=1 run 1 'adds|throws'
expect "$xml" '<testsuites tests="1"' 'name="throws"'
TEST_TOTAL_SHARDS=3 TEST_SHARD_INDEX=2 run 0 'adds|throws'
expect "$xml" '<testsuites tests="0"'
TEST_TOTAL_SHARDS=3 TEST_SHARD_INDEX=2 run 1 'no such test'

EXIT_EARLY=1 run 0 exits
[[ -e $unfinished ]] || fail "Bazel would not notice that a test ended the process."
