(ns sample.failing-test
  (:require [clojure.test :refer [deftest is]]
            [sample.helpers :as helpers]))

(deftest fails ; 1
  (is (= 5 (helpers/twice 2)))) ; 1
