(ns library.test-formats
  "The reports of clojure.test.tap and clojure.test.junit."
  (:require [clojure.string :as string]
            [clojure.test :as test :refer [deftest is testing]]
            [clojure.test.junit :as junit]
            [clojure.test.tap :as tap]))

(deftest sums
  (testing "small"
    (is (= 2 (inc 1)) "holds")
    (is (< 2 (inc 1)) "<'two'\n& \"lines\">")))

(defn report-of [run]
  (with-out-str (binding [test/*test-out* *out*] (run))))

(defn -main []
  ;; An event of a namespace prints its address.
  (run! println (remove #(string/includes? % "-test-ns")
                        (string/split-lines (report-of #(tap/with-tap-output (test/run-tests 'library.test-formats))))))
  ;; The JVM gives a line of clojure.test itself as the place of a failure.
  (print (string/replace (report-of #(junit/with-junit-output (test/run-tests 'library.test-formats))) #"at: [^<]*"
                         "at:"))
  (flush))
