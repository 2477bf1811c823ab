(ns import.shapes-test
  (:require [clojure.java.io :as io]
            [clojure.test :refer [are deftest is]]
            [geo.scale :as scale]
            [geo.units :as units]))

(deftest a-redefinition-reaches-calls-inside-the-library
  (with-redefs [units/metres (constantly 21)]
    (is (= 42 (scale/doubled 0)))))

(deftest what-nothing-requires-is-not-compiled
  (is (thrown? java.io.FileNotFoundException (require (symbol "geo.shapes")))))

(deftest code-is-no-resource-unless-a-source-names-it
  (is (some? (io/resource "geo/template.clj")))
  (are [name] (nil? (io/resource name))
    "project.clj" "geo/units.cljs" "geo/shapes_test.clj"))
