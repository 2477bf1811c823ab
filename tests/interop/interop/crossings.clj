(ns interop.crossings
  "Callbacks, threads, and the values and exceptions that C++ holds for a while."
  (:require [interop.check :refer [expect expect-throw]])
  (:include "tests/interop/callers.h" "algorithm" "cstdlib" "cstring" "numeric" "pthread.h"))

(def ^:dynamic *mood* :root)

(defn- churn []
  (System/gc)
  (dorun (map str (range 5000))))

(defn kept-callbacks []
  (let [bus (cpp/callers.Bus.)
        heard (atom [])]
    (dotimes [i 3]
      (let [name (str "listener " i)]
        (.Subscribe bus #(swap! heard conj [name %]))))
    (churn)
    (.Publish bus "é")
    (expect [["listener 0" "é"] ["listener 1" "é"] ["listener 2" "é"]] @heard))
  (let [unit (str "k" "g")]
    (set! cpp/callers.hook (fn [x] (str x unit))))
  (churn)
  (expect "1.5kg" (cpp/callers.RunHook 1.5))
  (expect "no hook" (do (set! cpp/callers.hook nil) (cpp/callers.RunHook 0))))

(defn- int-at [box]
  (cpp/* (cpp/unbox (:* (:const int)) box)))

(defn sorting [direction]
  (let [numbers (int-array [2 3 1])]
    (cpp/qsort numbers 3 4 #(* direction (compare (int-at %1) (int-at %2))))
    (expect [3 2 1] (vec numbers))
    (expect-throw ArithmeticException "zero" (cpp/qsort numbers 3 4 (fn [_ _] (/ direction 0)))))
  (let [v (#cpp (std.vector long) 4)]
    (cpp/std.iota (.begin v) (.end v) 1)
    (expect 2 (cpp/std.count_if (.begin v) (.end v) even?))
    (expect 24 (cpp/std.accumulate (.begin v) (.end v) 1 *))))

(defn lent-arguments []
  (let [lent (atom nil)]
    (expect "a3" (cpp/callers.Edit
                  (fn [text numbers]
                    (reset! lent text)
                    (.append (cpp/unbox (:* std.string) text)
                             (str (.size (cpp/unbox (:* (std.vector int)) numbers)))))))
    (expect-throw IllegalStateException "has returned" (.size (cpp/unbox (:* std.string) @lent)))))

(defn threads []
  (expect 8000 (cpp/callers.SumOnThreads 8 (fn [i] (count (into #{} (map #(str i %)) (range 1000))))))
  (binding [*mood* :bound]
    (expect 0 (cpp/callers.SumOnThreads 1 (fn [_] (if (= *mood* :root) 0 1))))
    (expect 1 (cpp/callers.SumOnThreads 1 (bound-fn [_] (if (= *mood* :root) 0 1)))))
  (let [lock (Object.)
        counter (long-array 1)]
    (cpp/callers.SumOnThreads 4 (fn [_] (dotimes [_ 500] (locking lock (aset counter 0 (inc (aget counter 0))))) 0))
    (expect 2000 (aget counter 0)))
  (expect-throw StackOverflowError "" (cpp/callers.SumOnThreads 2 (fn deep [n] (inc (deep n)))))
  (let [seen (promise)
        thread (cpp/std.thread. (fn [x] (deliver seen [x (Thread/currentThread)])) 7)]
    (.join thread)
    (expect [7 false] (update @seen 1 #(.isAlive ^Thread %))))
  (let [ran (promise)
        thread (cpp/pthread_t)]
    (cpp/pthread_create (cpp/& thread) nil (fn [argument] (deliver ran [argument]) nil) nil)
    (cpp/pthread_join thread nil)
    (expect [nil] @ran)))

(defn held-exceptions []
  (expect "clojure.lang.ExceptionInfo: boom" (cpp/callers.KeepFailure #(throw (ex-info "boom" {:n [1]}))))
  (churn)
  (expect {:n [1]} (try (cpp/callers.ThrowKeptFailure) (catch Exception e (ex-data e))))
  (let [failure (ex-info "on a thread" {})]
    (expect failure (try (cpp/callers.SumOnThreads 2 (fn [_] (throw failure))) (catch Exception e e))))
  (expect "stoi" (try (try @(future (cpp/std.stoi "x")) (catch Exception e (throw (ex-cause e))))
                      (catch cpp/std.invalid_argument e (.what e))))
  (let [failure (promise)]
    (send (agent "x" :error-handler #(deliver failure %2)) #(cpp/std.stoi ^String %))
    (expect [true "stoi"] [(instance? kiln.lang.CppException @failure) (ex-message @failure)])))

(defn values []
  (cpp/callers.Shelve {:a (str "b" 1)})
  (churn)
  (expect {:a "b1"} (cpp/callers.TakeFromShelf))
  (expect 18446744073709551615N (cpp/cast kiln.Handle (cpp/callers.Successor 18446744073709551614N)))
  (expect [7 7 0] (let [bytes (byte-array 3)] (cpp/memset bytes 7 2) (vec bytes)))
  (expect-throw IllegalArgumentException "NUL" (cpp/strlen (str "a" (char 0)))))

(defn run []
  (kept-callbacks)
  (sorting -1)
  (lent-arguments)
  (threads)
  (held-exceptions)
  (values))
