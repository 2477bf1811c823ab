(ns java.lang.invoke.method-handles
  "Finding handles. Access is not checked. The searches work through reflection, so they are supplied apart from
  their class, and a program that only asks a lookup for its class does not link them."
  (:require [java.lang.invoke.method-handle :refer [handle]]
            [java.lang.invoke.var-handle :as variables]
            [kiln.class :refer [defclass extend-class]])
  (:import (java.lang.invoke MethodHandle MethodType VarHandle)
           (java.lang.reflect AccessibleObject Constructor Field InvocationTargetException Member Method Modifier)
           (java.nio ByteOrder)
           (java.util List)))

(defclass ^:final java.lang.invoke.MethodHandles$Lookup [^Class caller]
  (^:private new [_ ^Class caller])
  (^Class lookupClass [_] caller)
  (^MethodHandles$Lookup in [_ ^Class other] (MethodHandles$Lookup. other))
  (toString [_] (.getName caller)))

(defn- static? [^Member member] (Modifier/isStatic (.getModifiers member)))

(defmacro ^:private unwrapping [call]
  `(try ~call (catch InvocationTargetException thrown# (throw (.getCause thrown#)))))

(defn- member-handle
  "`call` takes the receiver, which is nil for a static member, and the other arguments."
  [^Member member result parameters call]
  (.trySetAccessible ^AccessibleObject member)
  (if (static? member)
    (handle result parameters #(call nil %))
    (handle result (cons (.getDeclaringClass member) parameters) #(call (first %) (rest %)))))

(defn- of-method [^Method method]
  (member-handle method (.getReturnType method) (.getParameterTypes method)
                 #(unwrapping (.invoke method %1 (object-array %2)))))

(defn- of-constructor [^Constructor constructor]
  (.trySetAccessible constructor)
  (handle (.getDeclaringClass constructor) (.getParameterTypes constructor)
          #(unwrapping (.newInstance constructor (object-array %)))))

(defn- getter [^Field field] (member-handle field (.getType field) nil (fn [owner _] (.get field owner))))
(defn- setter [^Field field] (member-handle field Void/TYPE [(.getType field)] #(.set field %1 (first %2))))

(defn- lineage [type] (take-while some? (iterate #(.getSuperclass ^Class %) type)))

(defn- of-kind [member wants-static?]
  (if (= wants-static? (static? member))
    member
    (throw (IllegalAccessException. (str member (if wants-static? " is not static" " is static"))))))

(defn- method-in [^Class owner method-name ^MethodType signature wants-static?]
  (let [fits? (fn [^Method method]
                (and (= method-name (.getName method)) (= (.returnType signature) (.getReturnType method))
                     (= (seq (.parameterArray signature)) (seq (.getParameterTypes method)))))
        all (concat (mapcat #(.getDeclaredMethods ^Class %) (lineage owner)) (.getMethods owner))]
    (of-kind (or (first (filter fits? all))
                 (throw (NoSuchMethodException. (str "no such method: " (.getName owner) "." method-name signature))))
             wants-static?)))

(defn- field-in [^Class owner field-name type wants-static?]
  (let [fits? (fn [^Field field] (and (= field-name (.getName field)) (= type (.getType field))))
        all (concat (mapcat #(.getDeclaredFields ^Class %) (lineage owner)) (.getFields owner))]
    (of-kind (or (first (filter fits? all))
                 (throw (NoSuchFieldException. (str "no such field: " (.getName owner) "." field-name))))
             wants-static?)))

(extend-class MethodHandles$Lookup
  (^VarHandle findVarHandle [_ ^Class owner ^String field ^Class type]
    (variables/of-field (field-in owner field type false)))
  (^VarHandle unreflectVarHandle [_ ^Field field] (variables/of-field field))
  (^MethodHandle findVirtual [_ ^Class owner ^String method ^MethodType signature]
    (.asType ^MethodHandle (of-method (method-in owner method signature false))
             (.insertParameterTypes signature 0 (into-array Class [owner]))))
  (^MethodHandle findStatic [_ ^Class owner ^String method ^MethodType signature]
    (of-method (method-in owner method signature true)))
  (^MethodHandle findConstructor [_ ^Class owner ^MethodType signature]
    (of-constructor (.getDeclaredConstructor owner (.parameterArray signature))))
  (^MethodHandle findGetter [_ ^Class owner ^String field ^Class type] (getter (field-in owner field type false)))
  (^MethodHandle findSetter [_ ^Class owner ^String field ^Class type] (setter (field-in owner field type false)))
  (^MethodHandle findStaticGetter [_ ^Class owner ^String field ^Class type] (getter (field-in owner field type true)))
  (^MethodHandle findStaticSetter [_ ^Class owner ^String field ^Class type] (setter (field-in owner field type true)))
  (^MethodHandle unreflect [_ ^Method method] (of-method method))
  (^MethodHandle unreflectConstructor [_ ^Constructor constructor] (of-constructor constructor))
  (^MethodHandle unreflectGetter [_ ^Field field] (getter field))
  (^MethodHandle unreflectSetter [_ ^Field field] (setter field)))

(defn- spliced [items start end others] (vec (concat (take start items) others (drop end items))))

(defclass ^:final java.lang.invoke.MethodHandles []
  (^:private new [_])
  (^:static ^MethodHandles$Lookup publicLookup [] (MethodHandles$Lookup. Object))
  ;; A class file's call is told its class: see transpiler/bytecode/jdk_calls.cc.
  (^:static ^MethodHandles$Lookup lookup [] (MethodHandles$Lookup. Object))
  (^:static ^MethodHandles$Lookup privateLookupIn [^Class target ^MethodHandles$Lookup caller] (.in caller target))
  (^:static ^VarHandle arrayElementVarHandle [^Class array-type] (variables/of-elements array-type))
  (^:static ^VarHandle byteArrayViewVarHandle [^Class view ^ByteOrder order] (variables/of-bytes view order))

  (^:static ^MethodHandle constant [^Class type value] (handle type nil (constantly value)))
  (^:static ^MethodHandle identity [^Class type] (handle type [type] first))
  (^:static ^MethodHandle insertArguments [^MethodHandle target ^int index ^objects values]
    (let [signature (.dropParameterTypes (.type target) index (+ index (alength values))), given (into [] values)]
      (handle (.returnType signature) (.parameterList signature)
              #(.invokeWithArguments target ^List (spliced % index index given)))))
  (^:static ^MethodHandle dropArguments [^MethodHandle target ^int index ^Class/1 types]
    (let [signature (.insertParameterTypes (.type target) index types), end (+ index (alength types))]
      (handle (.returnType signature) (.parameterList signature)
              #(.invokeWithArguments target ^List (spliced % index end nil)))))
  (^:static ^MethodHandle filterReturnValue [^MethodHandle target ^MethodHandle after]
    (handle (.returnType (.type after)) (.parameterList (.type target))
            (fn [^List arguments]
              (let [result (.invokeWithArguments target arguments)]
                (.invokeWithArguments after ^List (if (zero? (.parameterCount (.type after))) [] [result])))))))
