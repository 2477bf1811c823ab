(ns java.nio.file.spi.file-system-provider
  "The installed providers. The class itself is defined beside FileSystem."
  (:require [java.nio.file.file-system]
            [java.nio.file.linux.file-system :refer [default-file-system]]
            [java.nio.file.zip.file-system :refer [zip-provider]]
            [kiln.class :refer [extend-class]])
  (:import (java.nio.file.spi FileSystemProvider)
           (java.util ArrayList Collections List)))

(extend-class FileSystemProvider
  (^:static ^List installedProviders []
    (Collections/unmodifiableList (ArrayList. [(.provider (default-file-system)) (zip-provider)]))))
