(ns ir.self-tail-call
  "A call of itself in tail position becomes a counted jump.")

(defn last-of [node]
  (if-let [more (:next node)]
    (last-of more)
    node))
