(ns language.macro-probes
  "Macros that ask for a property, try text as a path, or tell things apart by random UUIDs."
  (:require [clojure.test :refer [is]]))

(def checks? (not= "false" (System/getProperty "language.macro-probes.checks")))
(System/setProperty "language.macro-probes.mode" "strict")

(defn text-of [path-or-text]
  (try (slurp path-or-text)
       (catch java.io.FileNotFoundException _ path-or-text)))

(defmacro settings [] [checks? (System/getProperty "language.macro-probes.mode")])
(defmacro length-of [path-or-text] (count (text-of path-or-text)))

(def rules (zipmap (repeatedly random-uuid) [:first :second]))
(defmacro rule-count [] (count (assoc rules (random-uuid) :third (ffirst rules) :again)))

(def later? (let [start (System/nanoTime)] (fn [time] (>= time start))))

(defn -main []
  (prn (rule-count) (is (later? (System/nanoTime))))
  (prn (settings) (length-of "S = 'a' | 'b'") (length-of "first line\nsecond line")))
