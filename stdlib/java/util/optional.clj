(ns java.util.optional
  (:require [kiln.class :refer [defclass]])
  (:import (java.util NoSuchElementException Objects)
           (java.util.function Consumer Function Predicate Supplier)))

(defclass ^:final java.util.Optional [content]
  (^:private new [_ content])
  (def ^:private ^Optional EMPTY (Optional. nil))

  (^:static ^Optional empty [] Optional/EMPTY)
  (^:static ^Optional of [value] (Optional. (Objects/requireNonNull value)))
  (^:static ^Optional ofNullable [value] (if (nil? value) Optional/EMPTY (Optional. value)))

  (^boolean isEmpty [_] (nil? content))
  (^boolean isPresent [_] (some? content))
  (get [this] (.orElseThrow this))
  (orElse [_ other] (if (nil? content) other content))
  (orElseGet [_ ^Supplier supplier] (if (nil? content) (.get supplier) content))
  (orElseThrow [_] (if (nil? content) (throw (NoSuchElementException. "No value present")) content))
  (orElseThrow [_ ^Supplier failure] (if (nil? content) (throw (.get failure)) content))

  (^Optional or [this ^Supplier other]
    (Objects/requireNonNull other)
    (if (nil? content) (Objects/requireNonNull (.get other)) this))
  (^Optional map [this ^Function f]
    (Objects/requireNonNull f)
    (if (nil? content) this (Optional/ofNullable (.apply f content))))
  (^Optional flatMap [this ^Function f]
    (Objects/requireNonNull f)
    (if (nil? content) this (Objects/requireNonNull (.apply f content))))
  (^Optional filter [this ^Predicate predicate]
    (Objects/requireNonNull predicate)
    (if (or (nil? content) (.test predicate content)) this Optional/EMPTY))
  (^void ifPresent [_ ^Consumer action] (when (some? content) (.accept action content)))
  (^void ifPresentOrElse [_ ^Consumer action ^Runnable otherwise]
    (if (nil? content) (.run otherwise) (.accept action content)))

  (equals [_ other] (and (instance? Optional other) (Objects/equals content (.-content ^Optional other))))
  (hashCode [_] (Objects/hashCode content))
  (toString [_] (if (nil? content) "Optional.empty" (str "Optional[" content "]"))))
