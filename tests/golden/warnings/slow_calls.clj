(ns warnings.slow-calls)

(defn before-the-flag [text]
  (.length text))

(set! *warn-on-reflection* true)
(set! *unchecked-math* :warn-on-boxed)

(defn unhinted [text n]
  [(.length text)
   (Math/abs n)
   (inc n)])

(defn hinted [^String text ^long n]
  [(.length text)
   (Math/abs n)
   (inc n)])
