(ns ir.reflectance
  "Given doubles, `reflectance` boxes nothing between its arguments and its result.")

(defn quantise [x]
  (/ (Math/round (* x 1e6)) 1e6))

(defn reflectance [cosine ratio]
  (let [r (/ (- 1.0 ratio) (+ 1.0 ratio))
        r2 (* r r)]
    (+ r2 (* (- 1.0 r2) (quantise (Math/pow (- 1.0 cosine) 5.0))))))

(defn glass-reflectance [^double cosine]
  (reflectance cosine 1.5))
