(ns raytracer.random
  "Random numbers from a fixed seed, so that every run draws the same picture."
  (:require [raytracer.vec3 :as v]))

(def ^:private state (atom 2463534242))

(defn- xorshift32 [x]
  (let [x (bit-xor x (bit-and (bit-shift-left x 13) 0xffffffff))
        x (bit-xor x (bit-shift-right x 17))]
    (bit-xor x (bit-and (bit-shift-left x 5) 0xffffffff))))

(defn fraction
  "Returns a number between 0 and 1."
  []
  (/ (swap! state xorshift32) 4294967296.0))

(defn- signed-fraction []
  (- (* 2.0 (fraction)) 1.0))

(defn in-unit-sphere []
  (let [point (v/vec3 (signed-fraction) (signed-fraction) (signed-fraction))]
    (if (< (v/dot point point) 1.0)
      point
      (recur))))

(defn in-unit-disk []
  (let [point (v/vec3 (signed-fraction) (signed-fraction) 0.0)]
    (if (< (v/dot point point) 1.0)
      point
      (recur))))

(defn near
  "Returns a unit direction that strays from the given one by up to spread."
  [direction spread]
  (v/unit (v/add direction (v/scale (in-unit-sphere) spread))))
