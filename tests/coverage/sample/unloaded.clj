(ns sample.unloaded)

(def started (atom false)) ; 0

(defn start [] ; 0
  (reset! started true)) ; 0
