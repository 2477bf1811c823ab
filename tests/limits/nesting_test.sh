#!/bin/bash
# Source that is too deep or has no end gets a short error, and what is just within the limits builds.

# shellcheck source=tests/limits/common.sh
source tests/limits/common.sh
export KILN_GC_MAX_HEAP_MB=256

while read -r opener closer; do
  printf '(ns big)\n%s' "$(nest 200000 "${opener//_/ }" x "$closer")" > "$scratch/big.cljc"
  expect 1 '*big.cljc:2:*: error: forms are nested more than 10000 deep*^' transpile "$scratch/big.cljc"
done << 'END'
( )
[ ]
{:k_ }
#{ }
#:n{:k_ }
'
`
~
@
#'
^:k_
^ _x
#?(:clj_ )
#?(:cljs_ )
[#?@(:clj_ )]
#inst_
END
expect 1 '*nested more than 10000 deep*' transpile_forms "$(nest 200000 '#_' '' 'x ')"
expect 1 '*:2:*: error: this syntax-quote holds more than 100000 forms*' transpile_forms "$(repeat 40 '`')x"

deep='error: this form is nested more than 10000 deep once its macros are expanded'
expect 1 "*:2:1: $deep*" transpile_forms "(defn f [x] (-> x $(repeat 200000 'inc ')))"
expect 1 "*:2:1: $deep*" transpile_forms "(defn f [x] (cond $(repeat 200000 'x 1 ')))"
expect 1 "*:2:1: $deep*" transpile_forms "(defn f [x] (or $(repeat 200000 'x ')))"

# Usage: expect_macro_error PATTERN PARAMETERS_AND_BODY CALL
expect_macro_error() {
  expect 1 "*big.clj:3:*$1*" transpile_forms "(defmacro m $2)"$'\n'"$3"
}
endless='perhaps big/m expands without end'
expect_macro_error "$endless" "[] (list 'm)" '(m)'
expect_macro_error "$endless" "[] (list 'm)" '(letfn* [f (m)] f)'
expect_macro_error "$endless" "[x] (list 'inc (list 'm [x x]))" '(defn f [] (m 1))'
expect_macro_error "$endless" '[] (list (quote quote) (nth (iterate vector 0) 200000))' '(def x (m))'
expect_macro_error "more than 1000000 forms*$endless" '[] (nth (iterate (fn [x] [x x]) 0) 60)' '(def x (m))'
expect_macro_error "$endless" '[] ((fn f [] (inc (f))))' '(m)'
expect_macro_error 'big/m*runs for too long' '[] (loop [] (recur))' '(m)'
expect_macro_error 'OutOfMemoryError' "[& xs] (cons 'm (concat xs xs))" '(m 1)'
expect_macro_error 'big/m*OutOfMemoryError' '[] (vec (range))' '(m)'

# A message quotes only the start of a large form.
expect 1 '*error: *...*' transpile_forms "(let [$(repeat 100001 'x ')])"

# Prints how deep the braces of the generated code go.
brace_depth() {
  awk '{ depth += gsub(/{/, "") - gsub(/}/, ""); if (depth > most) most = depth } END { print most }' "$scratch/out.cc"
}

# Usage: expect_builds COUNT OPENER CLOSER
expect_builds() {
  expect 0 '' transpile_forms "(defn f [g x] $(nest "$1" "$2" x "$3"))"
  (($(brace_depth) < 256)) || fail "$2 gives braces that are $(brace_depth) deep."
}
expect_builds 9900 '[' ']'
expect_builds 9900 '(g ' ')'
expect_builds 1000 '(if (g) ' ' 0)'
expect_builds 500 '(g (if (g) ' ' 0))'
expect_builds 300 '(loop [] (if (g) (recur) ' '))'
expect_builds 300 '(case (g) ("a" "b" "c" "d" "e") ' ' 0)'
expect_builds 300 '(g (case (g) ("a" "b" "c" "d" "e") ' ' "f" 1 0))'
expect_builds 1000 '(fn [] ' ')'
(($(wc --bytes < "$scratch/out.cc") < 20000000)) || fail "The names of nested functions grow."
expect_builds 100 '(try (g) ' ' (catch Exception e 0) (finally (g)))'
expect 0 '' transpile_forms "(def x '$(nest 9900 '(' x ')'))"
expect 1 '*:2:1: error: *too many ?try? forms*' transpile_forms "(defn f [g] $(nest 300 '(try (g) ' 0 ' (finally (g)))'))"

# In a long scope, the innermost binding of a name still counts.
expect 0 '' transpile_forms "(let [when 1, x 1, $(repeat 200 'v<i> 0 ') x \"inner\", $(repeat 200 'w<i> 0 ')] (def y [x when]))"
grep --quiet '"inner"' "$scratch/out.cc" || fail "A shadowed local was used."
