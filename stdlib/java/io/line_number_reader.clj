(ns java.io.line-number-reader
  "A BufferedReader that counts lines."
  (:require [kiln.class :refer [defclass]])
  (:import (java.io BufferedReader Reader)))

(def ^:private ^:const line-feed 10)
(def ^:private ^:const carriage-return 13)

;; `previous` is the last character that was read, and a line feed at the start of a line.
(defclass java.io.LineNumberReader [^:unsynchronized-mutable ^int line
                                    ^:unsynchronized-mutable ^long previous
                                    ^:unsynchronized-mutable ^int marked-line
                                    ^:unsynchronized-mutable ^long marked-previous] :extends BufferedReader
  (new [_ ^Reader in] (this/new in 8192))
  (new [_ ^Reader in ^int size] (super/new in size) (set! previous line-feed))

  (^int getLineNumber [_] line)
  (^void setLineNumber [_ ^int number] (set! line number))
  ;; The end of the text, -1, also ends a line that has begun.
  (^:private ^void note [_ ^long unit]
    (when (cond (== unit carriage-return) true
                (== unit line-feed) (not (== previous carriage-return))
                :else (and (neg? unit) (not (or (== previous line-feed) (== previous carriage-return)))))
      (set! line (unchecked-inc-int line)))
    (set! previous (if (neg? unit) line-feed unit)))

  (^int read [this]
    (locking this
      (let [second-half? (== previous carriage-return), unit (super/.read this)]
        (.note this unit)
        (cond (and second-half? (== unit line-feed)) (.read this)
              (== unit carriage-return) line-feed
              :else unit))))
  (^int read [this ^chars array ^int offset ^int length]
    (locking this
      (let [n (super/.read this array offset length)]
        (when (neg? n) (.note this -1))
        (dotimes [i n] (.note this (long (aget array (+ offset i)))))
        n)))
  (^:private ^String restOfLine [this]
    (when-let [text (super/.readLine this)]
      (set! line (unchecked-inc-int line))
      (set! previous line-feed)
      text))
  (^String readLine [this]
    (locking this
      (if (== previous carriage-return)
        (let [unit (.read this)]
          (cond (neg? unit) nil
                (== unit line-feed) ""
                :else (str (char unit) (or (.restOfLine this) (.note this -1)))))
        (.restOfLine this))))
  (^long skip [this ^long wanted]
    (when (neg? wanted) (throw (IllegalArgumentException. "skip() value is negative")))
    (let [scrap (char-array (min wanted 4096))]
      (loop [skipped 0]
        (let [n (if (< skipped wanted) (.read this scrap 0 (int (min (- wanted skipped) (alength scrap)))) -1)]
          (if (neg? n) skipped (recur (+ skipped n)))))))

  (^void mark [this ^int limit]
    (locking this
      (super/.mark this (if (and (== previous carriage-return) (< -1 limit Integer/MAX_VALUE)) (int (inc limit)) limit))
      (set! marked-line line)
      (set! marked-previous previous)))
  (^void reset [this]
    (locking this
      (super/.reset this)
      (set! line marked-line)
      (set! previous marked-previous))))
