(ns clojure.lang.obj
  (:require [kiln.class :refer [defclass]])
  (:import (clojure.lang IPersistentMap)))

(defclass ^:abstract clojure.lang.Obj [^IPersistentMap _meta]
  (new [_])
  (new [_ ^IPersistentMap _meta])
  (^:final meta [_] _meta))
