(ns shop.sums-test
  "A namespace after the one that fails, for runner_test.sh."
  (:require [clojure.test :refer [deftest is use-fixtures]]))

(use-fixtures :once (fn [run] (println "fixture of a later namespace") (run)))

(deftest adds-up?
  (is (= 4 (+ 2 2))))
