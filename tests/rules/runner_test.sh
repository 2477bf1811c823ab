#!/bin/bash
# Runs clj_tests that go wrong, as Bazel would, and checks their status, log and XML.
#
# Usage: runner_test.sh FAILING STOPPING HOOKED WITHOUT_TESTS
set -euo pipefail

program=$1
stopping=$2
hooked=$3
without_tests=$4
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

# A filter over many targets passes those that it skips. It need not be a valid regex.
run 0 'no such test ('
expect "$log" 'No test ran: none matches the filter no such test ('
expect "$xml" '<testsuites tests="0"' '<system-out>No test ran: none matches'
program=$without_tests run 0 'adds'
program=$without_tests run 1 ''
expect "$log" 'define none'
program=$stopping run 0 '*stars'
expect "$xml" '<testsuites tests="1"' 'name="*stars*"'

# Failing fast runs no further test or fixture, but the fixtures that have begun do end.
TESTBRIDGE_TEST_RUNNER_FAIL_FAST=1 program=$stopping run 1 'stopping|adds'
expect "$xml" '<testsuites tests="4" failures="1" errors="0" skipped="2"' \
  '<skipped message="An earlier test failed.">' 'name="*stars*"' 'name="adds-up?"'
[[ $(grep '^fixture' "$log" | tr '\n' ,) == 'fixture once,fixture each,fixture each done,fixture each,fixture each done,fixture once done,' ]] ||
  fail "Failing fast ran the wrong fixtures."
TESTBRIDGE_TEST_RUNNER_FAIL_FAST=1 program=$hooked run 1 ''
expect "$xml" '<testsuites tests="2" failures="1" errors="0" skipped="1"'
program=$hooked run 1 ''
expect "$xml" '<testsuites tests="2" failures="1" errors="0" skipped="0"'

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
TEST_TOTAL_SHARDS=3 TEST_SHARD_INDEX=2 run 0 'no such test'
TEST_TOTAL_SHARDS=3 TEST_SHARD_INDEX=2 program=$without_tests run 1 ''

EXIT_EARLY=1 run 0 exits
[[ -e $unfinished ]] || fail "Bazel would not notice that a test ended the process."
expect "$xml" '<testsuites tests="1" failures="0" errors="1"' 'The process ended during this test'

# At a timeout, the log and the XML name the test that hangs, and keep the results before it.
HANG=$TEST_TMPDIR/hanging TESTBRIDGE_TEST_ONLY='adds|exits' XML_OUTPUT_FILE=$xml \
  ${KILN_EMULATOR:+"$KILN_EMULATOR"} "$program" > "$log" &
until [[ -e $TEST_TMPDIR/hanging ]]; do sleep 0.05; done
kill $!
if wait $!; then fail "A test that was stopped has passed."; fi
expect "$log" 'INTERRUPTED in shop.failing-test/exits'
expect "$xml" '<testsuites tests="2" failures="0" errors="1"'
