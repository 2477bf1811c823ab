(ns java.lang.invoke.var-handle
  "Every mode of access is as strong as the volatile one. A class file's calls pass their arguments in an array."
  (:require [java.lang.invoke.cells :as cells]
            [java.lang.reflect.proxy :refer [boxed-as]]
            [kiln.class :refer [defclass]])
  (:import (java.lang.reflect Array Field Modifier)
           (java.nio ByteBuffer ByteOrder)
           (java.util Collections List)
           (kiln.lang Fields)))

(defn- wrapped [type ^long number]
  (condp identical? type
    Integer/TYPE (Integer/valueOf (unchecked-int number))
    Short/TYPE (Short/valueOf (unchecked-short number))
    Byte/TYPE (Byte/valueOf (unchecked-byte number))
    Character/TYPE (unchecked-char number)
    Long/TYPE number
    (throw (UnsupportedOperationException.))))

(defn- sum [type a b]
  (if (float? a) (boxed-as type (+ a b)) (wrapped type (unchecked-add (long a) (long b)))))

(defn- bitwise [f]
  (fn [type a b] (if (boolean? a) (== 1 (f (if a 1 0) (if b 1 0))) (wrapped type (f (long a) (long b))))))

(defmacro ^:private with-modes
  "Adds a method for each of the names that a stem and its endings make. Each calls a private method."
  [class-form & modes]
  (concat class-form
          (for [[tag stem endings call] (partition 4 modes), ending endings]
            (list (with-meta (symbol (str stem ending)) {:tag tag}) ['this (with-meta 'given {:tag 'objects})] call))))

;; `fetch` takes the arguments, which begin with the coordinates, and `change` takes those and a function of the value.
(with-modes
  (defclass ^:final java.lang.invoke.VarHandle [^Class type ^List coordinates fetch change]
    (^:private new [_ ^Class type ^List coordinates fetch change])
    (^Class varType [_] type)
    (^List coordinateTypes [_] (Collections/unmodifiableList coordinates))
    (^:static ^void fullFence [] (Fields/fence))
    (^:static ^void acquireFence [] (Fields/fence))
    (^:static ^void releaseFence [] (Fields/fence))
    (^:static ^void loadLoadFence [] (Fields/fence))
    (^:static ^void storeStoreFence [] (Fields/fence))

    (^:private operand [_ ^objects given ^long position]
      (let [value (aget given (+ (.size coordinates) position))]
        (if (.isPrimitive type) (boxed-as type (java.util.Objects/requireNonNull value)) (.cast type value))))
    (^:private combine [this ^objects given f] (let [x (.operand this given 0)] (change given #(f type % x))))
    (^:private exchange [this ^objects given]
      (let [expected (.operand this given 0), value (.operand this given 1)]
        (change given #(if (cells/same? (.isPrimitive type) % expected) value %))))
    (^:private ^boolean attempt [this ^objects given]
      (cells/same? (.isPrimitive type) (.exchange this given) (.operand this given 0))))
  Object "get" ["" "Volatile" "Acquire" "Opaque"] (fetch given)
  void "set" ["" "Volatile" "Release" "Opaque"] (.combine this given (fn [_ _ x] x))
  boolean "compareAndSet" [""] (.attempt this given)
  boolean "weakCompareAndSet" ["" "Plain" "Acquire" "Release"] (.attempt this given)
  Object "compareAndExchange" ["" "Acquire" "Release"] (.exchange this given)
  Object "getAndSet" ["" "Acquire" "Release"] (.combine this given (fn [_ _ x] x))
  Object "getAndAdd" ["" "Acquire" "Release"] (.combine this given sum)
  Object "getAndBitwiseOr" ["" "Acquire" "Release"] (.combine this given (bitwise bit-or))
  Object "getAndBitwiseAnd" ["" "Acquire" "Release"] (.combine this given (bitwise bit-and))
  Object "getAndBitwiseXor" ["" "Acquire" "Release"] (.combine this given (bitwise bit-xor)))

(defn of-field [^Field field]
  (let [owner (.getDeclaringClass field), index (cells/field-index field), target #(.cast owner (aget ^objects % 0))]
    (VarHandle. (.getType field) [owner] #(Fields/load (target %) index)
                (if (Modifier/isFinal (.getModifiers field))
                  (fn [_ _] (throw (UnsupportedOperationException.)))
                  #(cells/change! (target %1) index %2)))))

(defn of-places
  "A handle whose coordinates are an array and an index. The accesses of all such take turns."
  [type array-type fetch store]
  (let [at (fn [f ^objects given] (f (.cast ^Class array-type (aget given 0)) (int (aget given 1))))]
    (VarHandle. type [array-type Integer/TYPE]
                #(locking VarHandle (at fetch %))
                (fn [given f]
                  (locking VarHandle (at #(let [old (fetch %1 %2)] (store %1 %2 (f old)) old) given))))))

(defn of-elements [^Class array-type]
  (when-not (.isArray array-type) (throw (IllegalArgumentException. (str "not an array class: " array-type))))
  (of-places (.getComponentType array-type) array-type #(Array/get %1 %2) #(Array/set %1 %2 %3)))

(defn of-bytes [^Class view ^ByteOrder order]
  (let [type (or (.getComponentType view) (throw (IllegalArgumentException. (str "not an array class: " view))))
        buffer (fn ^ByteBuffer [^bytes content] (.order (ByteBuffer/wrap content) order))
        [fetch store] (condp identical? type
                        Short/TYPE [ByteBuffer/.getShort #(.putShort ^ByteBuffer %1 (int %2) (short %3))]
                        Character/TYPE [ByteBuffer/.getChar #(.putChar ^ByteBuffer %1 (int %2) (char %3))]
                        Integer/TYPE [ByteBuffer/.getInt #(.putInt ^ByteBuffer %1 (int %2) (int %3))]
                        Long/TYPE [ByteBuffer/.getLong #(.putLong ^ByteBuffer %1 (int %2) (long %3))]
                        Float/TYPE [ByteBuffer/.getFloat #(.putFloat ^ByteBuffer %1 (int %2) (unchecked-float %3))]
                        Double/TYPE [ByteBuffer/.getDouble #(.putDouble ^ByteBuffer %1 (int %2) (double %3))]
                        (throw (UnsupportedOperationException.)))]
    (of-places type byte/1 #(boxed-as type (fetch (buffer %1) %2)) #(store (buffer %1) %2 %3))))
