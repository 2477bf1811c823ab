(ns diagnostics.no-follow-ons.unreadable)

(defn early [] (nowhere)) ; mistake
(def odd {:a}) ; mistake
(defn late [] (unseen))
