(ns ir.speculation
  "Each map is checked once and each number once; a failed check starts again in a plain copy.")

(defn norm [{:keys [x y z]}]
  (Math/sqrt (+ (* x x) (* y y) (* z z))))
