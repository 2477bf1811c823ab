(ns java.math.big-integer
  (:require [kiln.class :refer [extend-class]])
  (:import (java.util Arrays Random)))

(defn- part ^bytes [^bytes all ^long offset ^long length]
  (when-not (<= 0 offset (+ offset length) (alength all))
    (throw (IndexOutOfBoundsException.
            (str "Range [" offset ", " offset " + " length ") out of bounds for length " (alength all)))))
  (Arrays/copyOfRange all offset (+ offset length)))

(defn- random-prime [^long bits ^long certainty ^Random random]
  (when (< bits 2) (throw (ArithmeticException. "bitLength < 2")))
  (loop []
    (let [drawn (.setBit (BigInteger. bits random) (dec bits))
          candidate (if (> bits 2) (.setBit drawn 0) drawn)]
      (if (.isProbablePrime candidate certainty) candidate (recur)))))

(extend-class BigInteger
  (new [^bytes value ^int offset ^int length]
    (if (and (zero? length) (pos? (alength value)) (part value offset 0))
      BigInteger/ZERO
      (BigInteger. (part value offset length))))
  (new [^int sign ^bytes magnitude ^int offset ^int length] (BigInteger. sign (part magnitude offset length)))
  (new [^int bits ^int certainty ^Random random] (random-prime bits certainty random))
  (^:static ^BigInteger probablePrime [^int bits ^Random random] (random-prime bits 100 random))
  (^BigInteger parallelMultiply [this ^BigInteger other] (.multiply this other)))
