(ns classes.shapes
  "Classes and members that the tests use from another target."
  (:require [kiln.class :refer [defclass extend-class]]))

(defprotocol Labelled
  (label-of [x]))

(def initialized (atom []))

(defclass ^:interface Greeter []
  (^:abstract ^String who [this])
  (^String greet [this] (str "hello, " (.who this)))
  (^:static ^Greeter of [^String name] (reify Greeter (who [_] name))))

(defclass ^:abstract Shape [^String label ^:unsynchronized-mutable ^long moves]
  (new [_ ^String label])
  (new [_] (this/new "shape"))

  (def ^long DIMENSIONS 2)
  (def ORIGIN (do (swap! initialized conj :origin) [0 0]))

  (^:abstract ^double area [this])
  (^void move [_ ^int steps] (run! (fn [_] (set! moves (inc moves))) (range steps)))
  (^String describe [_ ^int n] (str "int " n))
  (^String describe [_ ^String s] (str "string " s))
  (^:private secret [_] 42)
  (reveal [this] (.secret this))
  (toString [this] (str label " " (.area this) " " moves))

  Comparable
  (compareTo [this other] (compare (.area this) (.area ^Shape other)))

  Greeter
  (who [_] label)

  Labelled
  (label-of [_] label))

(defclass Square [^double side]
  :extends Shape
  (new [_ ^double side] (super/new "square"))
  (area [_] (* side side)))

(defclass ^:final org.example.Range [^int low ^int high ^boolean closed]
  (new [_ ^int low ^int high] (set! closed (<= low high)))
  (^:static ^int clamp [^int n] (min n 9))
  (^:static ^String clamp [^String s] (subs s 0 1))
  (^int width [_] (- high low))
  (^boolean isClosed [_] closed))

(defclass org.example.Failure [^long code]
  :extends RuntimeException
  (new [_ ^String message ^long code] (super/new message))
  (^long getCode [_] code)
  (getMessage [this] (str (super/.getMessage this) " #" code)))

(extend-class String
  (new [^long n] (str n))
  (^String shout [s] (.toUpperCase s))
  (^:static ^int twice [^int n] (* 2 n)))
