(ns probe.data
  "Input that is too deep, that has no end, or that asks to be evaluated."
  (:require [clojure.edn :as edn]
            [clojure.string :as str]
            [kiln.json :as json]))

(defn- times [n text] (str/join (repeat n text)))
(defn- nest [n opener core closer] (str (times n opener) core (times n closer)))

(defn- expect-failure [pattern f & arguments]
  (let [outcome (try (apply f arguments) "no failure" (catch Throwable thrown (str thrown)))]
    (assert (re-find pattern outcome) (str pattern " is not in: " outcome))))

(defn- check-depth []
  (doseq [reader [edn/read-string read-string]]
    (assert (vector? (reader (nest 10000 "[" "1" "]"))))
    (expect-failure #"more than 10000 deep" reader (nest 10001 "[" "1" "]"))
    (doseq [opener ["(" "[" "{:k " "#{" "#_" "^:k " "#inst " "#:n{:k "]]
      (expect-failure #"StackOverflowError: forms are nested more than \d+ deep"
                      reader (times 200000 opener))))
  (expect-failure #"syntax-quote holds more than" read-string (str (times 40 "`") "x"))
  (expect-failure #"more than 1000 deep" json/read-str (times 200000 "{\"k\":"))
  ;; With the limit lifted, the end of the stack is still no crash.
  (expect-failure #"StackOverflowError" json/write-str (nth (iterate vector []) 200000) :max-depth 1e9))

(defn- check-macros []
  (load-string "(defmacro again [] (list 'again)) (defmacro spin [] (loop [] (recur)))")
  (expect-failure #"user/again expands without end" eval '(again))
  (expect-failure #"user/again expands without end" eval '(fn [] (again)))
  (expect-failure #"again expands without end" macroexpand '(again))
  (expect-failure #"user/spin.*runs for too long" eval '(spin)))

(defn- check-edn-evaluates-nothing []
  (expect-failure #"No dispatch macro for: =" edn/read-string "#=(+ 1 2)")
  (expect-failure #"No reader function" edn/read-string "#probe.names.Union{:typename 1}")
  (expect-failure #"No reader function" edn/read-string "#java.io.File[\"a\"]")
  (binding [*data-readers* {'x inc 'inst count}
            *default-data-reader-fn* vector]
    (expect-failure #"No reader function" edn/read-string "#x 1")
    (expect-failure #"No reader function" edn/read-string "#y 1")
    (assert (inst? (edn/read-string "#inst \"2020\"")))))

(defn check []
  (check-depth)
  (check-macros)
  (check-edn-evaluates-nothing))

(defn read-large
  "For scaling.sh. What is deep is read 100 times, to take long enough."
  [shape n]
  (let [read-often (fn [reader text] (dotimes [_ 100] (reader text)))]
    (case shape
      "edn_items" (edn/read-string (str "[" (times n "{:id 1 :name \"x\"} ") "]"))
      "edn_depth" (read-often edn/read-string (nest n "[" "1" "]"))
      "edn_set_depth" (read-often edn/read-string (nest n "#{" "1" "}"))
      "edn_string" (edn/read-string (str \" (times n "é") \"))
      "json_items" (json/read-str (str "[" (times n "{\"id\":1,\"name\":\"x\"},") "1]"))
      "json_depth" (read-often #(json/read-str % :max-depth n) (nest n "[" "1" "]")))))
