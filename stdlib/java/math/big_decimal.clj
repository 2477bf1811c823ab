(ns java.math.big-decimal
  (:require [kiln.class :refer [extend-class]])
  (:import (java.math MathContext)))

(extend-class BigDecimal
  (new [^BigInteger unscaled ^int scale ^MathContext context] (.round (BigDecimal. unscaled scale) context))
  (new [^chars text ^MathContext context] (.round (BigDecimal. text) context))
  (new [^chars text ^int offset ^int length ^MathContext context] (.round (BigDecimal. text offset length) context)))
