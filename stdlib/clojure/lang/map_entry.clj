(ns clojure.lang.map-entry
  "What a subclass of MapEntry inherits, such as an entry whose value is lazy. The class itself is in the runtime."
  (:require [clojure.lang.a-map-entry]
            [kiln.class :refer [defclass]])
  (:import (clojure.lang AMapEntry$Methods)))

(defclass clojure.lang.MapEntry [stored-key stored-value]
  AMapEntry$Methods
  (key [_] stored-key)
  (val [_] stored-value)
  (getKey [this] (.key this))
  (getValue [this] (.val this)))
