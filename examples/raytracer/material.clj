(ns raytracer.material
  "How surfaces scatter light. A material's :scatter takes the incoming direction and the hit. It
  returns the new :direction, the :tint of the light from there, and the :paint, if any, that the
  sun lights directly."
  (:require [raytracer.random :as random]
            [raytracer.vec3 :as v]))

(def ^:private white (v/vec3 1.0 1.0 1.0))

(defn reflectance
  "Schlick's estimate of the share of light that a clear surface mirrors."
  [cosine ratio]
  (let [r (/ (- 1.0 ratio) (+ 1.0 ratio))
        head-on (* r r)]
    (+ head-on (* (- 1.0 head-on) (Math/pow (- 1.0 cosine) 5.0)))))

(defn- bounce [direction tint paint]
  {:direction direction :tint tint :paint paint})

(defn- diffuse-direction [normal]
  (v/unit (v/add normal (v/unit (random/in-unit-sphere)))))

(defn matte
  "color-at gives the colour at a point."
  [color-at]
  {:translucency 0.0
   :shine 0.0
   :scatter (fn [_ {:keys [point normal]}]
              (let [color (color-at point)]
                (bounce (diffuse-direction normal) color color)))})

(defn lacquer
  "Paint under a clear coat."
  [color]
  {:translucency 0.0
   :shine 2.0
   :scatter (fn [incoming {:keys [normal]}]
              (let [gloss (reflectance (- (v/dot incoming normal)) 1.5)
                    paint (v/scale color (- 1.0 gloss))
                    ;; Mirroring more rays than the gloss calls for, each fainter, is less grainy.
                    chance (Math/sqrt gloss)]
                (if (< (random/fraction) chance)
                  (bounce (v/reflect incoming normal) (v/scale white chance) paint)
                  (bounce (diffuse-direction normal) (v/scale color (+ 1.0 chance)) paint))))})

(defn metal [color roughness]
  {:translucency 0.0
   :shine 4.0
   :scatter (fn [incoming {:keys [normal]}]
              (bounce (random/near (v/reflect incoming normal) roughness) color nil))})

(defn glass [refractive-index]
  {:translucency 0.6
   :shine 4.0
   :scatter (fn [incoming {:keys [normal outside?]}]
              (let [ratio (if outside? (/ 1.0 refractive-index) refractive-index)
                    cosine (min 1.0 (- (v/dot incoming normal)))
                    sine (Math/sqrt (- 1.0 (* cosine cosine)))]
                (bounce (if (or (> (* ratio sine) 1.0)
                                (< (random/fraction) (reflectance cosine ratio)))
                          (v/reflect incoming normal)
                          (v/refract incoming normal ratio))
                        white
                        nil)))})
