(ns clojure.lang.rest-fn
  (:require [clojure.lang.a-fn :refer [with-every-invoke]]
            [clojure.lang.a-function]
            [kiln.class :refer [defclass]])
  (:import (clojure.lang AFn AFunction$Methods ISeq)))

(defn- call-variadic
  "Passes the required arguments, and a seq of the others, to the doInvoke that takes so many."
  [^AFunction$Methods f ^long required arguments]
  (let [fixed (vec (take required arguments))]
    (if (< (count fixed) required)
      (.throwArity f (count fixed))
      (when-let [method (kiln.lang.Classes/findMethod f :doInvoke (+ required 2))]
        (apply method f (conj fixed (nthnext arguments required)))))))

(defmacro ^:private call-with [this arguments] `(call-variadic ~this (.getRequiredArity ~this) ~arguments))

(with-every-invoke call-with
  (defclass ^:abstract clojure.lang.RestFn []
    AFunction$Methods
    (^:abstract ^int getRequiredArity [this])
    (applyTo [this ^ISeq arguments]
      (if (nthnext arguments (.getRequiredArity this))
        (call-with this arguments)
        (AFn/applyToHelper this arguments)))))
