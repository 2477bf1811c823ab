(ns bench.cpp-call
  "A loop that calls an inline C++ function, with a narrowed argument, and a method of a stack object."
  (:require [bench.harness :as harness])
  (:include "tests/benchmarks/limit/cpp_call.h"))

(defn run [size]
  (let [tally (cpp/walk.Tally.)]
    (loop [i 0
           state 1]
      (if (< i size)
        (do (.Add tally state)
            (recur (inc i) (cpp/walk.Step state i)))
        (+ state (.sum tally))))))

(def default-size 200000000)

(defn -main [& args]
  (harness/main run default-size args))
