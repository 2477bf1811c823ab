(ns java.io.file
  "The members of File that lead to other packages."
  (:require [java.nio.file.linux.file-system :refer [text->path]]
            [kiln.class :refer [extend-class]])
  (:import (java.io File)
           (java.net URL)
           (java.nio.file Path)))

(extend-class File
  (^Path toPath [this] (text->path (.getPath this)))
  (^URL toURL [this]
    (let [path (.getAbsolutePath this)]
      (URL. (str "file:" path (when (and (.isDirectory this) (not (.endsWith path "/"))) "/"))))))
