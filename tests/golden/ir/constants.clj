(ns ir.constants
  "Arithmetic on constants is done at build time, unless it throws; dead branches go.")

(def debug? false)
(def side 12)

(defn area []
  (when debug? (prn :area))
  (* side side))

(defn too-big []
  (inc 9223372036854775807))
