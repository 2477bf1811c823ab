#!/bin/bash
# Output is flushed on every kind of exit, and a failed write is never silent.
#
# Usage: exits_test.sh PROBE

# shellcheck source=tests/limits/common.sh
source tests/limits/common.sh
export KILN_GC_MAX_HEAP_MB=32

to_full_disk() { "$@" > /dev/full; }
errors_to_full_disk() { "$@" 2> /dev/full; }
to_closed_pipe() { "$@" | true; }
with_small_files() { (ulimit -f 1 && "$@"); }
without_stdout() { "$@" >&-; }

while read -r way status report; do
  expect "$status" "outé err$report" probe exit "$way"
  [[ $way == heap ]] || expect "$status" 'out*hook*' probe exit "$way" with-hook
  expect $((status == 0 ? 1 : status)) '*Output was lost: No space left on device*' to_full_disk probe exit "$way"
done << 'END'
return 0
exit 3
exit-in-thread 4
throw 1 *Refused*
stack 1 *StackOverflowError*
heap 1 *OutOfMemoryError*
c-exit 0
SIGHUP 129
SIGINT 130
SIGTERM 143
END

expect 143 'main ends, hook ends' probe stop-in-order
expect 3 'hook ends' probe exit-while-joined
expect 0 'out*true*' probe exit-with-doomed-file c-exit "$scratch/doomed"
expect 1 '' test -e "$scratch/doomed"
expect 143 'out*' probe exit-with-doomed-file SIGTERM "$scratch/doomed"
expect 1 '' test -e "$scratch/doomed"
expect 5 'hook exits' probe exit-in-hook
expect 0 'IllegalStateException' probe hook-in-hook
ignoring_hangups() { (trap '' HUP && ${KILN_EMULATOR:+"$KILN_EMULATOR"} "$probe_path" "$@"); }
expect 0 'survived' ignoring_hangups survive-hangup

expect 141 '' to_closed_pipe probe print-for-ever
expect 1 'Output was lost: No space left on device' to_full_disk probe write system-out
expect 1 'Output was lost: No space left on device' to_full_disk probe write c-printf
expect 1 '' errors_to_full_disk probe write system-err
for way in spit writer copy print-writer print-stream; do
  expect 1 '*IOException*' probe write $way /dev/full
  expect 1 '*IOException*' with_small_files probe write $way "$scratch/file"
done
expect 0 'true' probe write checked-print-stream /dev/full
expect 1 '*Bad file descriptor*' without_stdout probe write print-while-open "$scratch/file"
expect 0 '' cat "$scratch/file"
