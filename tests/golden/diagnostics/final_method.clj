(ns diagnostics.final-method
  (:require [kiln.class :refer [defclass]]))

(defclass Account []
  (^:final balance [_] 0))

(proxy [Account] []
  (balance [] 1))
