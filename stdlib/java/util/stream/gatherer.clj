(ns java.util.stream.gatherer
  "Gatherers, which are the stages that a program defines."
  (:require [kiln.class :refer [defclass extend-class]])
  (:import (java.util Objects)
           (java.util.function BiConsumer BinaryOperator Supplier)
           (java.util.stream Gatherer Gatherer$Downstream Gatherer$Integrator Gatherer$Integrator$Greedy)))

(extend-class Gatherer$Downstream
  (^boolean isRejecting [_] false))

(extend-class Gatherer$Integrator
  (^:static ^Gatherer$Integrator of [^Gatherer$Integrator integrator] integrator)
  (^:static ^Gatherer$Integrator$Greedy ofGreedy [^Gatherer$Integrator$Greedy integrator] integrator))

(defclass ^:final Parts [^Supplier start ^Gatherer$Integrator step ^BinaryOperator combine ^BiConsumer finish]
  Gatherer
  (new [_ ^Supplier start ^Gatherer$Integrator step ^BinaryOperator combine ^BiConsumer finish]
    (run! #(Objects/requireNonNull %) [start step combine finish]))
  (^Supplier initializer [_] start)
  (integrator [_] step)
  (^BinaryOperator combiner [_] combine)
  (^BiConsumer finisher [_] finish))

(defclass ^:final Outlet [sink ^:unsynchronized-mutable ^boolean rejecting]
  Gatherer$Downstream
  (push [_ item] (not (or rejecting (set! rejecting (not (sink item))))))
  (^boolean isRejecting [_] rejecting))

(extend-class Gatherer
  (def ^:private ^Supplier STATELESS (reify Supplier (get [_])))
  (def ^:private ^BiConsumer UNFINISHED (reify BiConsumer (accept [_ _ _])))
  (def ^:private ^BinaryOperator SEQUENTIAL
    (reify BinaryOperator (apply [_ _ _] (throw (UnsupportedOperationException. "This combiner cannot be used!")))))
  (^:static ^Supplier defaultInitializer [] Gatherer/STATELESS)
  (^:static ^BiConsumer defaultFinisher [] Gatherer/UNFINISHED)
  (^:static ^BinaryOperator defaultCombiner [] Gatherer/SEQUENTIAL)
  (^Supplier initializer [_] Gatherer/STATELESS)
  (^BiConsumer finisher [_] Gatherer/UNFINISHED)
  (^BinaryOperator combiner [_] Gatherer/SEQUENTIAL)

  (^:static ^Gatherer of [^Gatherer$Integrator step] (Gatherer/of step Gatherer/UNFINISHED))
  (^:static ^Gatherer of [^Gatherer$Integrator step ^BiConsumer finish]
    (Parts. Gatherer/STATELESS step (reify BinaryOperator (apply [_ _ _])) finish))
  (^:static ^Gatherer of [^Supplier start ^Gatherer$Integrator step ^BinaryOperator combine ^BiConsumer finish]
    (Parts. start step combine finish))
  (^:static ^Gatherer ofSequential [^Gatherer$Integrator step]
    (Gatherer/ofSequential Gatherer/STATELESS step Gatherer/UNFINISHED))
  (^:static ^Gatherer ofSequential [^Gatherer$Integrator step ^BiConsumer finish]
    (Gatherer/ofSequential Gatherer/STATELESS step finish))
  (^:static ^Gatherer ofSequential [^Supplier start ^Gatherer$Integrator step]
    (Gatherer/ofSequential start step Gatherer/UNFINISHED))
  (^:static ^Gatherer ofSequential [^Supplier start ^Gatherer$Integrator step ^BiConsumer finish]
    (Parts. start step Gatherer/SEQUENTIAL finish)))

(defn sink-for
  "The stage of a gatherer: see java.util.stream.pipeline."
  [^Gatherer gatherer sink]
  (let [state (.get (.initializer gatherer))
        integrator (.integrator gatherer)
        outlet (Outlet. sink false)
        open? (volatile! true)]
    (fn ([] (.accept (.finisher gatherer) state outlet) (sink))
      ([item]
       (and @open? (vreset! open? (and (.integrate integrator state item outlet) (not (.isRejecting outlet)))))))))

(defn- composed
  "The state of the result is a box for the sinks of both, which are made once the downstream is known."
  [front back]
  (let [sink-in (fn [state ^Gatherer$Downstream downstream]
                  (or @state (vreset! state (sink-for front (sink-for back (fn ([]) ([x] (.push downstream x))))))))]
    [#(volatile! nil) #((sink-in %1 %3) %2) #((sink-in %1 %2))]))

(extend-class Gatherer
  (^Gatherer andThen [this ^Gatherer after]
    (let [[start step finish] (composed this (Objects/requireNonNull after))]
      (Gatherer/ofSequential start step finish))))
