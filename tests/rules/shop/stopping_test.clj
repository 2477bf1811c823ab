(ns shop.stopping-test
  "A failure between tests that pass, and fixtures that say when they run, for runner_test.sh."
  (:require [clojure.test :refer [deftest is use-fixtures]]))

(defn- announcing [kind]
  (fn [run]
    (println "fixture" kind)
    (run)
    (println "fixture" kind "done")))

(use-fixtures :once (announcing "once"))
(use-fixtures :each (announcing "each"))

(deftest passes
  (is (pos? 1)))

(deftest fails
  (is (neg? 1)))

(deftest *stars*
  (is (pos? 2)))
