(ns shop.failing-test
  "Tests that go wrong in each way, for runner_test.sh."
  (:require [clojure.test :refer [deftest is]]))

(deftest adds-up?
  (is (= 4 (+ 2 2))))

(deftest text->xml
  (is (= "<a & b>" "\"c\"") "bell \u0007 ]]> \u0000 \uffff \ud800"))

(deftest throws
  (throw (ex-info "Out of stock" {})))

(deftest fails-on-another-thread
  (doto (Thread. #(is (neg? 1))) .start .join))

(deftest exits
  (when (System/getenv "EXIT_EARLY")
    (System/exit 0))
  (when-let [ready (System/getenv "HANG")]
    (spit ready "")
    (Thread/sleep 600000)))
