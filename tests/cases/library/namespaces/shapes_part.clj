(in-ns 'library.namespaces.shapes)

(println "loading the part, in" (ns-name *ns*) *file*)

(defn from-part [] (secret))
