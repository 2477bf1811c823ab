(ns bytecode.left)

(defn leaf [] (sample.Modern$Leaf. 1 0.5 \m true 2))

(defn plus [] sample.Modern$Operation/PLUS)
