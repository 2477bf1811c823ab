(ns diagnostics.recur-across-try)

(defn retry [attempt!]
  (try
    (attempt!)
    (catch Exception _
      (recur attempt!))))
