(ns java.lang.invoke.cells
  "Atomic changes of an instance's field, for VarHandle and the field updaters."
  (:import (java.lang.reflect Field Modifier)
           (kiln.lang Fields)))

(defn field-index
  "Compiled code relies on the class of a field, so the caller must store only values of the field's type."
  ^long [^Field field]
  (let [index (Fields/indexOf (.getDeclaringClass field) (.getName field))]
    (if (or (neg? index) (Modifier/isStatic (.getModifiers field)))
      (throw (IllegalArgumentException. (str "Kiln cannot change " field " atomically")))
      index)))

(defn same?
  "As Java's atomics compare: primitives by their bits, and objects by identity."
  [primitive? a b]
  (if primitive? (.equals ^Object a b) (identical? a b)))

(defn change!
  "Gives the field the value (f old), and returns the old one. It may call `f` more than once."
  [target ^long index f]
  (let [old (Fields/load target index)]
    (if (Fields/replace target index old (f old)) old (recur target index f))))
