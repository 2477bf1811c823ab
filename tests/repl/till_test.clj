(ns shop.till-test
  "What an editor's tests run. They copy it to a test root, and two of these fail on purpose."
  (:require [clojure.test :refer [deftest is testing use-fixtures]]
            [shop.till :as till]))

(use-fixtures :once (fn [run] (println "once") (run)))

(deftest adds
  (is (= 110 (till/total 100))))

(deftest ^:slow differs
  (testing "maps"
    (is (= {:a 1} {:a 2}) "why")))

(deftest throws
  (is (till/fail)))
