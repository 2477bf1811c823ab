(ns raytracer.render
  "Follows light backwards from the camera, and turns it into pixels."
  (:require [raytracer.camera :as camera]
            [raytracer.geometry :as geometry]
            [raytracer.random :as random]
            [raytracer.vec3 :as v]))

(def ^:private max-bounces 8)

(def ^:private black (v/vec3 0.0 0.0 0.0))

(defn- sky-color [{:keys [horizon zenith]} direction]
  (v/mix horizon zenith (Math/sqrt (max 0.0 (:y direction)))))

(defn- glint
  "The sun's highlight on a shiny surface, where the mirrored view points at it."
  [{:keys [sun]} incoming {:keys [normal material]}]
  (let [alignment (v/dot (v/reflect incoming normal) (:direction sun))]
    (if (> alignment 0.95)
      (* (:shine material) (Math/pow alignment 160.0))
      0.0)))

(defn- sunlight
  "Aims at a random part of the sun, which makes the edges of shadows soft."
  [{:keys [sun] :as scene} {:keys [point normal]} paint highlight]
  (let [direction (random/near (:direction sun) (:size sun))
        cosine (v/dot normal direction)]
    (if (and (pos? cosine) (or paint (pos? highlight)))
      (let [blocker (geometry/first-hit scene (geometry/ray point direction))]
        (-> (v/add (v/scale (or paint black) cosine) (v/vec3 highlight highlight highlight))
            (v/mul (:color sun))
            (v/scale (:translucency (:material blocker) 1.0))))
      black)))

(defn- ray-color [scene ray bounces]
  (if (> bounces max-bounces)
    black
    (if-let [hit (geometry/first-hit scene ray)]
      (let [scatter (:scatter (:material hit))
            {:keys [direction tint paint]} (scatter (:direction ray) hit)
            ;; After a bounce, so small and bright a spot would show only as speckles.
            highlight (if (zero? bounces) (glint scene (:direction ray) hit) 0.0)
            light (ray-color scene (geometry/ray (:point hit) direction) (inc bounces))]
        (v/add (v/mul tint light) (sunlight scene hit paint highlight)))
      (sky-color scene (:direction ray)))))

(defn- pixel-color [scene {:keys [width height samples]} column row]
  (let [sample (fn [total _]
                 (let [x (/ (- (+ column (random/fraction)) (* 0.5 width)) height)
                       y (/ (- (* 0.5 height) (+ row (random/fraction))) height)]
                   (v/add total (ray-color scene (camera/ray-through (:camera scene) x y) 0))))]
    (v/scale (reduce sample black (range samples)) (/ 1.0 samples))))

(defn- expose
  "Maps any amount of light to a byte, easing into white as film does."
  [light]
  (let [squared (* light light)
        level (/ (+ squared (* 0.12 light)) (+ squared (* 0.3 light) 0.22))]
    (long (* 255.99 (Math/sqrt level)))))

(defn render-row
  "Returns the red, green and blue bytes of each pixel in a row. Row 0 is the top one."
  [scene settings row]
  (into []
        (mapcat (fn [column]
                  (let [{:keys [x y z]} (pixel-color scene settings column row)]
                    [(expose x) (expose y) (expose z)])))
        (range (:width settings))))
