(ns diagnostics.missing-import)

(defn attempt [f]
  (try (f)
       (catch ExceptionInfo e (ex-data e))))
