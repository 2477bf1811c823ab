(ns faulty.value)

(def ^:export rate 20)
