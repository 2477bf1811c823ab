(ns library.namespaces.tools)

(defn hammer [] :hammer)
(defn saw [] :saw)
