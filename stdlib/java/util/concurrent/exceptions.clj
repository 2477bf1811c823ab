(ns java.util.concurrent.exceptions
  (:require [kiln.class :refer [defexception]]))

(defexception java.util.concurrent.BrokenBarrierException Exception [] [String])
