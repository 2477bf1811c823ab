(ns clojure.test.junit
  "Reports of clojure.test as JUnit XML. Run the tests inside `with-junit-output`."
  (:require [clojure.stacktrace :as stacktrace]
            [clojure.string :as string]
            [clojure.test :as test]))

(def ^:dynamic *var-context* "The vars whose names come before that of a test, innermost first.")
(def ^:dynamic *depth* "How many elements are open.")
(def ^:private ^:dynamic *event* "The failure or error that is being reported." nil)

(defn- escaped [text]
  (string/escape (apply str text) {\& "&amp;" \< "&lt;" \> "&gt;" \" "&quot;" \' "&apos;"}))

(defn indent "Prints the spaces that *depth* calls for." [] (print (.repeat " " (int (max 0 (* 4 *depth*))))))

(defn- print-tag [text own-line?]
  (when own-line? (indent))
  (print (str "<" text ">"))
  (when own-line? (newline)))

(defn start-element
  "Prints a start tag, which has a line of its own if pretty."
  [tag pretty & [attrs]]
  (print-tag (apply str tag (for [[attribute value] attrs] (str " " (name attribute) "=\"" (escaped value) "\"")))
             pretty)
  (set! *depth* (inc *depth*)))

(defn element-content "Prints text, escaped." [content] (print (escaped content)))

(defn finish-element
  "Prints an end tag, which has a line of its own if pretty."
  [tag pretty]
  (set! *depth* (dec *depth*))
  (print-tag (str "/" tag) pretty))

(defn test-name
  "The names of vars, last first, joined by dots."
  [vars]
  (string/join "." (into () (map (comp :name meta)) vars)))

(defn package-class
  "What comes before the last dot of a name, or nil, and what comes after."
  [name]
  (if-let [dot (string/last-index-of name ".")] [(subs name 0 dot) (subs name (inc dot))] [nil name]))

(defn suite-attrs
  "The attributes of a suite."
  [package classname]
  (cond-> {:name classname} package (assoc :package package)))

(defn start-suite "Opens the suite of a namespace." [name]
  (start-element 'testsuite true (apply suite-attrs (package-class name))))
(defn finish-suite "Closes a suite." [] (finish-element 'testsuite true))
(defn start-case "Opens a test." [name classname] (start-element 'testcase true {:name name, :classname classname}))
(defn finish-case "Closes a test." [] (finish-element 'testcase true))

(defn message-el
  "Prints the element of an assertion that did not hold."
  [tag message expected-str actual-str]
  (indent)
  (start-element tag false (when message {:message message}))
  (element-content (str (when message (str message "\n"))
                        "expected: " expected-str
                        "\n  actual: " actual-str
                        "\n      at: " (:file *event*) ":" (:line *event*)))
  (finish-element tag false)
  (newline))

(defn failure-el
  "Prints the element of an assertion that was false."
  [message expected actual]
  (message-el 'failure message (pr-str expected) (pr-str actual)))

(defn error-el
  "Prints the element of an assertion that threw."
  [message expected actual]
  (message-el 'error message (pr-str expected)
              (if (instance? Throwable actual)
                (with-out-str (stacktrace/print-cause-trace actual test/*stack-trace-depth*))
                (prn actual))))

(defn- report-problem [print-element {:keys [type message expected actual] :as event}]
  (test/inc-report-counter type)
  (binding [*event* event]
    (test/with-test-out (print-element message expected actual))))

(defmulti ^:dynamic junit-report "What `with-junit-output` puts in the place of clojure.test/report." :type)

(defmethod junit-report :begin-test-ns [event] (test/with-test-out (start-suite (str (ns-name (:ns event))))))
(defmethod junit-report :end-test-ns [_] (test/with-test-out (finish-suite)))
(defmethod junit-report :begin-test-var [{test-var :var}]
  (test/with-test-out (start-case (test-name (conj *var-context* test-var)) (str (ns-name (:ns (meta test-var)))))))
(defmethod junit-report :end-test-var [_] (test/with-test-out (finish-case)))
(defmethod junit-report :pass [_] (test/inc-report-counter :pass))
(defmethod junit-report :fail [event] (report-problem failure-el event))
(defmethod junit-report :error [event] (report-problem error-el event))
(defmethod junit-report :default [_])

(defmacro with-junit-output
  "Runs body, whose tests report as one XML document, and returns its value."
  [& body]
  `(binding [test/report junit-report, *var-context* (), *depth* 1]
     (test/with-test-out (println "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites>"))
     (let [value# (do ~@body)]
       (test/with-test-out (println "</testsuites>"))
       value#)))
