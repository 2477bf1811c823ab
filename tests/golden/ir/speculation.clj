(ns ir.speculation
  "Each map is checked once and each number once; a failed check starts again in a plain copy.")

(defn norm [{:keys [x y z]}]
  (Math/sqrt (+ (* x x) (* y y) (* z z))))

;; The unit makes these maps, so it knows where their fields are.
(defn size [width height] {:width width :height height})

(defn diagonal [{:keys [width height]} {:keys [scale]}]
  (* scale (Math/sqrt (+ (* width width) (* height height)))))
