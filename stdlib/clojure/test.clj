(ns clojure.test
  "Unit tests: assertions with `is`, tests with `deftest`, and `run-tests` to run them.

  Every event is a map with a :type that goes to the multimethod `report`, which can be extended or
  rebound. The multimethod `assert-expr` decides what `is` does with each kind of form."
  (:require [clojure.stacktrace :as stacktrace]
            [clojure.string :as string]
            [clojure.template :as template]))

;;; Settings and state

(def ^:dynamic *load-tests*
  "While this is false, the forms that define tests define none."
  true)

(def ^:dynamic *stack-trace-depth*
  "How many frames the report of an error shows, or nil for all."
  nil)

(def ^:dynamic *report-counters*
  "While a namespace is tested, a ref to its counts."
  nil)

(def ^:dynamic *initial-report-counters*
  "The counts that each namespace starts with."
  {:test 0 :pass 0 :fail 0 :error 0})

(def ^:dynamic *testing-vars*
  "The vars whose tests are running, innermost first."
  ())

(def ^:dynamic *testing-contexts*
  "The descriptions of the enclosing `testing` forms, innermost first."
  ())

(def ^:dynamic *test-out*
  "The writer that reports go to."
  *out*)

(def ^:dynamic ^:private *position*
  "The :file and :line of the assertion that is running."
  nil)

;;; Reports

