(ns kiln.test-runner
  "The entry point of a clj_test. It runs clojure.test as Bazel's test environment asks."
  (:require [clojure.java.io :as io]
            [clojure.string :as string]
            [clojure.test :as test]
            [kiln.junit :as junit]))

(def ^:redef tested-namespaces
  "The names of the namespaces in `srcs`, with spaces between them. The generated main() sets it."
  "")

;;; Choosing tests

(defn- filter-predicate
  "Whether a test's namespace/name contains the filter, as plain text or as a regex."
  [text]
  (let [pattern (try (re-pattern text) (catch Exception _ nil))]
    (fn [test-var]
      (let [full-name (str (symbol test-var))]
        (or (string/includes? full-name text)
            (some-> pattern (re-find full-name)))))))

(defn- shard-predicate
  "Returns a function that is called for each test in turn, and says whether this shard runs it.
  `dealt` counts the calls."
  [dealt]
  (let [total (some-> (System/getenv "TEST_TOTAL_SHARDS") parse-long)
        index (some-> (System/getenv "TEST_SHARD_INDEX") parse-long)]
    ;; Bazel fails a sharded test that does not make this file.
    (some-> (System/getenv "TEST_SHARD_STATUS_FILE") (spit ""))
    (fn [_]
      (let [[turn] (swap-vals! dealt inc)]
        (or (nil? index) (= index (mod turn total)))))))

(defn- tests-of [home]
  (->> (vals (ns-interns home))
       (filter (comp :test meta))
       (sort-by (comp (juxt :line :name) meta))))

;;; Recording results. A log has the :finished results, and the :running ones, innermost first.

(defn- result-for [test-var suite]
  (assoc (select-keys (meta test-var) [:name :file :line]) :suite suite))

(defn- begin-result [log result]
  (update log :running conj (assoc result :problems [] :started (System/nanoTime))))

(defn- end-result [{[result & outer] :running :as log}]
  (-> log
      (assoc :running outer)
      (update :finished conj (assoc result :seconds (/ (- (System/nanoTime) (:started result)) 1e9)))))

(defn- add-problem
  "A problem outside any test, as in a fixture, is a result of its own."
  [{[result & outer] :running :as log} suite problem]
  (if result
    (assoc log :running (cons (update result :problems conj problem) outer))
    (update log :finished conj {:suite suite :name "(set-up)" :seconds 0 :problems [problem]})))

(defn- add-skipped [log test-var suite]
  (update log :finished conj
          (assoc (result-for test-var suite) :seconds 0 :skipped "An earlier test failed.")))

(defn- failed? [log]
  (some (comp seq :problems) (:finished log)))

(defn- problem-of [{:keys [type file line message expected]} details]
  {:type type
   :summary (str (when file (str file ":" line ": ")) (or message (pr-str expected)))
   :details (string/trim details)})

