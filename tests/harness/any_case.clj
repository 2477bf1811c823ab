(ns any-case
  "Runs the case whose file the variable KILN_CASE names, such as language/loops, in a program that has many."
  (:require [clojure.string :as str]))

(defn -main [& args]
  (let [case-ns (symbol (str/escape (System/getenv "KILN_CASE") {\/ \. \_ \-}))]
    (require case-ns)
    (apply (ns-resolve case-ns '-main) args)))
