(ns java.util.enumeration
  (:require [kiln.class :refer [extend-class]])
  (:import (java.util Enumeration Iterator)))

(extend-class Enumeration
  (^Iterator asIterator [this]
    (reify Iterator
      (hasNext [_] (.hasMoreElements this))
      (next [_] (.nextElement this)))))
