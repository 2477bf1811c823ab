(ns linking.unusual-names
  "Constant names that mean a var of another name, or a class that does not look like one."
  (:require [clojure.string :refer [upper-case] :rename {upper-case shout}]))

(deftype node [])
(def Capital 1)

(defn -main []
  (binding [*ns* (the-ns 'linking.unusual-names)]
    (prn (resolve 'shout) (resolve 'upper-case) (resolve 'node))
    (prn (resolve 'Capital) (resolve 'String) (resolve 'java.util.List) (resolve 'long/2))))
