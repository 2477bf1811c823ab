(ns app.points)

(defrecord Point [x y])

(defn read-point [[x y]]
  (->Point x y))

(def origin #app/point [0 0])
