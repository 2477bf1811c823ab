(ns diagnostics.near-miss)

(defn tally [words]
  (frequncies words))
