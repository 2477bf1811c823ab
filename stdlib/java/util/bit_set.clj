(ns java.util.bit-set
  (:require [java.util.stream.cursor :as cursor]
            [java.util.stream.streams :as streams]
            [kiln.class :refer [defclass extend-class]])
  (:import (java.io Serializable)
           (java.nio ByteBuffer)
           (java.util Arrays)
           (java.util.stream IntStream)))

(defn- bad-index [label index] (IndexOutOfBoundsException. (str label " < 0: " index)))

(defmacro ^:private check-index [label index] `(when (neg? ~index) (throw (bad-index ~label ~index))))

(defn- check-range [^long from ^long to]
  (check-index "fromIndex" from)
  (check-index "toIndex" to)
  (when (> from to) (throw (IndexOutOfBoundsException. (str "fromIndex: " from " > toIndex: " to)))))

(defmacro ^:private word-of [index] `(bit-shift-right ~index 6))

(defmacro ^:private word-at [words position]
  `(let [^longs words# ~words, position# ~position] (if (< position# (alength words#)) (aget words# position#) 0)))

(defmacro ^:private change-bit [index operation]
  `(let [index# (long ~index), position# (word-of index#)]
     (check-index "bitIndex" index#)
     (when (>= position# (alength ~'words)) (.reserve ~'this (inc position#)))
     (let [^longs words# ~'words]
       (aset words# position# (~operation (aget words# position#) (bit-shift-left 1 index#))))))

(defmacro ^:private change-range [from to operation]
  `(when (< ~from ~to)
     (let [first# (word-of ~from), last# (word-of (dec ~to)), ^longs words# (.reserve ~'this (inc last#))]
       (loop [position# first#]
         (when (<= position# last#)
           (aset words# position#
                 (~operation (aget words# position#)
                             (bit-and (if (== position# first#) (bit-shift-left -1 ~from) -1)
                                      (if (== position# last#) (unsigned-bit-shift-right -1 (- ~to)) -1))))
           (recur (inc position#)))))))

(defmacro ^:private combine [other word-count operation]
  `(let [count# ~word-count, others# (.-words ~other), ^longs words# (.reserve ~'this count#)]
     (dotimes [position# count#]
       (aset words# position# (~operation (aget words# position#) (word-at others# position#))))))

;; In these two, `flip` is 0 to seek a set bit and -1 to seek a clear one.
(defn- next-bit ^long [^longs words ^long from ^long flip]
  (check-index "fromIndex" from)
  (loop [position (word-of from), mask (bit-shift-left -1 from)]
    (let [word (bit-and mask (bit-xor flip (word-at words position)))]
      (cond (not (zero? word)) (+ (* 64 position) (Long/numberOfTrailingZeros word))
            (>= position (alength words)) -1
            :else (recur (inc position) -1)))))

(defn- previous-bit ^long [^longs words ^long from ^long flip]
  (when (< from -1) (throw (IndexOutOfBoundsException. (str "fromIndex < -1: " from))))
  (loop [position (word-of from), mask (unsigned-bit-shift-right -1 (- (inc from)))]
    (if (neg? position)
      -1
      (let [word (bit-and mask (bit-xor flip (word-at words position)))]
        (if (zero? word) (recur (dec position) -1) (- (+ (* 64 position) 63) (Long/numberOfLeadingZeros word)))))))

(defclass java.util.BitSet [^:unsynchronized-mutable ^longs words ^:unsynchronized-mutable ^boolean sized-by-user]
  Cloneable Serializable
  (new [_] (set! words (long-array 1)))
  (new [_ ^int size]
    (when (neg? size) (throw (NegativeArraySizeException. (str "nbits < 0: " size))))
    (set! words (long-array (inc (word-of (dec size)))))
    (set! sized-by-user true))
  (^:private new [_ ^longs words ^boolean sized-by-user])
  (^:static ^BitSet valueOf [^longs words] (BitSet. (.toLongArray (BitSet. words false)) false))
  (^:static ^BitSet valueOf [^bytes octets]
    (let [words (long-array (quot (+ 7 (alength octets)) 8))]
      (dotimes [i (alength octets)]
        (aset words (quot i 8)
              (bit-or (aget words (quot i 8)) (bit-shift-left (bit-and (aget octets i) 0xFF) (* 8 i)))))
      (BitSet/valueOf words)))
  (^:static ^BitSet valueOf [^ByteBuffer buffer]
    (let [octets (byte-array (.remaining buffer))]
      (.get (.duplicate buffer) octets)
      (BitSet/valueOf octets)))

  (^:private ^longs reserve [_ ^long word-count]
    (when (> word-count (alength words))
      (set! words (Arrays/copyOf words (int (max word-count (* 2 (alength words))))))
      (set! sized-by-user false))
    words)
  (^:private ^long wordsInUse [this] (quot (+ (.length this) 63) 64))

  (^boolean get [_ ^int index]
    (check-index "bitIndex" index)
    (not (zero? (bit-and (word-at words (word-of index)) (bit-shift-left 1 index)))))
  (^BitSet get [this ^int from ^int to]
    (check-range from to)
    (let [part (BitSet. (int (max 0 (- (min to (.length this)) from))))]
      (loop [index (next-bit words from 0)]
        (when (< -1 index to)
          (.set part (- index from))
          (recur (next-bit words (inc index) 0))))
      part))
  (^void set [this ^int index] (change-bit index bit-or))
  (^void set [this ^int index ^boolean value] (if value (.set this index) (.clear this index)))
  (^void set [this ^int from ^int to] (check-range from to) (change-range from to bit-or))
  (^void set [this ^int from ^int to ^boolean value] (if value (.set this from to) (.clear this from to)))
  (^void flip [this ^int index] (change-bit index bit-xor))
  (^void flip [this ^int from ^int to] (check-range from to) (change-range from to bit-xor))
  (^void clear [_] (Arrays/fill words 0))
  (^void clear [this ^int index] (when (.get this index) (change-bit index bit-and-not)))
  (^void clear [this ^int from ^int to]
    (check-range from to)
    (let [end (min to (* 64 (alength words)))] (change-range from end bit-and-not)))

  (^void and [this ^BitSet other] (combine other (alength words) bit-and))
  (^void andNot [this ^BitSet other] (combine other (alength words) bit-and-not))
  (^void or [this ^BitSet other] (combine other (.wordsInUse other) bit-or))
  (^void xor [this ^BitSet other] (combine other (.wordsInUse other) bit-xor))
  (^boolean intersects [_ ^BitSet other]
    (areduce words i found false (or found (not (zero? (bit-and (aget words i) (word-at (.-words other) i)))))))

  (^int nextSetBit [_ ^int from] (next-bit words from 0))
  (^int nextClearBit [_ ^int from] (next-bit words from -1))
  (^int previousSetBit [this ^int from] (previous-bit words (min from (* 64 (alength words))) 0))
  (^int previousClearBit [_ ^int from] (previous-bit words from -1))
  (^int length [this] (unchecked-int (inc (.previousSetBit this Integer/MAX_VALUE))))
  (^int size [_] (unchecked-int (* 64 (alength words))))
  (^boolean isEmpty [_] (neg? (next-bit words 0 0)))
  (^int cardinality [_] (areduce words i total 0 (+ total (Long/bitCount (aget words i)))))

  (^longs toLongArray [this] (Arrays/copyOf words (int (.wordsInUse this))))
  (^bytes toByteArray [this]
    (let [octets (byte-array (quot (+ 7 (.length this)) 8))]
      (dotimes [i (alength octets)] (aset octets i (unchecked-byte (bit-shift-right (aget words (quot i 8)) (* 8 i)))))
      octets))
  (clone [this]
    (when-not sized-by-user (set! words (.toLongArray this)))
    (BitSet. (aclone words) sized-by-user))
  (equals [this other] (and (instance? BitSet other) (Arrays/equals (.toLongArray this) (.toLongArray ^BitSet other))))
  (hashCode [_] (Long/hashCode (areduce words i code 1234 (bit-xor code (unchecked-multiply (aget words i) (inc i))))))
  (toString [_]
    (let [indices (take-while #(>= % 0) (iterate #(next-bit words (inc %) 0) (next-bit words 0 0)))]
      (str "{" (String/join ", " ^Iterable (map str indices)) "}"))))

;; Apart from the class, so that only a call of it links the streams.
(extend-class BitSet
  (^IntStream stream [this]
    (let [from (volatile! 0)]
      (streams/int-stream-of (cursor/of-calls #(let [index (next-bit (.-words this) @from 0)]
                                                 (when-not (neg? index) (vreset! from (inc index)) index)))))))
