(ns shop.broken)

(def port (Long/parseLong "none"))

(defn ^:export address ^String [] (str "port " port))
