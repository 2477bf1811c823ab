(ns ecosystem.async-settings
  "What only later releases of core.async have, and go blocks in eval. Generate the output with 1.9."
  (:require [clojure.datafy :refer [datafy]])
  (:import (java.util.concurrent Executor)))

(System/setProperty "clojure.core.async.go-checking" "true")
(System/setProperty "clojure.core.async.executor-factory" "ecosystem.async-settings/executor-for")
(require '[clojure.core.async :as a :refer [<! <!! chan go]])

(defn executor-for [workload]
  (when (#{:core-async-dispatch :io} workload)
    (reify Executor
      (execute [_ task] (.start (Thread. task (name workload)))))))

(defn thread-name [] (.getName (Thread/currentThread)))

(defn -main [& _]
  (prn (<!! (go [(thread-name) (<! (a/timeout 20)) (thread-name)])))
  (prn (<!! (a/io-thread (thread-name))) (<!! (a/thread (thread-name))))
  (prn (<!! (go (try (<!! (go 1)) (catch IllegalStateException e (ex-message e))))))
  (let [out (chan)]
    (a/pipeline 2 out (map #(<!! (go (inc %)))) (a/to-chan! [1 2]))
    (prn (<!! (a/into [] out))))
  (prn (datafy (doto (chan (a/sliding-buffer 2)) (a/put! 1))))
  (prn (<!! (eval `(let [base# 10]
                     (a/go-loop [i# 0 sum# 0.0]
                       (if (< i# 3)
                         (recur (inc i#) (+ sum# base# (try (<! (a/timeout 1)) (<! (go i#)) (finally (<! (go))))))
                         sum#)))))))
