(ns java.util.logging.level
  (:require [kiln.class :refer [defclass]])
  (:import (clojure.lang Atom)
           (java.util Objects)))

(defclass java.util.logging.Level [^String label ^int value]
  java.io.Serializable
  ;; Every level that has been made, so that `parse` finds a program's own.
  (def ^:private ^Atom known (atom []))
  (new [this ^String label ^int value]
    (Objects/requireNonNull label)
    (swap! Level/known conj this))
  (def ^Level OFF (Level. "OFF" Integer/MAX_VALUE))
  (def ^Level SEVERE (Level. "SEVERE" 1000))
  (def ^Level WARNING (Level. "WARNING" 900))
  (def ^Level INFO (Level. "INFO" 800))
  (def ^Level CONFIG (Level. "CONFIG" 700))
  (def ^Level FINE (Level. "FINE" 500))
  (def ^Level FINER (Level. "FINER" 400))
  (def ^Level FINEST (Level. "FINEST" 300))
  (def ^Level ALL (Level. "ALL" Integer/MIN_VALUE))
  (^:static ^Level parse [^String text]
    (let [standard [Level/OFF Level/SEVERE Level/WARNING Level/INFO Level/CONFIG Level/FINE Level/FINER Level/FINEST Level/ALL]
          number (parse-long (Objects/requireNonNull text))]
      (or (some #(when (or (= text (.getName ^Level %)) (= number (long (.intValue ^Level %)))) %)
                (concat standard @Level/known))
          (when number (Level. text (int number)))
          (throw (IllegalArgumentException. (str "Bad level \"" text "\""))))))
  (^String getName [_] label)
  (^String getLocalizedName [_] label)
  (^String getResourceBundleName [_] nil)
  (^:final ^int intValue [_] value)
  (equals [_ other] (and (instance? Level other) (== value (.intValue ^Level other))))
  (hashCode [_] value)
  (toString [_] label))

(defn reaches?
  "Whether a message of this level passes the threshold."
  [^Level level ^Level threshold]
  (let [least (long (.intValue threshold))]
    (and (>= (long (.intValue level)) least) (not (== least Integer/MAX_VALUE)))))
