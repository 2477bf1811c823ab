(ns faulty.clash)

(defn ^:export save [] 1)
(defn ^:export save! [] 2)
