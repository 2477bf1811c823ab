(ns java.util.random.random-generator
  "The normal and exponential distributions of any generator, by McFarland's modified ziggurat (2016).

  Most draws fall in one of the rectangles that are stacked under the curve. The others pick a sliver beside a
  rectangle, and try points in it. Sliver 0 is the tail."
  (:require [java.util.random.ziggurat-tables :as tables]
            [kiln.class :refer [defclass extend-class]])
  (:import (java.util.random RandomGenerator)))

(def ^:private ^:const exponential-tail 7.56927469414806264)
(def ^:private ^:const normal-tail 3.63600662550094578)
(def ^:private ^:const inflection "The sliver in which the normal curve turns from convex to concave." 204)

;; How far a curve can lie below or above the diagonal of a sliver, in units of 2^-63.
(def ^:private ^:const exponential-sag 853965788476313645)
(def ^:private ^:const normal-sag 760463704284035183)
(def ^:private ^:const normal-bulge 2269182951627976012)

(defn- column [^String table index parse]
  (map #(parse (aget (.split ^String % " ") index)) (.split table "\n")))

(defclass ^:final Ziggurat [^long layers ^doubles xs ^doubles ys ^longs thresholds ^longs aliases]
  (new [_ ^long layers ^String table]
    (set! xs (double-array (column table 0 parse-double)))
    (set! ys (double-array (column table 1 parse-double)))
    (set! thresholds (long-array (column table 2 parse-long)))
    (set! aliases (long-array (column table 3 parse-long))))
  (def ^Ziggurat EXPONENTIAL (Ziggurat. 252 tables/exponential))
  (def ^Ziggurat NORMAL (Ziggurat. 253 tables/normal))

  (^boolean hits [_ ^long bits] (< (bit-and bits 0xFF) layers))
  (^double width [_ ^long bits] (aget xs (bit-and bits 0xFF)))
  (^long sliver [_ ^long bits]
    (let [index (bit-and bits 0xFF)] (if (< bits (aget thresholds index)) index (aget aliases index))))
  (^:private ^double between [_ ^doubles edges ^long sliver ^long fraction ^boolean fused]
    (let [span (- (aget edges (dec sliver)) (aget edges sliver)), base (Math/scalb (aget edges sliver) (int 63))]
      (if fused (Math/fma span (double fraction) base) (+ base (* span (double fraction))))))
  ;; The x of a point under the curve. Where the curve has no bulge, a point above the diagonal is mirrored.
  (^double sample [this ^RandomGenerator random ^long sliver ^long first-try ^long sag ^long bulge density]
    (let [fused (and (pos? sag) (pos? bulge))]
      (loop [a first-try]
        (let [b (unsigned-bit-shift-right (.nextLong random) 1)
              mirrored? (and (zero? bulge) (< b a))
              across (if mirrored? b a), down (if mirrored? a b)
              depth (- down across)
              x (.between this xs sliver across fused)]
          (if (or (>= depth sag)
                  (and (or (zero? bulge) (> depth (- bulge)))
                       (<= (.between this ys sliver down fused) (double (density x)))))
            x
            (recur (unsigned-bit-shift-right (.nextLong random) 1))))))))

(defn- exponential
  "It may stop drawing once the result is known to reach cap."
  ^double [^RandomGenerator random ^double cap]
  (let [shape Ziggurat/EXPONENTIAL]
    (loop [tails 0.0]
      (let [bits (.nextLong random), fraction (unsigned-bit-shift-right bits 1)]
        (cond (.hits shape bits) (Math/fma tails exponential-tail (* (.width shape bits) fraction))
              (<= cap 0.0) 0.0
              :else (let [sliver (.sliver shape (.nextLong random))]
                      (cond (pos? sliver) (Math/fma tails exponential-tail
                                                    (.sample shape random sliver fraction exponential-sag 0
                                                             #(Math/exp (- (double %)))))
                            (== tails (Math/floor (/ cap exponential-tail))) cap
                            :else (recur (inc tails)))))))))

(defn- beyond-normal-tail ^double [random]
  (let [x (* (/ 1.0 normal-tail) (exponential random ##Inf)), limit (* 0.5 x x)]
    (if (< (exponential random limit) limit) (recur random) (+ x normal-tail))))

(defn- normal ^double [^RandomGenerator random]
  (let [shape Ziggurat/NORMAL, bits (.nextLong random)]
    (if (.hits shape bits)
      (* (.width shape bits) bits)
      (let [sliver (.sliver shape (.nextLong random))]
        (* (if (neg? bits) -1.0 1.0)
           (if (zero? sliver)
             (beyond-normal-tail random)
             (.sample shape random sliver (bit-and bits Long/MAX_VALUE)
                      (if (> sliver inflection) 0 normal-sag) (if (< sliver inflection) 0 normal-bulge)
                      #(Math/exp (* -0.5 (double %) (double %))))))))))

(extend-class RandomGenerator
  (^double nextExponential [this] (exponential this ##Inf))
  (^double nextGaussian [this] (normal this))
  (^double nextGaussian [this ^double mean ^double deviation]
    (when (neg? deviation) (throw (IllegalArgumentException. "standard deviation must be non-negative")))
    (+ mean (* deviation (normal this)))))
