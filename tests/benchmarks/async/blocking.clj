(ns async.blocking
  "A thread sends requests to another, and to a go block, and waits for each reply."
  (:require [bench.harness :as harness]
            [clojure.core.async :as a :refer [<! <!! >! >!! chan go-loop]]))

(defn run [n]
  (let [to-thread (chan) to-block (chan) replies (chan)]
    (a/thread (loop [] (when-some [request (<!! to-thread)] (>!! replies (inc request)) (recur))))
    (go-loop [] (when-some [request (<! to-block)] (>! replies (inc request)) (recur)))
    (let [total (reduce (fn [total server] (>!! server total) (<!! replies)) 0 (take n (cycle [to-thread to-block])))]
      (run! a/close! [to-thread to-block])
      total)))

(defn -main [& args]
  (harness/main run 10000 args))
