(ns ir.fusion
  "A seq that only a reduction sees becomes a stage; one with a second user stays a seq.")

(defn sum-of-odd [f xs]
  (reduce + (filter odd? (map f xs))))

(defn sum-and-seq [f xs]
  (let [ys (map f xs)]
    [(reduce + ys) ys]))

(defn sum-of-pairs [f xs ys]
  (reduce + (map f xs ys)))
