(ns warnings.unhinted-members
  "A driver in another target may implement java.sql, so only the misspelt call gets a warning.")

(defn first-name [connection]
  (let [rows (.executeQuery (.prepareStatement connection "select name from people"))]
    [(.getColumnLabel (.getMetaData rows) 1) (.wasNull rows) (.getSavepointId rows) (.getColumnLable rows 1)]))
