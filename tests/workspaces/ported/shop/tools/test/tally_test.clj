(ns tally-test
  (:require [clojure.java.io :as io]
            [clojure.test :refer [deftest is]]
            [tally]))

(deftest paths-are-relative-to-the-project
  (is (= {"tea\n" 1} (tally/tally (map slurp (.listFiles (io/file "test" "cases")))))))
