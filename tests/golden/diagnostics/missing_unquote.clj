(ns diagnostics.missing-unquote)

(defmacro twice [form]
  `(do form form))

(twice (println "again"))
