(ns faults.loading-again.inner)

(println "loading inner")

(defmacro twice [form] `[~form ~form])
