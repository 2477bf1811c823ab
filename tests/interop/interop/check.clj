(ns interop.check
  "Assertions that add less code than those of clojure.test, and so compile sooner.")

(def failures (atom 0))
(def checks (atom 0))

(defn compare! [line form expected actual]
  (swap! checks inc)
  (when-not (= expected actual)
    (swap! failures inc)
    (println (str "FAIL at line " line ":") form "gave" (pr-str actual) "and not" (pr-str expected))))

(defmacro expect [expected form]
  `(compare! ~(:line (meta &form)) ~(pr-str form) ~expected ~form))

(defmacro expect-throw
  "The form throws an exception of this class, whose message contains the text."
  [class text form]
  `(compare! ~(:line (meta &form)) ~(pr-str form) true
             (try ~form
                  :no-exception
                  (catch ~class e# (or (.contains (str (ex-message e#)) ~text) (ex-message e#))))))
