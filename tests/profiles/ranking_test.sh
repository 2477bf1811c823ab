#!/bin/bash
# Checks that the report of a program with a profile has its hottest line first.
set -euo pipefail

report=tests/profiles/server.report.txt
sort --check --numeric-sort --reverse --stable --key=1,1 $report
if ! head -1 $report | grep --quiet --perl-regexp '^\d{6,}\ttests/profiles/app/server.clj:5: '; then
  cat $report >&2
  exit 1
fi
