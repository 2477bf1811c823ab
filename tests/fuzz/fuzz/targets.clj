(ns fuzz.targets
  "What the fuzzers run. Each target takes any text, and describes what came of it in a form that
  is the same on the JVM. It may refuse the text with an Exception, but must not crash, hang, throw an
  Error or upset a sanitizer."
  (:require [clojure.edn :as edn]
            [clojure.string :as str]))

(defn- halves
  "The text before the first tab, and the text after it."
  [text]
  (let [[left right] (str/split text #"\t" 2)]
    [left (or right "")]))

(defn- read-code [text]
  (binding [*read-eval* false, *default-data-reader-fn* tagged-literal]
    (read-string {:read-cond :allow} text)))

(defn- read-data [text]
  (edn/read-string {:default tagged-literal} text))

(defn- format-arguments
  "The text is a format, a tab, and the arguments in EDN."
  [text]
  (let [[template arguments] (halves text)]
    (apply format template (map #(if (instance? clojure.lang.BigInt %) (biginteger %) %)
                                (read-data (str "[" arguments "]"))))))

(defn- match-pattern
  "The text is a pattern, a tab, and the subject."
  [text]
  (let [[source subject] (halves text)
        pattern          (re-pattern source)]
    [(re-matches pattern subject) (vec (re-seq pattern subject)) (str/split subject pattern)]))

(def ^:private targets
  {"reader" read-code, "edn" read-data, "format" format-arguments, "regex" match-pattern})

(defn ^:export outcome
  "What the target of this name makes of the text."
  ^String [^String target ^String text]
  (let [run (or (targets target) (throw (AssertionError. (str "There is no fuzz target named " target))))]
    (try
      (pr-str (run text))
      (catch Exception _ "refused")
      ;; A few digits can ask for a width or a number of any size.
      (catch OutOfMemoryError _ "too large"))))

(defn -main
  "Prints the outcome of each line of the input: the name of a target, a space and the text."
  []
  (doseq [line (line-seq (java.io.BufferedReader. *in*))]
    (println line "=>" (apply outcome (str/split line #" " 2)))))
