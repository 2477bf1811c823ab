(ns raytracer.geometry
  "Rays, and what they hit: a flat floor and a tree of spheres."
  (:require [raytracer.vec3 :as v]))

(def ^:private min-distance
  "Keeps a ray from hitting the surface that it starts on."
  1e-4)

(def ^:private max-distance 1e9)

(defn ray
  "direction must have length 1."
  [origin direction]
  {:origin origin :direction direction})

(defn- point-at [{:keys [origin direction]} distance]
  (v/add origin (v/scale direction distance)))

(defn sphere [center radius material]
  {:center center :radius radius :material material})

(defn- widest-axis [spheres]
  (apply max-key
         (fn [axis]
           (let [positions (map (comp axis :center) spheres)]
             (- (apply max positions) (apply min positions))))
         [:x :y :z]))

(defn sphere-tree
  "Groups spheres by halves inside bounding spheres, so that a ray can skip most of them."
  [spheres]
  (if (next spheres)
    (let [center (v/scale (reduce v/add (map :center spheres)) (/ 1.0 (count spheres)))
          reach (fn [sphere] (+ (v/length (v/sub (:center sphere) center)) (:radius sphere)))
          [left right] (split-at (quot (count spheres) 2)
                                 (sort-by (comp (widest-axis spheres) :center) spheres))]
      {:center center
       :radius (apply max (map reach spheres))
       :left (sphere-tree left)
       :right (sphere-tree right)})
    (first spheres)))

(defn- make-hit [ray distance outward material]
  (let [outside? (neg? (v/dot (:direction ray) outward))]
    {:distance distance
     :point (point-at ray distance)
     :normal (if outside? outward (v/scale outward -1.0))
     :outside? outside?
     :material material}))

(defn- hit-sphere [{:keys [center material]} ray distance]
  (make-hit ray distance (v/unit (v/sub (point-at ray distance) center)) material))

(defn- hit-tree
  "Returns the ray's first hit in the tree, or closest if that comes sooner."
  [closest tree ray]
  (let [radius (:radius tree)
        offset (v/sub (:center tree) (:origin ray))
        middle (v/dot offset (:direction ray))
        discriminant (+ (- (* middle middle) (v/dot offset offset)) (* radius radius))]
    (if (neg? discriminant)
      closest
      (let [half-chord (Math/sqrt discriminant)
            entry (- middle half-chord)
            exit (+ middle half-chord)
            limit (:distance closest max-distance)]
        (cond
          (or (< exit min-distance) (> entry limit)) closest
          (:left tree) (-> closest (hit-tree (:left tree) ray) (hit-tree (:right tree) ray))
          (> entry min-distance) (hit-sphere tree ray entry)
          (< exit limit) (hit-sphere tree ray exit)
          :else closest)))))

(defn- hit-floor [material ray]
  (let [descent (- (:y (:direction ray)))]
    (when (pos? descent)
      (let [distance (/ (:y (:origin ray)) descent)]
        (when (< min-distance distance max-distance)
          (make-hit ray distance (v/vec3 0.0 1.0 0.0) material))))))

(defn first-hit
  "Returns where the ray first meets the scene, or nil if it reaches the sky."
  [{:keys [floor spheres]} ray]
  (reduce (fn [closest tree] (hit-tree closest tree ray))
          (hit-floor floor ray)
          spheres))
