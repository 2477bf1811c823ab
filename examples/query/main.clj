(ns query.main
  "Prints the parameters of each query string among its arguments."
  (:require [ring.util.codec :as codec]))

(defn -main [& queries]
  (doseq [query queries]
    (prn (codec/form-decode query))))
