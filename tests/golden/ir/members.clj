(ns ir.members
  "Unhinted host calls test for their likely targets first.")

(deftype Box [content])

(defn content-of [x] (.-content x))

(defn initial [s] (.charAt s 0))
