#!/bin/bash
# Usage: same_text_test.sh EXPECTED ACTUAL
exec diff --unified "$1" "$2"
