(ns clojure.test.tap
  "Reports of clojure.test in the Test Anything Protocol. Run the tests inside `with-tap-output`."
  (:require [clojure.stacktrace :as stacktrace]
            [clojure.test :as test]))

(defn print-tap-plan "Prints the line which says that there are n assertions." [n] (println (str "1.." n)))
(defn print-tap-pass "Prints the line of an assertion that held." [msg] (println "ok" msg))
(defn print-tap-fail "Prints the line of an assertion that did not hold." [msg] (println "not ok" msg))

(defn print-tap-diagnostic
  "Prints each line of the string data as a comment."
  [data]
  (run! #(println "#" %) (.split ^String data "\n")))

(defn print-diagnostics
  "Prints the details of an assertion's event as comments."
  [{:keys [type message expected actual]}]
  (let [outcome (if (and (not= :pass type) (instance? Throwable actual))
                  (with-out-str (stacktrace/print-cause-trace actual test/*stack-trace-depth*))
                  (pr-str actual))]
    (run! print-tap-diagnostic
          (filter identity [(when (seq test/*testing-contexts*) (test/testing-contexts-str))
                            message
                            (str "expected:" (pr-str expected))
                            (str "  actual:" outcome)]))))

(defn- report-assertion [print-verdict event]
  (test/inc-report-counter (:type event))
  (test/with-test-out
    (print-verdict (test/testing-vars-str event))
    (print-diagnostics event)))

(defmulti ^:dynamic tap-report "What `with-tap-output` puts in the place of clojure.test/report." :type)

(defmethod tap-report :pass [event] (report-assertion print-tap-pass event))
(defmethod tap-report :fail [event] (report-assertion print-tap-fail event))
(defmethod tap-report :error [event] (report-assertion print-tap-fail event))
(defmethod tap-report :summary [{:keys [pass fail error]}] (test/with-test-out (print-tap-plan (+ pass fail error))))
(defmethod tap-report :default [event] (test/with-test-out (print-tap-diagnostic (pr-str event))))

(defmacro with-tap-output
  "Runs body, whose tests report in TAP."
  [& body]
  `(binding [test/report tap-report] ~@body))
