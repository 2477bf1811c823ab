(ns java.util.concurrent.atomic.other-classes
  "The adders, the accumulators, and the references that come with a stamp or a mark."
  (:require [java.util.concurrent.atomic.field-updaters]
            [java.util.function.templates :refer [for-kinds]]
            [kiln.class :refer [defclass]])
  (:import (java.util.concurrent.atomic AtomicLong)
           (java.util.function DoubleBinaryOperator LongBinaryOperator)))

(defn- long-bits ^long [^long x] x)
(defn- bits-long ^long [^long bits] bits)
(defn- double-bits ^long [^double x] (Double/doubleToRawLongBits x))
(defn- bits-double ^double [^long bits] (Double/longBitsToDouble bits))

(defmacro ^:private defnumber
  "Defines a Number whose value is what the method `value` gives."
  [class-name fields value & members]
  `(defclass ~class-name ~fields :extends Number
     ~@(for [[method convert] '{intValue unchecked-int, longValue unchecked-long, floatValue unchecked-float,
                                doubleValue double, toString str}]
         `(~method [this#] (~convert (. this# ~value))))
     ~@members))

(for-kinds [Long Double]
  (defnumber java.util.concurrent.atomic.XxxAccumulator [^XxxBinaryOperator f ^xxx initial ^AtomicLong cell] get
    (new [_ ^XxxBinaryOperator f ^xxx initial] (set! cell (AtomicLong. (xxx-bits initial))))
    (^void accumulate [_ ^xxx x]
      (while (let [old (.get cell)] (not (.compareAndSet cell old (xxx-bits (.applyAsXxx f (bits-xxx old) x)))))))
    (^xxx get [_] (bits-xxx (.get cell)))
    (^xxx getThenReset [_] (bits-xxx (.getAndSet cell (xxx-bits initial))))
    (^void reset [this] (.getThenReset this))))

(defnumber java.util.concurrent.atomic.LongAdder [^AtomicLong cell] sum
  (new [_] (set! cell (AtomicLong.)))
  (^void add [_ ^long x] (.addAndGet cell x))
  (^void increment [this] (.add this 1))
  (^void decrement [this] (.add this -1))
  (^long sum [_] (.get cell))
  (^long sumThenReset [_] (.getAndSet cell 0))
  (^void reset [_] (.set cell 0)))

(defnumber java.util.concurrent.atomic.DoubleAdder [^DoubleAccumulator total] sum
  (new [_] (set! total (DoubleAccumulator. (reify DoubleBinaryOperator (applyAsDouble [_ a b] (+ a b))) 0.0)))
  (^void add [_ ^double x] (.accumulate total x))
  (^double sum [_] (.get total))
  (^double sumThenReset [_] (.getThenReset total))
  (^void reset [_] (.reset total)))

(defmacro ^:private deftagged
  "Defines a reference with a tag of the primitive type `kind`, and names the methods that read and replace the tag."
  [class-name kind getter replacer]
  (let [typed #(vary-meta % assoc :tag kind)
        [tag old-tag new-tag] (map typed '[tag old-tag new-tag])
        mutable #(vary-meta % assoc :volatile-mutable true)
        holder (with-meta 'holder {:tag (symbol (str kind "s"))})]
    `(defclass ~class-name ~(mapv mutable ['reference tag])
       (~'getReference [_#] ~'reference)
       (~(typed getter) [_#] ~'tag)
       (~'get [this# ~holder] (locking this# (aset ~'holder 0 ~'tag) ~'reference))
       (~'^void set [this# value# ~new-tag] (locking this# (set! ~'reference value#) (set! ~'tag ~'new-tag)))
       (~'^boolean compareAndSet [this# old# value# ~old-tag ~new-tag]
        (locking this# (and (identical? old# ~'reference) (= ~'old-tag ~'tag) (do (.set this# value# ~'new-tag) true))))
       (~'^boolean weakCompareAndSet [this# old# value# ~old-tag ~new-tag]
        (.compareAndSet this# old# value# ~'old-tag ~'new-tag))
       (~(with-meta replacer {:tag 'boolean}) [this# old# ~new-tag]
        (locking this# (.compareAndSet this# old# old# ~'tag ~'new-tag))))))

(deftagged java.util.concurrent.atomic.AtomicStampedReference int getStamp attemptStamp)
(deftagged java.util.concurrent.atomic.AtomicMarkableReference boolean isMarked attemptMark)
