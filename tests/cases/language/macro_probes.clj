(ns language.macro-probes
  "Macros that ask for a property, or try text as a path, as libraries do.")

(def checks? (not= "false" (System/getProperty "language.macro-probes.checks")))
(System/setProperty "language.macro-probes.mode" "strict")

(defn text-of [path-or-text]
  (try (slurp path-or-text)
       (catch java.io.FileNotFoundException _ path-or-text)))

(defmacro settings [] [checks? (System/getProperty "language.macro-probes.mode")])
(defmacro length-of [path-or-text] (count (text-of path-or-text)))

(defn -main []
  (prn (settings) (length-of "S = 'a' | 'b'") (length-of "first line\nsecond line")))
