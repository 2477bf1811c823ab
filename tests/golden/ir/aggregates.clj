(ns ir.aggregates
  "Vectors, maps and rest arguments that are only read are never made, even across branches.")

(defn- ordered [a b]
  (if (< a b) [a b] [b a]))

(defn spread [a b]
  (let [[low high] (ordered a b)]
    (- high low)))

(defn- first-of [& items]
  (first items))

(defn moved-x [x y]
  (let [{:keys [x]} (assoc {:x x :y y} :x (first-of y x))]
    x))

(defn- scaled [x & {:keys [by] :or {by 2}}]
  (* x by))

(defn tripled [x]
  (scaled x :by 3))
