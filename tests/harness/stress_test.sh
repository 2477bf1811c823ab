#!/bin/bash
# Runs another test's executable with the collector running very often.
#
# Usage: stress_test.sh TEST
KILN_GC_STRESS=1 exec ${KILN_EMULATOR:+"$KILN_EMULATOR"} "$1"
