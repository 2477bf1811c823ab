(ns kiln.repl.editors.tests
  "Running clojure.test for an editor, which gets each assertion as data."
  (:require [clojure.data :as data]
            [clojure.pprint :as pprint]
            [clojure.test :as test]
            [kiln.repl.editors.queries :as queries]
            [kiln.repl.editors.traces :as traces]
            [kiln.repl.native :as native]
            [kiln.repl.requests :as requests :refer [flag? reply]]
            [kiln.repl.sources :as sources]))

(def ^:private latest-results
  "Of the latest run: the assertions, by the name of the namespace and then of the var."
  (atom {}))

(def ^:private outside-tests "Stands for the var of what happens in a fixture." 'unknown)

;;; Assertions

(defn- pretty [value] (with-out-str (pprint/pprint value)))

(defn- comparison
  "For (not (= expected actual...)), the values and how they differ."
  [{:keys [actual]}]
  (let [call (when (and (seq? actual) (= 'not (first actual))) (second actual))
        [operator expected & others] (when (seq? call) call)]
    (when (and (= '= operator) others)
      {:expected (pretty expected)
       :diffs (for [other others] [(pretty other) (mapv pretty (take 2 (data/diff expected other)))])})))

(defn- describe [{:keys [type message expected actual] :as event}]
  (merge {:type type
          :message (str message)
          :context (not-empty (test/testing-contexts-str))}
         (when-not (= type :pass)
           ;; An error's own place is where it was thrown, which may be in another file.
           (merge {:expected (pretty expected)}
                  (select-keys (or (when (= type :error) @#'test/*position*) event) [:file :line])))
         (case type
           :pass nil
           :fail (merge {:actual (pretty actual)} (comparison event))
           :error (cond-> {:error (str actual) ::thrown actual}
                    (not @#'test/*position*) (assoc :line (:line (meta (last test/*testing-vars*))))))))

(defn- record [results home event]
  (let [name (:name (meta (last test/*testing-vars*)) outside-tests)
        assertion (assoc (describe event) :ns home :var name)]
    (swap! results update-in [home name] #(conj (vec %) (assoc assertion :index (count %))))))

(defn- assertions-of [results] (mapcat identity (mapcat vals (vals results))))
(defn- passed? [assertion] (= :pass (:type assertion)))

;;; Running

(defn- time-of
  "Calls f, and returns how long that took."
  [f]
  (let [start (System/nanoTime)
        _ (f)
        ms (quot (- (System/nanoTime) start) 1000000)]
    {:ms ms :humanized (str "Completed in " ms " ms")}))

(defn- run-namespace [{:keys [results var-times may-go-on]} home vars]
  (let [name (ns-name home)
        fixture #(test/join-fixtures (get (meta home) %))
        hook (get (ns-interns home) 'test-ns-hook)
        run-var (fn [v]
                  (swap! var-times assoc-in [name (:name (meta v)) :elapsed-time]
                         (time-of (fn [] ((fixture ::test/each-fixtures) #(test/test-var v))))))
        usual-report test/report]
    (binding [*ns* home
              test/report #(if (#{:pass :fail :error} (:type %)) (record results name %) (usual-report %))]
      (try
        (if (and hook (= (set vars) (set (filter (comp :test meta) (vals (ns-interns home))))))
          (hook)
          ((fixture ::test/once-fixtures) #(doseq [v vars] (when (may-go-on) (run-var v)))))
        (catch Throwable e
          (test/do-report {:type :error :message "Uncaught exception, not in a test." :actual e}))))))

(defn- summary-of [results namespace-count var-count]
  (let [assertions (assertions-of results)]
    (merge {:ns namespace-count :var var-count :test (count assertions) :pass 0 :fail 0 :error 0}
           (frequencies (map :type assertions)))))

(defn- run-vars [request job vars]
  (let [results (atom {}), var-times (atom {}), ns-times (atom {})
        fails-fast (flag? (:fail-fast request))
        may-go-on #(not (or (native/interrupted? job) (and fails-fast (not-every? passed? (assertions-of @results)))))
        run {:results results :var-times var-times :may-go-on may-go-on}
        whole-time (time-of #(doseq [[home vars] (sort-by (comp str key) (group-by (comp :ns meta) vars))]
                               (when (may-go-on)
                                 (swap! ns-times assoc (ns-name home)
                                        (time-of (fn [] (run-namespace run home vars)))))))
        var-count (count (set (for [[home by-var] (concat @var-times @results)
                                    name (keys by-var)
                                    :when (not= name outside-tests)]
                                [home name])))]
    (reset! latest-results @results)
    (flush)
    (reply request {:results (update-vals @results (fn [by-var]
                                                     (update-vals by-var (partial map #(dissoc % ::thrown)))))
                    :summary (summary-of @results (count @ns-times) var-count)
                    :elapsed-time whole-time
                    :ns-elapsed-time @ns-times
                    :var-elapsed-time @var-times})))

(defn- run-query [request job query]
  (when-let [vars (try (vec (queries/vars (assoc query :test? true)))
                       (catch clojure.lang.ExceptionInfo e
                         (reply request {:status [(or (::queries/status (ex-data e)) (throw e))]})
                         nil))]
    (run-vars request job vars)))

;;; Operations

(defn- selectors [{:keys [include exclude]}]
  {:include-meta-key include :exclude-meta-key exclude})

(defn- test-namespace [{:keys [tests load?] :as request} job]
  (let [name (requests/text request :ns)]
    (when (and (flag? load?) (sources/find-source (sources/path-of name)))
      (require (symbol name)))
    (run-query request job (assoc (selectors request)
                                  :ns-query {:exactly [name]}
                                  :exactly (when (find-ns (symbol name)) (map #(str name "/" %) tests))))))

(defn- test-all [request job]
  (run-query request job (assoc (selectors request) :ns-query {:project? true :load-project-ns? (:load? request)})))

(defn- test-var-query [{:keys [var-query] :as request} job]
  (if (map? var-query)
    (run-query request job var-query)
    (throw (new IllegalArgumentException "test-var-query needs a dictionary as its var-query"))))

(defn- retest
  "Runs the tests that did not pass, and all of a namespace whose fixture failed."
  [request job]
  (run-vars request job (for [[home by-var] @latest-results
                              [name v] (sort-by key (some-> home find-ns ns-interns))
                              :when (:test (meta v))
                              :when (not-every? passed? (concat (by-var name) (by-var outside-tests)))]
                          v)))

(defn- test-stacktrace [{:keys [index] :as request} _job]
  (let [path [(symbol (requests/text request :ns))
              (symbol (requests/text request :var))
              (if (string? index) (parse-long index) index)]]
    (traces/send-causes request (::thrown (get-in @latest-results path)))))

(def session-operations
  {"retest" retest
   "test" test-namespace
   "test-all" test-all
   "test-stacktrace" test-stacktrace
   "test-var-query" test-var-query})
