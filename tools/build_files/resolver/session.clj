(ns build-files.resolver.session
  "What one run shares between its threads: a cache, a pool for downloads, and what it has to report."
  (:require [build-files.resolver.urls :as urls]
            [clojure.string :as str])
  (:import (java.util.concurrent ExecutorService Executors TimeUnit)))

(def ^:private parallel-downloads 8)

(defn fail
  "Throws an error for the user."
  [& words]
  (throw (ex-info (str/join words) {})))

(defn start
  "Adds the shared state to a map of settings. `stop` must follow."
  [settings]
  (assoc settings
         :cache (atom {})
         :warnings (atom (sorted-set))
         :inputs (atom (sorted-map))
         :floating (atom (sorted-map))
         :unreachable (atom {})
         :pool (Executors/newFixedThreadPool parallel-downloads)))

(defn stop
  "Drops the work that has not begun, and lets the rest clean up after itself."
  [{:keys [^ExecutorService pool]}]
  (.shutdownNow pool)
  (.awaitTermination pool 5 TimeUnit/SECONDS))

(defn once
  "Calls `f` the first time that a key is asked for. Later callers wait for that result, or that exception."
  [{:keys [cache]} key f]
  (let [result (delay (f))]
    @(get (swap! cache update key #(or % result)) key)))

(defn ahead
  "Starts work that goes through `once`, so that whoever needs it later finds it done, or meets its error then."
  [{:keys [^ExecutorService pool]} f]
  (.submit pool ^Callable f))

(defn warn [{:keys [warnings]} & words]
  (swap! warnings conj (str/join words))
  nil)

(defn log [{:keys [log cache]} & words]
  (when log
    (locking cache
      (log (urls/without-credentials (str/join words))))))

(defn floating
  "What a range, RELEASE or a snapshot stands for: what the old lock says, or else what `look-up` gives.
  So a change to one dependency moves no other."
  [session key look-up]
  (when-let [version (once session [:floating key] #(or (get (:locked-floating session) key) (look-up)))]
    (swap! (:floating session) assoc key version)
    version))
