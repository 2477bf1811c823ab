(ns library.unit-testing
  "The events of clojure.test, its hooks for extension, clojure.template and clojure.stacktrace."
  (:require [clojure.stacktrace :as stacktrace]
            [clojure.template :as template]
            [clojure.test :as t :refer [are deftest deftest- is set-test testing with-test]]))

(defn plain
  "An event without what differs from run to run. An error's position depends on the host."
  [event]
  (cond-> (update-vals event #(cond (instance? Throwable %) (ex-message %)
                                    (instance? clojure.lang.Namespace %) (ns-name %)
                                    :else %))
    (= :error (:type event)) (assoc :file :any :line :any)))

(defmacro events [& body]
  `(binding [t/report #(prn (plain %))]
     (prn :result (plain {:value (do ~@body)}))))

(defmacro is-small [x] `(is (< ~x 10)))

(def limits {:low nil})
(def below? (partial > 5))
(defmulti kind class)
(defmethod kind :default [_] false)

(with-test (defn twice [x] (* 2 x))
  (is (= 5 (twice 2)) (str "twice " 2)))

(defn half [x] (/ x 2))
(set-test half (testing "halves" (is (= 1 (half 3)))))

(deftest- inner (is (zero? 1)))
(deftest outer (inner) (throw (ex-info "outside" {})))

(defn test-ns-hook []
  (t/test-vars [#'twice #'half #'plain]))

(defn with-frames [^Throwable thrown & frames]
  (doto thrown (.setStackTrace (into-array StackTraceElement frames))))

(defn -main [& _]
  (events (is (= 1 1)) (is (= 1 (inc 1)) "note") (is nil) (is false) (is 3))
  (events (is (instance? String 1)) (is (instance? Long 1)))
  (events (is (thrown-with-msg? Exception #"a" (throw (Exception. "b")))))
  (events (is (thrown-with-msg? Exception #"a" 1)))
  (events (is (thrown? ArithmeticException (throw (ex-info "other" {}))) "wrong class"))
  (events (is (limits :low)) (is (below? 7)) (is (kind 1)) (let [same? =] (is (same? 1 2))))
  (events
   (is-small 11)
   (are [x y] (= x
                 (inc y))
     1 0
     1 1))
  (events (outer))
  (events (t/run-tests 'library.unit-testing))
  (prn (t/run-tests 'library.unit-testing) (t/run-test twice) (:private (meta #'inner)))
  (t/do-report {:type :unheard-of})
  (t/do-report {:type :fail :file "given.clj" :line 7 :expected 1 :actual 2})
  ((t/join-fixtures (for [n [1 2]] #(do (print "<" n) (%) (print n ">")))) #(print " run "))
  (prn (t/function? inc) (t/function? :k) (t/successful? {}) (t/successful? {:error 1}))
  (prn (template/apply-template '[a b] '(a {b [a]}) [1 2]))
  (template/do-template [label x] (prn label x) :a 1 :b 2 :left-over)
  (let [cause (with-frames (Exception.))
        thrown (with-frames (ex-info "top" {:a 1} cause)
                 (StackTraceElement. "a.b$local_fn__12" "invoke" "b.clj" 3)
                 (StackTraceElement. "a.b$named" "invokeStatic" "b.clj" 4)
                 (StackTraceElement. "a.B" "method" nil -1))]
    (stacktrace/print-cause-trace thrown)
    (binding [t/*stack-trace-depth* 1]
      (t/do-report {:type :error :expected 1 :actual thrown}))
    (prn (identical? cause (stacktrace/root-cause thrown)))))
