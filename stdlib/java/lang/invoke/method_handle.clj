(ns java.lang.invoke.method-handle
  "A handle is a function of a vector of arguments. A class file's calls pass theirs in an array, so `invokeExact`
  cannot tell their static types, and converts them as `invoke` does."
  (:require [java.lang.reflect.proxy :refer [boxed-as]]
            [kiln.class :refer [defclass]])
  (:import (java.lang.invoke MethodType WrongMethodTypeException)
           (java.util List Objects)))

(defn- converted [^Class type value]
  (cond (= Void/TYPE type) nil
        (.isPrimitive type) (boxed-as type (Objects/requireNonNull value))
        :else (.cast type value)))

(defclass ^:final java.lang.invoke.MethodHandle [^MethodType signature call]
  (^:private new [_ ^MethodType signature call])
  (^MethodType type [_] signature)
  (invokeWithArguments [_ ^List arguments]
    (when-not (== (.size arguments) (.parameterCount signature))
      (throw (WrongMethodTypeException. (str "cannot call " signature " with " (.size arguments) " arguments"))))
    (converted (.returnType signature) (call (mapv converted (.parameterList signature) arguments))))
  (invokeWithArguments [this ^objects arguments] (.invokeWithArguments this ^List (into [] arguments)))
  (invoke [this ^objects arguments] (.invokeWithArguments this arguments))
  (invokeExact [this ^objects arguments] (.invokeWithArguments this arguments))
  (^MethodHandle asType [this ^MethodType other]
    (when-not (== (.parameterCount other) (.parameterCount signature))
      (throw (WrongMethodTypeException. (str "cannot convert " this " to " other))))
    (MethodHandle. other #(.invokeWithArguments this ^List %)))
  (^MethodHandle bindTo [_ receiver]
    (when (or (zero? (.parameterCount signature)) (.isPrimitive (.parameterType signature 0)))
      (throw (IllegalArgumentException. "no leading reference parameter")))
    (let [bound (.cast (.parameterType signature 0) receiver)]
      (MethodHandle. (.dropParameterTypes signature 0 1) #(call (into [bound] %)))))
  (toString [_] (str "MethodHandle" signature)))

(defn handle ^MethodHandle [^Class result parameters call]
  (MethodHandle. (MethodType/methodType result ^List (vec parameters)) call))
