(ns raytracer.scene
  "The picture: three large spheres in a spiral of marbles, on a tiled floor in low sun."
  (:require [raytracer.camera :as camera]
            [raytracer.geometry :as geometry]
            [raytracer.material :as material]
            [raytracer.vec3 :as v :refer [vec3]]))

(def ^:private golden-angle (* Math/PI (- 3.0 (Math/sqrt 5.0))))

(def ^:private glass (material/glass 1.5))

(def ^:private gold (material/metal (vec3 0.95 0.68 0.3) 0.02))

(def ^:private silver (material/metal (vec3 0.85 0.87 0.9) 0.05))

(defn- paint [red green blue]
  (material/lacquer (vec3 red green blue)))

(def ^:private marble-materials
  [(paint 0.75 0.06 0.04) (paint 0.02 0.3 0.4) glass (paint 0.9 0.42 0.03) (paint 0.03 0.08 0.4)
   silver (paint 0.8 0.76 0.68) (paint 0.1 0.36 0.1) gold])

(defn- tile-color
  "Dark tiles fade with distance, where they would otherwise shimmer."
  [{:keys [x z] :as point}]
  (let [light (vec3 0.5 0.45 0.4)]
    (if (even? (long (+ (Math/floor x) (Math/floor z))))
      light
      (v/mix light (vec3 0.1 0.12 0.15) (/ 1.0 (+ 1.0 (* 0.012 (v/dot point point))))))))

(defn- on-floor [x z radius material]
  (geometry/sphere (vec3 x radius z) radius material))

(defn- marble
  "Places marble n as a sunflower places its seeds, which keeps them all apart."
  [n material]
  (let [angle (* n golden-angle)
        distance (* 0.66 (Math/sqrt (+ n 18.0)))
        radius (+ 0.17 (* 0.04 (mod n 5)))]
    (on-floor (* distance (Math/cos angle)) (* distance (Math/sin angle)) radius material)))

(defn scene []
  {:camera (camera/camera {:from (vec3 3.4 2.9 10.5)
                           :at (vec3 0.0 0.55 0.6)
                           :field-of-view 26.0
                           :aperture 0.14})
   :sun {:direction (v/unit (vec3 -1.0 0.62 0.45)) :color (vec3 1.7 1.3 0.85) :size 0.08}
   :horizon (vec3 0.62 0.52 0.48)
   :zenith (vec3 0.14 0.26 0.52)
   :floor (material/matte tile-color)
   :spheres [(geometry/sphere-tree [(on-floor -1.6 0.0 1.0 (paint 0.7 0.05 0.03))
                                    (on-floor 0.25 1.4 0.85 glass)
                                    (on-floor 1.2 -0.9 1.15 gold)])
             (geometry/sphere-tree (map marble (range 96) (cycle marble-materials)))]})
