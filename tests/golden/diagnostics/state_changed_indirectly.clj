(ns diagnostics.state-changed-indirectly)

(def features (atom #{}))

(defn enable! [feature]
  (swap! features conj feature))

(enable! (slurp "feature.txt"))

(defmacro feature-count []
  (count @features))

(println (feature-count))