(defn- recording-report
  "A replacement for `report` that also keeps a log. It leaves out the events of a test's own calls
  of run-tests, which have other counters."
  [report log suite counters]
  (fn [event]
    (case (when (contains? #{counters nil} test/*report-counters*) (:type event))
      (:fail :error)
      (let [details (with-out-str (binding [test/*test-out* *out*] (report event)))]
        (test/with-test-out (print details) (flush))
        (swap! log add-problem suite (problem-of event details)))

      :begin-test-var
      (do (swap! log begin-result (result-for (:var event) suite))
          (report event))

      :end-test-var
      (do (report event)
          (swap! log end-result))

      (report event))))

;;; Running

(defn- run-with-fixtures
  "As test-vars does, but a test that `unless-stopped` skips gets no fixtures."
  [home tests unless-stopped]
  (let [around-all (test/join-fixtures (::test/once-fixtures (meta home)))
        around-each (test/join-fixtures (::test/each-fixtures (meta home)))]
    (around-all (fn []
                  (doseq [test-var tests]
                    (unless-stopped [test-var] (fn [] (around-each #(test/test-var test-var)))))))))

(defn- run-hook [hook unless-stopped]
  (let [run-test test/test-var]
    (binding [test/test-var (fn [test-var] (unless-stopped [test-var] #(run-test test-var)))]
      (hook))))

(defn- run-namespace
  "Runs this shard's part of the tests of a namespace: of those that `selected?` accepts, or of all
  if that is nil. A hook counts as one test."
  [home {:keys [selected? in-shard? fails-fast?]} log]
  (let [hook (when-not selected? (get (ns-interns home) 'test-ns-hook))
        tests (filterv in-shard? (if hook [hook] (cond->> (tests-of home) selected? (filter selected?))))
        unless-stopped (fn [tests run]
                         (if (and fails-fast? (failed? @log))
                           (run! #(swap! log add-skipped % (ns-name home)) tests)
                           (run)))]
    (when (seq tests)
      (unless-stopped tests
                      (fn []
                        (test/do-report {:type :begin-test-ns :ns home})
                        (if hook
                          (run-hook hook unless-stopped)
                          (run-with-fixtures home tests unless-stopped))
                        (test/do-report {:type :end-test-ns :ns home}))))))

(defn- load-failure
  "Loads a namespace, and returns what that throws, if anything."
  [suite]
  (try (require suite) nil (catch Throwable thrown thrown)))

(defn- run-suite [suite failure choice log counters]
  ;; A new root for `report`, unlike a binding, also reaches the threads that a test starts.
  (let [report-error #(test/do-report {:type :error :message %1 :actual %2})]
    (with-redefs [test/report (recording-report test/report log suite counters)]
      (binding [test/*report-counters* counters]
        (if failure
          (report-error (str "Uncaught exception in loading " suite ".") failure)
          (try
            (run-namespace (the-ns suite) choice log)
            (catch Throwable thrown
              (report-error (str "Uncaught exception in a fixture of " suite ".") thrown))))))))

;;; Reporting to Bazel

(defn- write-xml [text]
  (some-> (System/getenv "XML_OUTPUT_FILE") (spit text)))

(defn- report-interruption
  "Names the tests that were running when the process was told to end, as at Bazel's timeout."
  [log]
  (let [summary "The process ended during this test, by a timeout, a signal or System/exit."
        interrupt (fn [log {:keys [suite name]}]
                    (println (str "\nINTERRUPTED in " suite "/" name "\n" summary))
                    (end-result (add-problem log suite {:type :error :summary summary})))]
    ;; Without a file, Bazel writes one that shows the failure.
    (when-let [running (seq (:running log))]
      (write-xml (junit/document (:finished (reduce interrupt log running)))))))

(defn- explain-no-results
  "Says why no test ran, and whether that `passes?`. A filter over many targets is bound to miss some."
  [test-filter chosen-count]
  (cond (and (pos? chosen-count) (System/getenv "TEST_SHARD_INDEX"))
        {:passes? true :reason "none is left for this shard."}

        (pos? chosen-count) {:passes? false :reason "a fixture or a hook has run none."}
        test-filter {:passes? true :reason (str "none matches the filter " test-filter)}
        :else {:passes? false :reason "the namespaces in `srcs` define none."}))

(defn- report-results
  "Writes the XML and the end of the log, and returns whether the target passes."
  [{results :finished :as log} test-filter chosen-count]
  (if (seq results)
    (let [skipped (count (filter :skipped results))]
      (when (pos? skipped)
        (println "Stopped at the first failure, and skipped" skipped "more."))
      (write-xml (junit/document results))
      (not (failed? log)))
    (let [{:keys [passes? reason]} (explain-no-results test-filter chosen-count)
          note (str "No test ran: " reason)]
      (println note)
      (write-xml (junit/empty-document (or (System/getenv "TEST_TARGET") "tests") note))
      passes?)))

(defn -main
  "Exits with status 1 if a test fails, or if there is neither a test nor a filter."
  [& _]
  (let [test-filter (not-empty (System/getenv "TESTBRIDGE_TEST_ONLY"))
        ;; Bazel fails a test that leaves this file behind, as (System/exit 0) would.
        unfinished (some-> (System/getenv "TEST_PREMATURE_EXIT_FILE") (doto (spit "")))
        dealt (atom 0)
        choice {:selected? (some-> test-filter filter-predicate)
                :in-shard? (shard-predicate dealt)
                :fails-fast? (= "1" (System/getenv "TESTBRIDGE_TEST_RUNNER_FAIL_FAST"))}
        log (atom {:finished [] :running nil})
        counters (ref test/*initial-report-counters*)]
    (.addShutdownHook (Runtime/getRuntime) (Thread. #(report-interruption @log)))
    ;; All loading comes first, as with the JVM's runners. A test may need what another namespace has
    ;; registered, such as a spec or a method of `report`.
    (doseq [[suite failure] (mapv (comp (juxt identity load-failure) symbol) (re-seq #"\S+" tested-namespaces))]
      (run-suite suite failure choice log counters))
    (test/do-report (assoc @counters :type :summary))
    (let [[final-log] (swap-vals! log assoc :running nil)
          passes? (report-results final-log test-filter @dealt)]
      (some-> unfinished io/delete-file)
      (System/exit (if (and passes? (test/successful? @counters)) 0 1)))))
