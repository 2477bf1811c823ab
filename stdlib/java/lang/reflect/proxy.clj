(ns java.lang.reflect.proxy
  "Objects that implement interfaces by passing every call to a handler."
  (:require [kiln.class :refer [defclass extend-class]])
  (:import (java.lang.reflect InvocationHandler Method Modifier UndeclaredThrowableException)
           (java.util Objects)
           (java.util.concurrent ConcurrentHashMap)))

(defclass java.lang.reflect.Proxy [^InvocationHandler h]
  java.io.Serializable
  (new [_ ^InvocationHandler h] (Objects/requireNonNull h))
  (^:private ^InvocationHandler handler [_] h))

(defclass ^:final Made []
  (def ^ConcurrentHashMap CLASSES (ConcurrentHashMap.)))  ; by a vector of interfaces

(defn boxed-as
  "A value in the box of this type, if that is a primitive number."
  [^Class type value]
  (condp identical? type
    Integer/TYPE (Integer/valueOf (int value))
    Short/TYPE (Short/valueOf (short value))
    Byte/TYPE (Byte/valueOf (byte value))
    Long/TYPE (long value)
    Float/TYPE (Float/valueOf (unchecked-float value))
    Double/TYPE (double value)
    value))

(defn- checked-result [^Class type result]
  (cond (= Void/TYPE type) nil
        (.isPrimitive type) (boxed-as type (Objects/requireNonNull result))
        :else (.cast type result)))

(defn- forwarder [^Method method]
  (let [parameters (vec (.getParameterTypes method))
        permitted (into [RuntimeException Error] (.getExceptionTypes method))]
    (fn [^java.lang.reflect.Proxy proxy & arguments]
      (try
        (checked-result (.getReturnType method)
                        (.invoke (.handler proxy) proxy method
                                 (when arguments (object-array (map boxed-as parameters arguments)))))
        (catch Throwable thrown
          (throw (if (some #(instance? % thrown) permitted) thrown (UndeclaredThrowableException. thrown))))))))

(defn- methods-of
  "Of those with one signature, the handler is told of Object's, or else of the first interface's."
  [interfaces]
  (let [all (concat (filter #(#{"equals" "hashCode" "toString"} (.getName ^Method %)) (.getMethods Object))
                    (remove #(Modifier/isStatic (.getModifiers ^Method %)) (mapcat #(.getMethods ^Class %) interfaces)))
        signature (fn [^Method method] [(.getName method) (vec (.getParameterTypes method))])
        by-signature (group-by signature all)]
    (for [each (distinct (map signature all))]
      (conj each (forwarder (first (by-signature each)))))))

(defn- class-for [interfaces]
  (doseq [^Class interface interfaces :when (not (.isInterface interface))]
    (throw (IllegalArgumentException. (str (.getName interface) " is not an interface"))))
  (when-not (= (count interfaces) (count (set interfaces)))
    (throw (IllegalArgumentException. "repeated interface")))
  (or (.get Made/CLASSES interfaces)
      (let [made (kiln.lang.Proxies/newClass (str "jdk.proxy1.$Proxy" (.size Made/CLASSES)) java.lang.reflect.Proxy
                                             interfaces (vec (methods-of interfaces)))]
        (or (.putIfAbsent Made/CLASSES interfaces made) made))))

(defn new-proxy [interfaces handler] (kiln.lang.Proxies/construct (class-for (vec interfaces)) [handler]))

(extend-class java.lang.reflect.Proxy
  (^:static newProxyInstance [^ClassLoader _ ^Class/1 interfaces ^InvocationHandler handler]
    (new-proxy (Objects/requireNonNull interfaces) handler))
  (^:static ^boolean isProxyClass [^Class type] (.containsValue Made/CLASSES type))
  (^:static ^InvocationHandler getInvocationHandler [proxy]
    (if (.containsValue Made/CLASSES (.getClass ^Object proxy))
      (.handler ^java.lang.reflect.Proxy proxy)
      (throw (IllegalArgumentException. "not a proxy instance")))))
