(ns linking.changed-names
  "A lookup of a constant name sees each change that the program makes to its namespaces."
  (:require clojure.set clojure.string))

(def kept 1)
(def dropped 2)

(defn report []
  (prn (resolve 'kept) (resolve 'dropped) (resolve 'added) (resolve 'union) (resolve 'text/trim)
       (resolve 'made.here/value) (resolve 'inc) (resolve 'shape))
  (prn (sort (keys (ns-publics 'linking.changed-names)))))

(defn -main []
  (binding [*ns* (the-ns 'linking.changed-names)]
    (report)
    (ns-unmap *ns* 'dropped)
    (ns-unmap *ns* 'inc)
    (intern *ns* 'added 3)
    (refer 'clojure.set :only '[union])
    (alias 'text 'clojure.string)
    (intern (create-ns 'made.here) 'value 4)
    (eval '(deftype shape []))
    (report)
    (prn (Class/forName "linking.changed_names.shape"))
    (remove-ns 'made.here)
    (ns-unalias *ns* 'text)
    (report)))
