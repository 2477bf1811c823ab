(ns java.lang.reflect.other-classes
  "The interfaces of generic types, and that of a proxy's handler."
  (:require [kiln.class :refer [defclass]])
  (:import (java.lang.reflect AnnotatedElement GenericDeclaration Method Type)))

(defclass ^:interface java.lang.reflect.ParameterizedType [] Type
  (^:abstract ^Type/1 getActualTypeArguments [_])
  (^:abstract ^Type getRawType [_])
  (^:abstract ^Type getOwnerType [_]))

(defclass ^:interface java.lang.reflect.GenericArrayType [] Type
  (^:abstract ^Type getGenericComponentType [_]))

(defclass ^:interface java.lang.reflect.WildcardType [] Type
  (^:abstract ^Type/1 getUpperBounds [_])
  (^:abstract ^Type/1 getLowerBounds [_]))

(defclass ^:interface java.lang.reflect.TypeVariable [] Type AnnotatedElement
  (^:abstract ^Type/1 getBounds [_])
  (^:abstract ^GenericDeclaration getGenericDeclaration [_])
  (^:abstract ^String getName [_]))

(defclass ^:interface java.lang.reflect.InvocationHandler []
  (^:abstract invoke [_ proxy ^Method method ^objects arguments]))
