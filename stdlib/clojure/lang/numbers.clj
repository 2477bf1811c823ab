(ns clojure.lang.numbers
  "The members of Numbers that the JVM's inline functions expand to, and that core has no need of."
  (:require [kiln.class :refer [extend-class]]))

(defmacro ^:private with-array-members
  "Adds members such as int_array and ints, for each primitive type, to an extend-class."
  [form]
  (concat form
          (for [type '[long int short byte char double float boolean]
                :let [array (symbol (str type "s"))
                      make (symbol "clojure.core" (str type "-array"))
                      static #(with-meta (symbol %) {:tag array, :static true})]
                member [`(~(static (str type "_array")) [size-or-items#] (~make size-or-items#))
                        `(~(static (str type "_array")) [~(with-meta 'size {:tag 'int}) start#] (~make ~'size start#))
                        `(~(static array) [items#] items#)]]
            member)))

(with-array-members
  (extend-class clojure.lang.Numbers
    (^:static ^long clearBit [x n] (bit-clear x n))
    (^:static ^long setBit [x n] (bit-set x n))
    (^:static ^long flipBit [x n] (bit-flip x n))
    (^:static ^boolean testBit [x n] (bit-test x n))
    (^:static ^int shiftLeftInt [^int x ^int n] (unchecked-int (bit-shift-left x (bit-and n 31))))
    (^:static ^int shiftRightInt [^int x ^int n] (bit-shift-right x (bit-and n 31)))
    (^:static ^int unsignedShiftRightInt [^int x ^int n]
      (unchecked-int (bit-shift-right (bit-and x 0xFFFFFFFF) (bit-and n 31))))

    (^:static ^Number minusP [x] (-' x))
    (^:static ^Number unchecked_minus [x] (unchecked-negate x))
    (^:static ^long unchecked_minus [^long x] (unchecked-negate x))
    (^:static ^double unchecked_minus [^double x] (- x))
    (^:static ^int unchecked_int_add [^int x ^int y] (unchecked-add-int x y))
    (^:static ^int unchecked_int_subtract [^int x ^int y] (unchecked-subtract-int x y))
    (^:static ^int unchecked_int_multiply [^int x ^int y] (unchecked-multiply-int x y))
    (^:static ^int unchecked_int_divide [^int x ^int y] (unchecked-divide-int x y))
    (^:static ^int unchecked_int_remainder [^int x ^int y] (unchecked-remainder-int x y))
    (^:static ^int unchecked_int_inc [^int x] (unchecked-inc-int x))
    (^:static ^int unchecked_int_dec [^int x] (unchecked-dec-int x))
    (^:static ^int unchecked_int_negate [^int x] (unchecked-negate-int x))))
