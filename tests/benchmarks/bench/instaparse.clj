(ns bench.instaparse
  "The published library instaparse, which parses programs of a small
  imperative language and transforms their trees."
  (:require [bench.harness :as harness]
            [clojure.string :as str]
            [instaparse.core :as insta]))

(def parse
  (insta/parser
   "program    = function*
    function   = <'fn'> name <'('> parameters <')'> block
    parameters = (name (<','> name)*)?
    block      = <'{'> statement* <'}'>
    <statement> = let | assign | if | while | return | call <';'>
    let        = <'let'> name <'='> expression <';'>
    assign     = name <'='> expression <';'>
    if         = <'if'> <'('> expression <')'> block (<'else'> block)?
    while      = <'while'> <'('> expression <')'> block
    return     = <'return'> expression <';'>
    <expression> = sum | comparison
    comparison = sum ('<' | '>' | '==') sum
    <sum>      = product | add
    add        = sum ('+' | '-') product
    <product>  = atom | multiply
    multiply   = product ('*' | '/') atom
    <atom>     = number | string | name | call | <'('> expression <')'>
    call       = name <'('> (expression (<','> expression)*)? <')'>
    name       = !keyword #'[a-z_][a-z0-9_]*'
    keyword    = #'(fn|let|if|else|while|return)\\b'
    number     = #'[0-9]+'
    string     = #'\"[^\"]*\"'"
   :auto-whitespace :standard))

(defn make-function [n]
  (str "fn step_" n "(count, limit) {\n"
       "  let total = " (* n 31) " + count * (limit - " n ");\n"
       "  while (total < limit * 2) {\n"
       "    if (total / 3 == count) { log(\"hit " n "\", total); } else { count = count + 1; }\n"
       "    total = total + step_" (quot n 2) "(count - 1, limit / 2);\n"
       "  }\n"
       "  return total;\n"
       "}\n"))

(defn summarize [source]
  (let [tree (insta/transform {:number parse-long :name symbol} (parse source))
        nodes (tree-seq vector? rest tree)]
    [(count nodes) (reduce + (filter number? nodes))]))

(defn run [programs]
  (reduce (fn [totals n]
            (mapv + totals (summarize (str/join (map make-function (range n (+ n 20)))))))
          [0 0]
          (range programs)))

(defn -main [& args]
  (harness/main run 20 args))
