(ns diagnostics.replaceable-class)

(defn text [path]
  (java.nio.file.Files/readString path))