(defmacro with-test-out
  "Evaluates body with *out* bound to *test-out*."
  [& body]
  `(binding [*out* *test-out*] ~@body))

(defn- base-name [path]
  (when path
    (subs path (inc (or (string/last-index-of path "/") -1)))))

(defn- frame-position [^StackTraceElement frame]
  {:file (.getFileName frame) :line (.getLineNumber frame)})

(defn- stacktrace-file-and-line [frames]
  (if-let [frame (first frames)] (frame-position frame) {:file nil :line nil}))

(defn- file-and-line [^Throwable thrown depth]
  (stacktrace-file-and-line (drop depth (.getStackTrace thrown))))

(defn file-position
  "A vector of the file and line of the caller that is n frames up the stack."
  {:deprecated "1.2"}
  [n]
  ((juxt :file :line) (frame-position (nth (.getStackTrace (new Throwable)) n))))

(defn testing-vars-str
  "The names of the running tests, outermost first, and the position that the event m has."
  [m]
  (str (into () (map (comp :name meta)) *testing-vars*) " (" (:file m) ":" (:line m) ")"))

(defn testing-contexts-str
  "The descriptions of the enclosing `testing` forms, outermost first."
  []
  (string/join " " (reverse *testing-contexts*)))

(defn inc-report-counter
  "Adds one to the count with this name, if anything is being counted."
  [name]
  (when-let [counters *report-counters*]
    (dosync (commute counters update name (fnil inc 0)))))

(defmulti ^:dynamic report
  "Handles an event, which is a map with a :type. The stock methods count and print."
  :type)

(defn- event-position
  "Where an error was thrown, if that is known. Otherwise the running assertion, or else test."
  [{:keys [type actual]}]
  (let [thrower (when (and (= type :error) (instance? Throwable actual))
                  (first (.getStackTrace ^Throwable actual)))
        {:keys [file line]} (meta (first *testing-vars*))]
    (or (some-> thrower frame-position) *position* {:file (base-name file) :line line})))

(defn do-report
  "Passes the event m to `report`. A failure or an error first gets a :file and :line."
  [m]
  (report (if (#{:fail :error} (:type m)) (merge (event-position m) m) m)))

(defn- report-problem [heading print-actual {:keys [message expected actual] :as event}]
  (with-test-out
    (println (str "\n" heading " in") (testing-vars-str event))
    (when (seq *testing-contexts*)
      (println (testing-contexts-str)))
    (when message
      (println message))
    (println "expected:" (pr-str expected))
    (print "  actual: ")
    (print-actual actual)))

(defn- print-error [actual]
  (if (instance? Throwable actual)
    (stacktrace/print-cause-trace actual *stack-trace-depth*)
    (prn actual)))

(defmethod report :default [event]
  (with-test-out (prn event)))

(defmethod report :pass [_]
  (inc-report-counter :pass))

(defmethod report :fail [event]
  (inc-report-counter :fail)
  (report-problem "FAIL" prn event))

(defmethod report :error [event]
  (inc-report-counter :error)
  (report-problem "ERROR" print-error event))

(defmethod report :summary [{:keys [test pass fail error]}]
  (with-test-out
    (println "\nRan" test "tests containing" (+ pass fail error) "assertions.")
    (println fail "failures," error "errors.")))

(defmethod report :begin-test-ns [event]
  (with-test-out (println "\nTesting" (ns-name (:ns event)))))

(defmethod report :end-test-ns [_])
(defmethod report :begin-test-var [_])
(defmethod report :end-test-var [_])

;;; What assertions call at run time. They do as much as they can, to keep each expansion small.

(defn- report-outcome [passed? message expected actual]
  (do-report {:type (if passed? :pass :fail) :expected expected :actual actual :message message}))

(defn- check-value [value message form]
  (report-outcome value message form value)
  value)

(defn- check-call
  "Calls f. The report shows the arguments if f is a function, and otherwise only the result."
  [args f message form]
  ;; Another kind of IFn may have only `invoke`.
  (let [result (if (fn? f) (apply f args) (clojure.lang.AFn/applyToHelper f (seq args)))
        call (cons (first form) args)
        actual (cond (not (fn? f)) result
                     result call
                     :else (list 'not call))]
    (report-outcome result message form actual)
    result))

(defn- check-instance [expected-class object message form]
  (let [result (instance? expected-class object)]
    (report-outcome result message form (class object))
    result))

(defn- check-message [thrown pattern message form]
  (report-outcome (re-find pattern (.getMessage ^Throwable thrown)) message form thrown)
  thrown)

(defn- run-assertion [file line form message-fn assertion-fn]
  (binding [*position* {:file file :line line}]
    (try
      (assertion-fn)
      (catch Throwable thrown
        (do-report {:type :error
                    :expected form
                    :actual thrown
                    :message (when message-fn (message-fn))})))))

;;; Assertions

(defn get-possibly-unbound-var
  "The value of the var v, which is an Unbound object if it has none."
  [v]
  (var-get v))

(defn- ordinary-var
  "The var that x names, unless it holds a macro."
  [x]
  (let [meaning (when (symbol? x) (resolve x))]
    (when (and (var? meaning) (not (.isMacro ^clojure.lang.Var meaning)))
      meaning)))

(defn function?
  "True if x is a function, or a symbol that names one. A macro is not a function."
  [x]
  (if (symbol? x)
    (some-> (ordinary-var x) var-get fn?)
    (fn? x)))

(defn assert-predicate
  "The code that asserts a function call. Its report shows the values of the arguments."
  [msg form]
  `(#'check-call (list ~@(rest form)) ~(first form) ~msg '~form))

(defn assert-any
  "The code that asserts that form is truthy, whatever kind of form it is."
  [msg form]
  `(#'check-value ~form ~msg '~form))

(defmulti assert-expr
  "The code that `is` expands to, for a message and a form. It dispatches on the form's first item."
  (fn [_ form]
    (cond (seq? form) (first form)
          (some? form) :default
          :else :always-fail)))

(defmethod assert-expr :always-fail [msg _]
  `(do-report {:type :fail :message ~msg}))

;; The value of a var may not be known at build time, so check-call asks whether it is a function.
(defmethod assert-expr :default [msg form]
  (let [head (when (seq? form) (first form))]
    (if (or (ordinary-var head) (fn? head))
      (assert-predicate msg form)
      (assert-any msg form))))

(defmethod assert-expr 'instance? [msg [_ expected-class object :as form]]
  `(#'check-instance ~expected-class ~object ~msg '~form))

(defmethod assert-expr 'thrown? [msg [_ expected-class & body :as form]]
  `(try ~@body
        (#'report-outcome false ~msg '~form nil)
        (catch ~expected-class thrown#
          (#'check-value thrown# ~msg '~form))))

(defmethod assert-expr 'thrown-with-msg? [msg [_ expected-class pattern & body :as form]]
  `(try ~@body
        (#'report-outcome false ~msg '~form nil)
        (catch ~expected-class thrown#
          (#'check-message thrown# ~pattern ~msg '~form))))

(defmacro try-expr
  "Asserts form, and reports as an error whatever it throws."
  [msg form]
  `(#'run-assertion ~(base-name *file*) ~(deref clojure.lang.Compiler/LINE) '~form
                    ~(when msg `(^:scoped fn* [] ~msg))
                    (^:scoped fn* [] ~(assert-expr msg form))))

(defmacro is
  "Asserts that form is truthy, and returns its value. The forms (thrown? Class body) and
  (thrown-with-msg? Class pattern body) assert that body throws, and return the exception."
  ([form] `(try-expr nil ~form))
  ([form msg] `(try-expr ~msg ~form)))

(defmacro are
  "Asserts expr once for each group of args, which stand in for the symbols of argv."
  [argv expr & args]
  (when-not (if (seq argv)
              (and args (zero? (rem (count args) (count argv))))
              (nil? args))
    (throw (new IllegalArgumentException "The number of args doesn't match are's argv.")))
  `(template/do-template ~argv (is ~expr) ~@args))

(defmacro testing
  "Evaluates body, and adds string to the report of each failure in it."
  [string & body]
  `(binding [*testing-contexts* (conj *testing-contexts* ~string)] ~@body))

;;; Defining tests

(defmacro with-test
  "Evaluates definition, which must return a var, and makes body the test of that var."
  [definition & body]
  (if *load-tests*
    `(doto ~definition (alter-meta! assoc :test (fn [] ~@body)))
    definition))

(defn- test-definition [name body]
  (when *load-tests*
    `(def ~(vary-meta name assoc :test `(fn [] ~@body))
       (fn [] (test-var (var ~name))))))

(defmacro deftest
  "Defines a test, which is also a function of no arguments that runs it."
  [name & body]
  (test-definition name body))

(defmacro deftest-
  "Like deftest, with a private var."
  [name & body]
  (test-definition (vary-meta name assoc :private true) body))

(defmacro set-test
  "Makes body the test of an existing var."
  [name & body]
  (when *load-tests*
    `(alter-meta! (var ~name) assoc :test (fn [] ~@body))))

;;; Fixtures

(defn- add-ns-meta [k fixtures] (alter-meta! *ns* assoc k fixtures))
(defn- default-fixture [run] (run))

(defmulti use-fixtures
  "Sets the fixtures of the current namespace, to run around :each test or :once around all. A
  fixture takes a function of no arguments, and calls it."
  (fn [kind & _] kind))

(defmethod use-fixtures :each [_ & fixtures]
  (add-ns-meta ::each-fixtures fixtures))

(defmethod use-fixtures :once [_ & fixtures]
  (add-ns-meta ::once-fixtures fixtures))

(defn compose-fixtures
  "The fixture that runs f1 around f2."
  [f1 f2]
  (fn [run] (f1 #(f2 run))))

(defn join-fixtures
  "The fixture that runs all of these, the first one outermost."
  [fixtures]
  (reduce compose-fixtures default-fixture fixtures))

;;; Running tests

(defn ^:dynamic test-var
  "Runs the test of the var v, if it has one, without fixtures."
  [v]
  (when-let [run (:test (meta v))]
    (binding [*testing-vars* (conj *testing-vars* v)
              *position* nil]
      (do-report {:type :begin-test-var :var v})
      (inc-report-counter :test)
      (try
        (run)
        (catch Throwable thrown
          (do-report {:type :error
                      :message "Uncaught exception, not in assertion."
                      :expected nil
                      :actual thrown})))
      (do-report {:type :end-test-var :var v}))))

(defn test-vars
  "Runs the tests of these vars, a namespace at a time, with its fixtures."
  [vars]
  (doseq [[home members] (group-by #(:ns (meta %)) vars)
          :let [around-all (join-fixtures (::once-fixtures (meta home)))
                around-each (join-fixtures (::each-fixtures (meta home)))]]
    (around-all (fn []
                  (doseq [v members :when (:test (meta v))]
                    (around-each #(test-var v)))))))

(defn test-all-vars
  "Runs the test of every var of the namespace, with its fixtures."
  [ns]
  (test-vars (vals (ns-interns ns))))

(defn- count-events
  "Calls run between the events that begin and end the namespace, and returns the counts."
  [home run]
  (binding [*report-counters* (ref *initial-report-counters*)]
    (do-report {:type :begin-test-ns :ns home})
    (run)
    (do-report {:type :end-test-ns :ns home})
    @*report-counters*))

(defn test-ns
  "Tests a namespace, by calling its test-ns-hook if it defines one. Returns the counts."
  [ns]
  (let [home (the-ns ns)]
    (count-events home (or (get (ns-interns home) 'test-ns-hook) #(test-all-vars home)))))

(defn- summarize [counts]
  (doto (assoc counts :type :summary) do-report))

(defn run-tests
  "Tests these namespaces, or the current one. Reports a summary, and returns it."
  ([] (run-tests *ns*))
  ([& namespaces] (summarize (apply merge-with + (map test-ns namespaces)))))

(defn run-all-tests
  "Like run-tests, for every namespace, or for those whose whole name matches re."
  ([] (apply run-tests (all-ns)))
  ([re] (apply run-tests (filter #(re-matches re (str (ns-name %))) (all-ns)))))

(defn successful?
  "True if the summary counts no failure and no error."
  [summary]
  (every? #(zero? (get summary % 0)) [:fail :error]))

(defn run-test-var
  "Like run-tests, for the one test of the var v."
  [v]
  (summarize (count-events (:ns (meta v)) #(test-vars [v]))))

(defmacro run-test
  "Like run-test-var, for the var that the symbol names."
  [test-symbol]
  (let [v (resolve test-symbol)]
    (if (:test (meta v))
      `(run-test-var (var ~test-symbol))
      (binding [*out* *err*]
        (if v
          (println test-symbol "is not a test.")
          (println "Unable to resolve" test-symbol "to a test function."))))))
