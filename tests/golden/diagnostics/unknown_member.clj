(ns diagnostics.unknown-member)

(defn shout [^String text]
  (.toUppercase text))
