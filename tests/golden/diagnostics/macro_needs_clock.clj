(ns diagnostics.macro-needs-clock)

(def started (System/currentTimeMillis))

(defmacro time-of-build [] started)

(defn version []
  (str "built at " (time-of-build)))
