(ns ir.never-returns
  "A call that always throws ends its path, so it does not spoil the type of a result.")

(defn- fail [n]
  (loop [tries 3]
    (prn n tries (class n) (hash n) (str n))
    (if (pos? tries) (recur (dec tries)) (throw (ArithmeticException.)))))

(defn half [^long n]
  (if (pos? n) (quot n 2) (fail n)))
