(ns java.lang.process-handle
  "Handles of any process of the machine."
  (:require [java.lang.child-process :refer [in-background]]
            [java.lang.process-table :as table]
            [java.util.collection]
            [kiln.class :refer [defclass extend-class]])
  (:import (java.lang ProcessHandle ProcessHandle$Info)
           (java.util List Optional)
           (java.util.concurrent CompletableFuture)
           (java.util.stream Stream)
           (kiln.lang Subprocesses)))

(def ^:private ^:const longest-pause "Between two looks at a process that is awaited, in milliseconds." 200)

(defn- joined [^String separator parts] (String/join separator ^Iterable (vec parts)))

(defclass ^:final Info [program words started used owner]
  ProcessHandle$Info
  (command [_] (Optional/ofNullable program))
  (commandLine [_] (Optional/ofNullable (when program (joined " " (cons program (rest words))))))
  (arguments [_] (Optional/ofNullable (some->> (next words) (into-array String))))
  (startInstant [_] (Optional/ofNullable started))
  (totalCpuDuration [_] (Optional/ofNullable used))
  (user [_] (Optional/ofNullable owner))
  (toString [this]
    (let [parts [(when owner (str "user: " (.user this)))
                 (when program (str "cmd: " program))
                 (when (next words) (str "args: [" (joined ", " (rest words)) "]"))
                 (when started (str "startTime: " (.startInstant this)))
                 (when used (str "totalTime: " (.totalCpuDuration this)))]]
      (str "[" (joined ", " (remove nil? parts)) "]"))))

(defn- generations
  "The entries of the descendants of a process, the nearest first."
  [id]
  (loop [found [], parents [id], by-parent (group-by :parent (table/entries))]
    (if-let [children (seq (mapcat by-parent parents))]
      (recur (into found children) (map :id children) (apply dissoc by-parent parents))
      found)))

(defn completed-after
  "A future that gets result once (wait) has returned."
  ^CompletableFuture [wait result]
  (let [future (CompletableFuture.)]
    (in-background #(try (wait)
                         (.complete future result)
                         (catch Throwable failure (.completeExceptionally future failure))))
    future))

;; An id is used again, so the time of its start is part of what names a process. It is nil for one that had ended.
(defclass ^:final Handle [^long id start]
  ProcessHandle
  (^:static ^Handle of [entry] (when entry (Handle. (:id entry) (:start entry))))
  (^:static ^Stream streamOf [entries] (.stream ^List (mapv #(Handle/of %) entries)))
  (^:private entry [_]
    (let [found (table/entry id)]
      (when (= start (:start found)) found)))
  (^:private ^void refuseSelf [_ ^String message]
    (when (== id (Subprocesses/ownId)) (throw (IllegalStateException. message))))
  (^:private ^boolean stop [this ^boolean forced]
    (.refuseSelf this "destroy of current process not allowed")
    (and (.isAlive this) (Subprocesses/stop id forced)))

  (pid [_] id)
  (isAlive [this] (some? (.entry this)))
  (parent [this] (Optional/ofNullable (Handle/of (some-> (.entry this) :parent table/entry))))
  (children [this] (Handle/streamOf (when (.isAlive this) (filter #(= id (:parent %)) (table/entries)))))
  (descendants [this] (Handle/streamOf (when (.isAlive this) (generations id))))
  (info [this]
    (if-let [{:keys [used]} (.entry this)]
      (let [words (table/command-line id)]
        (Info. (or (table/executable id) (first words)) words (table/start-instant start) (table/duration used)
               (table/owner id)))
      (Info. nil nil nil nil nil)))
  (onExit [this]
    (.refuseSelf this "onExit for current process not allowed")
    (completed-after #(loop [pause 1]
                        (when (.isAlive this)
                          (Thread/sleep pause)
                          (recur (min (* 2 pause) longest-pause))))
                     this))
  (supportsNormalTermination [_] true)
  (destroy [this] (.stop this false))
  (destroyForcibly [this] (.stop this true))

  (^int compareTo [_ ^ProcessHandle other] (Long/compare id (.pid other)))
  (equals [_ other]
    (and (instance? Handle other)
         (== id (.-id ^Handle other))
         (let [other-start (.-start ^Handle other)] (or (nil? start) (nil? other-start) (= start other-start)))))
  (hashCode [_] (Long/hashCode id))
  (toString [_] (str id)))

(extend-class ProcessHandle
  (^:static ^ProcessHandle current []
    (let [id (Subprocesses/ownId)] (Handle. id (:start (table/entry id)))))
  (^:static ^Optional of [^long id] (Optional/ofNullable (Handle/of (table/entry id))))
  (^:static ^Stream allProcesses [] (Handle/streamOf (table/entries))))
