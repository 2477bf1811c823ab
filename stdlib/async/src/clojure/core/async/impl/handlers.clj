(ns clojure.core.async.impl.handlers
  "Channel operations in terms of the protocols, for ports of the program's own. Channels have a shorter way."
  (:require [clojure.core.async.impl.protocols :as impl]
            [clojure.core.async.impl.version :as version])
  (:import (java.util.concurrent.atomic AtomicLong)
           (java.util.concurrent.locks Lock ReentrantLock)))

(deftype Box [value]
  clojure.lang.IDeref
  (deref [_] value))

(deftype SoleHandler [callback may-wait?]
  Lock
  (lock [_])
  (unlock [_])
  impl/Handler
  (active? [_] true)
  (blockable? [_] may-wait?)
  (lock-id [_] 0)
  (commit [_] callback))

;; The alternatives of one choice differ only in their callback.
(deftype AlternativeHandler [^Lock mutex id open? callback]
  Lock
  (lock [_] (.lock mutex))
  (unlock [_] (.unlock mutex))
  impl/Handler
  (active? [_] @open?)
  (blockable? [_] true)
  (lock-id [_] id)
  (commit [_] (vreset! open? false) callback))

(def ^:private ^AtomicLong choice-count (AtomicLong.))

(defn check-nil-in-alts
  "Called for a put of nil among the operations of an alts!."
  []
  (when @version/checks-alts-for-nil?
    (throw (AssertionError. "Assert failed: can't put nil on channel\n(some? (port 1))"))))

(defn choose
  "Does one of the operations, as alts! does. Returns a box of [result port], or nil if callback will get that."
  [callback operations options]
  (assert (pos? (count operations)) "alts must have at least one channel operation")
  (when (some #(and (vector? %) (nil? (nth % 1))) operations)
    (check-nil-in-alts))
  (let [mutex (ReentrantLock.)
        id (.incrementAndGet choice-count)
        open? (volatile! true)
        attempt (fn [operation]
                  (let [port (if (vector? operation) (nth operation 0) operation)
                        handler (AlternativeHandler. mutex id open? (with-meta #(callback [% port]) (meta callback)))]
                    (when-let [result (if (vector? operation)
                                        (impl/put! port (nth operation 1) handler)
                                        (impl/take! port handler))]
                      (Box. [@result port]))))]
    (or (some attempt (if (:priority options) operations (shuffle (vec operations))))
        (when (contains? options :default)
          (.lock mutex)
          (let [was-open? @open?]
            (vreset! open? false)
            (.unlock mutex)
            (when was-open? (Box. [(:default options) :default])))))))
