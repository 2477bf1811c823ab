#!/bin/bash
# However source files are saved, the transpiler writes the same C++ and the same errors.

# shellcheck source=tests/limits/common.sh
source tests/limits/common.sh

folder="$scratch/mes sources (été)"
mkdir -p "$folder"

main='; The first line.
(ns app)
(defn shout
  "A docstring
  of two lines."
  [x]
	(throw (ex-info "two
lines" {:x x :pattern #"a
b" :tagged #app/twice 2})))
(load "part")
'
part='; The first line.
(in-ns (quote app))
(defn later []
  (shout \
))
'
readers='; The first line.
{app/twice
 clojure.core/inc}
'

# These filters save a file in one way each.
clean() { cat; }
crlf() { sed 's/$/\r/'; }
lone_cr() { tr '\n' '\r'; }
mixed() { sed '1~2s/$/\r/'; }
marked() { printf '\357\273\277' && crlf; }
script() { sed '1s|.*|#!/usr/bin/env clojure|'; }
unfinished() { head --bytes=-1; }

transpile_all() {
  transpile "$folder/app.clj" --source "$folder/part.clj" "$scratch/part" \
    --source "$folder/data_readers.clj" "$scratch/readers"
}

# Usage: expect_error FILTER TEXT PLACE_AND_MESSAGE EXCERPT CARET
expect_error() {
  printf %s "$2" | "$1" > "$folder/app.clj"
  expect 1 "$folder/app.clj:$3"$'\n'"  $4"$'\n'"  $5*" transpile "$folder/app.clj"
}

for save in clean crlf lone_cr mixed marked script unfinished; do
  printf %s "$main" | $save > "$folder/app.clj"
  printf %s "$part" | $save > "$folder/part.clj"
  printf %s "$readers" | $save > "$folder/data_readers.clj"
  expect 0 '' transpile_all
  cat "$scratch"/{out,part}.{cc,json} > "$scratch/$save.txt"
  cmp "$scratch/clean.txt" "$scratch/$save.txt" || fail "Saved as $save, the code differs."

  expect_error $save $';\n(ns app)\n\t(str "é" oops)\n(def oops 1)\n' \
    '3:11: error: unable to resolve the symbol oops' $'\t(str "é" oops)' $'\t         ^\nIt is not defined until line 4'
done

expect_error marked '(ns app) oops' '1:10: error: *' '(ns app) oops' '         ^'
expect_error clean '(ns app) "日本" oops' '1:15: error: *' '(ns app) "日本" oops' '                ^'
expect_error crlf $'(ns app)\n(def x "caf\351")\n' '2:12: error: invalid UTF-8*' '(def x "caf�")' '           ^'
for bytes in '\377\376(\0n\0s\0' '\376\377\0(\0n\0s' '(\0n\0s\0' '\0(\0n\0s'; do
  printf %b "$bytes" > "$folder/app.clj"
  expect 1 '*app.clj:1:1: error: this file is in UTF-16: save it as UTF-8*' transpile "$folder/app.clj"
done

# Docstrings and names stay text in a header.
printf '%s\n' '(ns app)' '(defn ^:export f "a\u0000b \\\f\nc ??/\n*/" [EINVAL class] 1)' > "$folder/app.clj"
expect 0 '' transpile "$folder/app.clj" --exports
expect 0 $'*\n// a b\n// c ??/.\n// [*]/\n*einval, *class_);*' cat "$scratch/out.kiln.h"

# The transpiler's own outputs.
ln -sf /dev/full "$scratch/out.json"
expect 1 'error: cannot write *out.json: No space left on device' transpile "$folder/app.clj"
with_small_files() { (ulimit -f 0 && "$@"); }
expect 1 'error: cannot write *out.cc: File too large' with_small_files transpile "$folder/app.clj"
list_members() { "$(head -1 tests/limits/transpile)" host-members stdlib > /dev/full; }
expect 1 'Output was lost: No space left on device' list_members
