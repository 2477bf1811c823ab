#!/bin/bash
# Checks where and when a program that is built for training writes its profile.
#
# Usage: training_test.sh PROGRAM
set -euo pipefail

program=$PWD/$1
cd "$TEST_TMPDIR"
export BUILD_WORKSPACE_DIRECTORY=$PWD/workspace
profile=workspace/tests/profiles/server.profile

fail() {
  echo "$1" >&2
  exit 1
}

expect_profile() {
  grep --quiet '^line [0-9]\{6,\} app/server.clj:5$' $profile || fail "$1: the profile lacks the hot line"
  tail -1 $profile | grep --quiet '^end ' || fail "$1: the profile is not whole"
  rm $profile
}

if "$program" > stdout 2> stderr; then fail "A profile that cannot be written is no failure"; fi
grep --quiet "Could not write the profile .*server.profile: No such file" stderr || fail "$(< stderr)"

mkdir -p "$(dirname $profile)"
"$program" > stdout
expect_profile "At the end of -main"

mkfifo output
for mode in plain hook; do
  "$program" $mode > output &
  {
    read -r _
    kill -TERM $!
    cat > stdout
  } < output
  status=0
  wait $! || status=$?
  ((status == 143)) || fail "$mode: the status after SIGTERM is $status"
  expect_profile "After SIGTERM, $mode"
done
[[ $(< stdout) == Closing ]] || fail "The shutdown hook did not run"
[[ -z $(ls "$(dirname $profile)") ]] || fail "Training left a file behind"
