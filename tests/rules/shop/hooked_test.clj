(ns shop.hooked-test
  "A hook that goes on after a failure, for runner_test.sh."
  (:require [clojure.test :refer [deftest is]]))

(deftest passes
  (is (pos? 1)))

(deftest fails
  (is (neg? 1)))

(defn test-ns-hook []
  (fails)
  (passes))
