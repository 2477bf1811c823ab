(ns java.util.concurrent.atomic.field-updaters
  "The classes that change a field atomically."
  (:require [java.lang.invoke.cells :as cells]
            [kiln.class :refer [defclass]])
  (:import (java.lang.reflect Field Modifier)
           (java.util.function BinaryOperator IntBinaryOperator IntUnaryOperator LongBinaryOperator LongUnaryOperator
                               UnaryOperator)
           (kiln.lang Fields)))

(defn- index-of ^long [^Class owner field-name ^Class type]
  (let [^Field field (try (.getDeclaredField owner field-name)
                          (catch NoSuchFieldException missing (throw (RuntimeException. missing))))
        problem (str "Must be " (.getName type) " type")]
    (cond (not= type (.getType field))
          (throw (if (.isPrimitive type) (IllegalArgumentException. problem) (ClassCastException. problem)))

          (not (Modifier/isVolatile (.getModifiers field))) (throw (IllegalArgumentException. "Must be volatile type"))
          :else (cells/field-index field))))

(defn- target-of [^Class owner target]
  (if (instance? owner target) target (throw (ClassCastException. (str target " is no " (.getName owner))))))

(defmacro ^:private defupdater
  "`box` makes what the field holds of a value, and may name `type`. The members may call `change`."
  [class-name tag box [unary binary apply-method] & members]
  (let [typed #(with-meta % {:tag tag})
        primitive? (not= 'Object tag)
        f (fn [interface] (with-meta 'f {:tag interface}))]
    `(defclass ~class-name ~'[^Class owner ^long index ^Class type]
       ~'(^:private new [_ ^Class owner ^long index ^Class type])
       (~'^:private change [_# target# f#]
        (cells/change! (target-of ~'owner target#) ~'index (fn [old#] (~box (f# old#)))))
       (~(typed 'get) [_# target#] (Fields/load (target-of ~'owner target#) ~'index))
       (~(typed 'getAndSet) [this# target# ~(typed 'x)] (.change this# target# (constantly ~'x)))
       (~'^void set [this# target# ~(typed 'x)] (.getAndSet this# target# ~'x))
       (~'^void lazySet [this# target# ~(typed 'x)] (.getAndSet this# target# ~'x))
       (~'^boolean compareAndSet [this# target# ~(typed 'expected) ~(typed 'x)]
        (let [expected?# #(cells/same? ~primitive? % ~(if primitive? (list box 'expected) 'expected))]
          (expected?# (.change this# target# #(if (expected?# %) ~'x %)))))
       (~'^boolean weakCompareAndSet [this# target# ~(typed 'expected) ~(typed 'x)]
        (.compareAndSet this# target# ~'expected ~'x))
       (~(typed 'getAndUpdate) [this# target# ~(f unary)] (.change this# target# #(. ~'f ~apply-method %)))
       (~(typed 'getAndAccumulate) [this# target# ~(typed 'x) ~(f binary)]
        (.change this# target# #(. ~'f ~apply-method % ~'x)))
       (~'^:private changed [this# target# f#]
        (let [latest# (volatile! nil)]
          (.change this# target# #(vreset! latest# (f# %)))
          @latest#))
       (~(typed 'updateAndGet) [this# target# ~(f unary)] (.changed this# target# #(. ~'f ~apply-method %)))
       (~(typed 'accumulateAndGet) [this# target# ~(typed 'x) ~(f binary)]
        (.changed this# target# #(. ~'f ~apply-method % ~'x)))
       ~@(when primitive?
           (let [adding (fn [amount] `#(~(symbol (str "unchecked-" tag)) (unchecked-add (long %) (long ~amount))))]
             (for [[method parameters amount call] '[[getAndAdd [x] x change] [addAndGet [x] x changed]
                                                     [getAndIncrement [] 1 change] [incrementAndGet [] 1 changed]
                                                     [getAndDecrement [] -1 change] [decrementAndGet [] -1 changed]]]
               `(~(typed method) [~'this ~'target ~@(map typed parameters)]
                 (. ~'this ~call ~'target ~(adding amount))))))
       ~@members)))

(defn- as-integer [x] (Integer/valueOf (int x)))

(defupdater java.util.concurrent.atomic.AtomicIntegerFieldUpdater int as-integer
  [IntUnaryOperator IntBinaryOperator applyAsInt]
  (^:static ^AtomicIntegerFieldUpdater newUpdater [^Class owner ^String field]
    (AtomicIntegerFieldUpdater. owner (index-of owner field Integer/TYPE) Integer/TYPE)))

(defupdater java.util.concurrent.atomic.AtomicLongFieldUpdater long long
  [LongUnaryOperator LongBinaryOperator applyAsLong]
  (^:static ^AtomicLongFieldUpdater newUpdater [^Class owner ^String field]
    (AtomicLongFieldUpdater. owner (index-of owner field Long/TYPE) Long/TYPE)))

(defupdater java.util.concurrent.atomic.AtomicReferenceFieldUpdater Object #(.cast type %)
  [UnaryOperator BinaryOperator apply]
  (^:static ^AtomicReferenceFieldUpdater newUpdater [^Class owner ^Class type ^String field]
    (AtomicReferenceFieldUpdater. owner (index-of owner field type) type)))
