(ns interop.scopes
  "When destructors run, what closures may hold, and exceptions in both directions."
  (:require [clojure.test :refer [is]]
            [interop.check :refer [expect expect-throw]])
  (:include "tests/interop/fixtures.h")
  (:refer-global :rename {shapes.Tracer Tracer, shapes.Note note}))

(defmacro logged [& body]
  `(do (cpp/shapes.TakeLog) ~@body (cpp/shapes.TakeLog)))

(defmacro traced [name & body]
  `(let [tracer# (Tracer. ~name)] ~@body))

(defn- early-return [leaves]
  (let [a (Tracer. "a")]
    (if leaves (.Length a) (traced "b" 0))))

(defn- count-down [n]
  (let [t (Tracer. (str n))]
    (when (pos? n) (recur (dec n)))))

(defn destructors [truth]
  (expect "+a+b.-b-a!" (logged (let [a (Tracer. "a") b (cpp/shapes.MakeTracer "b")] (note ".")) (note "!")))
  (expect "+t-t." (logged (.Length (Tracer. "t")) (note ".")))
  (expect "+t-t." (logged (let [n (.Length (Tracer. "t"))] (note "."))))
  (expect "+t.-t" (logged (let [name (.-name (Tracer. "t"))] (note "."))))
  (expect "+y.-y" (logged (let [t (if truth (Tracer. "y") (Tracer. "n"))] (note "."))))
  (expect "+2.-2" (logged (let [t (case truth false (Tracer. "1") true (Tracer. "2"))] (note "."))))
  (expect "+0-0+1-1" (logged (dotimes [i 2] (traced (str i)))))
  (expect "+a-a+b-b" (logged (doseq [name ["a" "b"]] (let [t (Tracer. name)]))))
  (expect "+1-1+0-0" (logged (count-down 1)))
  (expect "+a-a+a+b-b-a" (logged (early-return true) (early-return false)))
  (expect "+c-cyes" (logged (if (traced "c" truth) (note "yes") (note "no"))))
  (expect "+h." (logged (let [p (cpp/new Tracer "h")] (note ".") (def kept (cpp/box p)))))
  (expect "-h" (logged (cpp/delete (cpp/unbox (:* Tracer) kept)))))

(defn loops []
  (expect ["b" "a"] (loop [x (cpp/std.string. "a") y (cpp/std.string. "b") turns 3]
                      (if (zero? turns) [x y] (recur y x (dec turns)))))
  (expect "aaa" (loop [s (cpp/std.string.)] (if (< (.size s) 3) (recur (str s "a")) s)))
  (expect 3 (loop [i (cpp/int 0)] (if (cpp/< i 3) (recur (cpp/++ i)) i)))
  (expect -1 (loop [n (cpp/shapes.Bytes "ab")] (if (neg? n) n (recur (dec n))))))

(defn closures []
  (expect [3 4] (let [n (cpp/shapes.Add 1 2)] (for [i [0 1]] (+ n i))))
  (expect ["1a" "1b"] (let [s (cpp/std.to_string 1)] (map #(str s %) ["a" "b"])))
  (expect 1 @(let [p (cpp/shapes.Point. 1 2) x (.-x p)] (delay x)))
  (expect "3 0.5" (str (let [n (cpp/shapes.Add 1 2) x (cpp/shapes.Half 1)]
                         (reify Object (toString [_] (str n " " x))))))
  (expect [true 2 3] (let [p (cpp/shapes.Point. 1 2) n (cpp/int 0)]
                       [(is (= 1 (.-x p)) (str (.-y p)))
                        (dosync (with-bindings {} (.-y p)))
                        (do (cpp/shapes.Apply (^:scoped fn* [by] (cpp/+= n by)) 3) n)]))
  (expect true (try (cpp/std.stoi "x") (catch cpp/std.exception e (is (= (.what e) (ex-message e))))))
  (expect "ab" (let [s (let [t (cpp/std.string. "a")] (.append t "b") t)] s))
  (expect 2 @(future (let [p (cpp/shapes.Point. 1 2)] (.-y p)))))

(defn exceptions []
  (expect "full" (let [s (#cpp (shapes.Stack int 1))]
                   (try (.Push s 1) (.Push s 2)
                        (catch cpp/std.out_of_range e :wrong)
                        (catch cpp/std.exception e (.what e)))))
  (expect 4 (try (cpp/shapes.ThrowFailure 4) (catch cpp/shapes.Failure e (.-code e))))
  (expect 7 (try (cpp/shapes.ThrowInt) (catch cpp/int e e)))
  (expect :clojure (try (throw (ex-info "x" {})) (catch cpp/std.exception e :cpp) (catch Exception e :clojure)))
  (expect-throw RuntimeException "stoi" (cpp/std.stoi "x"))
  (expect "stoi" (try (try (cpp/std.stoi "x") (catch cpp/std.exception e (throw e)))
                      (catch cpp/std.invalid_argument e (ex-message e))))
  (expect "+a-acf" (logged (try (traced "a" (cpp/shapes.ThrowInt))
                                (catch Exception e (note "c"))
                                (finally (note "f")))))
  (expect "+af-ac" (logged (try (traced "a" (try (throw (Exception.)) (finally (note "f"))))
                                (catch Exception e (note "c")))))
  (expect "+apply+in-in-apply1"
          (logged (try (cpp/shapes.Apply (fn [n] (traced "in" (throw (ex-info "x" {:n n})))) 1)
                       (catch clojure.lang.ExceptionInfo e (note (str (:n (ex-data e))))))))
  (expect 5 (try (cpp/shapes.Apply #(cpp/shapes.ThrowFailure %) 5)
                 (catch cpp/shapes.Failure e (.-code e)))))

(defn run []
  (destructors true)
  (loops)
  (closures)
  (exceptions))
