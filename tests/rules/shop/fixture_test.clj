(ns shop.fixture-test
  "A fixture that throws, for runner_test.sh."
  (:require [clojure.test :refer [deftest is use-fixtures]]))

(use-fixtures :once (fn [_] (throw (ex-info "No database" {}))))

(deftest never-reached
  (is true))
