(ns java.lang.float
  "The members of Float that are not in C++: hexadecimal text, and the floats of 16 bits."
  (:require [kiln.class :refer [extend-class]]))

(def ^:private ^:const half-infinity 0x7C00)

(extend-class Float
  (def ^int PRECISION 24)
  (^:static ^String toHexString [^float x]
    (if (< 0.0 (Math/abs x) Float/MIN_NORMAL)
      ;; A subnormal double has the same digits.
      (.replace (Double/toHexString (Math/scalb (double x) (int (- -1022 -126)))) "p-1022" "p-126")
      (Double/toHexString (double x))))
  (^:static ^float float16ToFloat [^short bits]
    (let [exponent (bit-and (bit-shift-right bits 10) 0x1F), fraction (bit-and bits 0x3FF)
          size (double (cond (== exponent 0x1F) (if (zero? fraction) ##Inf ##NaN)
                             (zero? exponent) (Math/scalb (double fraction) (int -24))
                             :else (Math/scalb (double (+ 0x400 fraction)) (int (- exponent 25)))))]
      (unchecked-float (if (neg? bits) (* -1.0 size) size))))
  (^:static ^short floatToFloat16 [^float x]
    (let [size (Math/abs (double x)), exponent (max -14 (Math/getExponent size))
          bits (cond (Double/isNaN size) 0x7E00
                     (> exponent 15) half-infinity
                     ;; A fraction that rounds up carries into the exponent.
                     :else (+ (bit-shift-left (+ exponent 14) 10)
                              (long (Math/rint (Math/scalb size (int (- 10 exponent)))))))]
      (unchecked-short (if (neg? (Float/floatToRawIntBits x)) (bit-or 0x8000 bits) bits)))))
