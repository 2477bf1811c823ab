(ns shop.prices-test
  (:require [clojure.edn :as edn]
            [clojure.spec.alpha :as s]
            [clojure.test :refer [deftest is]]
            [money.core :as money]))

(deftest a-fixture-is-at-its-path
  (is (= (edn/read-string (slurp "test/fixtures/prices.edn")) (money/prices {:tea 3}))))

(deftest spec-finds-its-generators
  (is (every? int? (map first (s/exercise int?)))))
