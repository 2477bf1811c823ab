(ns clojure.lang.a-fn
  (:require [kiln.class :refer [defclass]])
  (:import (clojure.lang ArityException IFn ISeq)))

(defmacro with-every-invoke
  "Adds each arity of `invoke` to a class form. They call `f` on the instance and a seq of the arguments."
  [f class-form]
  (let [names (mapv #(symbol (str "argument" %)) (range 20))
        method (fn [params more] `(~'invoke [~'this ~@params] (~f ~'this ~more)))]
    `(~@class-form
      ~@(for [n (range 21), :let [params (subvec names 0 n)]] (method params `(seq ~params)))
      ~(method (conj names (with-meta 'more {:tag 'objects})) `(concat ~names ~'more)))))

(declare refuse-call)

(with-every-invoke refuse-call
  (defclass ^:interface clojure.lang.AFn$Methods []
    IFn
    (call [this] (.invoke this))
    (run [this] (.invoke this))
    (applyTo [this ^ISeq arguments] (clojure.lang.AFn/applyToHelper this arguments))
    (throwArity [this ^int n] (throw (ArityException. n (.getName (.getClass this)))))))

(defn refuse-call [^AFn$Methods f arguments] (.throwArity f (min 21 (count arguments))))

(defclass ^:abstract clojure.lang.AFn [] AFn$Methods)
