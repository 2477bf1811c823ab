(ns sample.forms-test
  (:require [clojure.java.shell :as shell]
            [clojure.test :refer [are deftest is]]
            [sample.forms :as forms]))

(deftest branches
  (is (= [:zero :positive :positive] (map forms/sign [0 1 2])))
  (is (= [2 2 "few"] (map forms/spell [1 1 4])))
  (is (= :none (forms/pick :b)))
  (is (= 1.0 (forms/weight false))))

(deftest loops
  (is (= 45 (forms/sum-to 100)))
  (are [sum numbers] (= sum (forms/total numbers))
    6 [1 2 3]
    9 '(4 5)))

(deftest arities
  (is (= ["Hello!" "Hello?"] (map forms/greet "!?"))))

(deftest macros
  (is (= [2 4 nil] (map forms/doubled [1 2 3] [false false true]))))

(deftest exceptions
  (is (= ["2!" :bad] (map forms/parse ["1" "one"]))))

(deftest laziness
  (is (= 9 (forms/first-square (iterate inc 3))))
  (is (= 5000000 (forms/last-of (map identity (range 5000000))))))

(deftest threads
  (let [counter (atom 0)]
    (run! deref (mapv (fn [_] (future (dotimes [_ 10000] (forms/tick counter)))) (range 4)))
    (is (= 40000 @counter))))

(deftest dispatch
  (is (= 4 (forms/area (forms/map->Square {:side 2}))))
  (is (= "meow" (forms/sound {:kind :cat}))))

(deftest other-processes
  (let [command (remove nil? [(System/getenv "KILN_EMULATOR") (System/getenv "PROGRAM")])]
    (is (= "2" (:out (apply shell/sh (concat command ["word"])))))
    (is (= 3 (:exit (apply shell/sh command))))))
