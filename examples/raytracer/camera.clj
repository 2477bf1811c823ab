(ns raytracer.camera
  "A camera with a lens, which blurs whatever is nearer or farther than its subject."
  (:require [raytracer.geometry :as geometry]
            [raytracer.random :as random]
            [raytracer.vec3 :as v]))

(defn camera
  "Looks from one point at another, which is in focus. The field of view is vertical, in degrees."
  [{:keys [from at field-of-view aperture]}]
  (let [forward (v/sub at from)
        right (v/unit (v/cross forward (v/vec3 0.0 1.0 0.0)))]
    {:from from
     :at at
     :right right
     :up (v/unit (v/cross right forward))
     :view-height (* 2.0 (v/length forward) (Math/tan (/ (* field-of-view Math/PI) 360.0)))
     :lens-radius (/ aperture 2.0)}))

(defn- shift [point {:keys [right up]} x y]
  (v/add point (v/add (v/scale right x) (v/scale up y))))

(defn ray-through
  "Returns a ray through the picture at x and y, measured from its centre in picture heights."
  [{:keys [from at view-height lens-radius] :as camera} x y]
  (let [lens (v/scale (random/in-unit-disk) lens-radius)
        origin (shift from camera (:x lens) (:y lens))
        target (shift at camera (* x view-height) (* y view-height))]
    (geometry/ray origin (v/unit (v/sub target origin)))))
