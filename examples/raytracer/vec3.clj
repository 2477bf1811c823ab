(ns raytracer.vec3
  "Points, directions and colours, all as plain maps of :x, :y and :z.")

(defn vec3 [x y z]
  {:x x :y y :z z})

(defn add [a b]
  (vec3 (+ (:x a) (:x b)) (+ (:y a) (:y b)) (+ (:z a) (:z b))))

(defn sub [a b]
  (vec3 (- (:x a) (:x b)) (- (:y a) (:y b)) (- (:z a) (:z b))))

(defn mul [a b]
  (vec3 (* (:x a) (:x b)) (* (:y a) (:y b)) (* (:z a) (:z b))))

(defn scale [{:keys [x y z]} factor]
  (vec3 (* x factor) (* y factor) (* z factor)))

(defn dot [a b]
  (+ (* (:x a) (:x b)) (* (:y a) (:y b)) (* (:z a) (:z b))))

(defn cross [a b]
  (vec3 (- (* (:y a) (:z b)) (* (:z a) (:y b)))
        (- (* (:z a) (:x b)) (* (:x a) (:z b)))
        (- (* (:x a) (:y b)) (* (:y a) (:x b)))))

(defn length [v]
  (Math/sqrt (dot v v)))

(defn unit [v]
  (scale v (/ 1.0 (length v))))

(defn mix
  "Goes from a to b as t goes from 0 to 1."
  [a b t]
  (add (scale a (- 1.0 t)) (scale b t)))

(defn reflect [direction normal]
  (sub direction (scale normal (* 2.0 (dot direction normal)))))

(defn refract
  "Bends a unit direction by Snell's law. ratio is the old refractive index over the new."
  [direction normal ratio]
  (let [across (scale (sub direction (scale normal (dot direction normal))) ratio)
        depth (Math/sqrt (abs (- 1.0 (dot across across))))]
    (sub across (scale normal depth))))
