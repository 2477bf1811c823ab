(ns java.util.optional-primitives
  "OptionalInt, OptionalLong and OptionalDouble."
  (:require [java.util.function.templates :refer [for-kinds]]
            [kiln.class :refer [defclass]])
  (:import (java.util NoSuchElementException Objects)
           (java.util.function DoubleConsumer DoubleSupplier IntConsumer IntSupplier LongConsumer LongSupplier
                               Supplier)))

(for-kinds [Int Long Double]
  (defclass ^:final java.util.OptionalXxx [^boolean present ^xxx content]
    (^:private new [_ ^boolean present ^xxx content])
    (def ^:private ^OptionalXxx EMPTY (OptionalXxx. false (xxx 0)))

    (^:static ^OptionalXxx empty [] OptionalXxx/EMPTY)
    (^:static ^OptionalXxx of [^xxx value] (OptionalXxx. true value))

    (^boolean isEmpty [_] (not present))
    (^boolean isPresent [_] present)
    (^xxx getAsXxx [this] (.orElseThrow this))
    (^xxx orElse [_ ^xxx other] (if present content other))
    (^xxx orElseGet [_ ^XxxSupplier supplier] (if present content (.getAsXxx supplier)))
    (^xxx orElseThrow [_] (if present content (throw (NoSuchElementException. "No value present"))))
    (^xxx orElseThrow [_ ^Supplier failure] (if present content (throw (.get failure))))
    (^void ifPresent [_ ^XxxConsumer action] (when present (.accept action content)))
    (^void ifPresentOrElse [_ ^XxxConsumer action ^Runnable otherwise]
      (if present (.accept action content) (.run otherwise)))

    (equals [_ other]
      (and (instance? OptionalXxx other)
           (= present (.-present ^OptionalXxx other))
           (Objects/equals content (.-content ^OptionalXxx other))))
    (hashCode [_] (Objects/hashCode content))
    (toString [_] (if present (str "OptionalXxx[" content "]") "OptionalXxx.empty"))))
