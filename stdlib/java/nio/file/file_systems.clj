(ns java.nio.file.file-systems
  "Finding and opening file systems."
  (:require [java.nio.file.file-system :refer [with-scheme]]
            [java.nio.file.linux.file-system :refer [default-file-system]]
            [java.nio.file.spi.file-system-provider]
            [kiln.class :refer [defclass]])
  (:import (java.net URI)
           (java.nio.file FileSystem Path ProviderNotFoundException)
           (java.nio.file.spi FileSystemProvider)
           (java.util Map Objects)))

(defn- provider-of-uri ^FileSystemProvider [^URI uri]
  (let [scheme (or (.getScheme uri) (throw (IllegalArgumentException. (str uri))))]
    (or (with-scheme scheme (FileSystemProvider/installedProviders))
        (throw (ProviderNotFoundException. (str "Provider \"" scheme "\" not found"))))))

(defn- open-path [^Path path ^Map settings]
  (Objects/requireNonNull path)
  (or (some (fn [^FileSystemProvider provider]
              (try (.newFileSystem provider path settings) (catch UnsupportedOperationException _ nil)))
            (FileSystemProvider/installedProviders))
      (throw (ProviderNotFoundException. "Provider not found"))))

;; A class loader has no providers to add, since a program is linked whole.
(defclass ^:final java.nio.file.FileSystems []
  (^:private new [_])
  (^:static ^FileSystem getDefault [] (default-file-system))
  (^:static ^FileSystem getFileSystem [^URI uri] (.getFileSystem (provider-of-uri uri) uri))
  (^:static ^FileSystem newFileSystem [^URI uri ^Map settings] (.newFileSystem (provider-of-uri uri) uri settings))
  (^:static ^FileSystem newFileSystem [^URI uri ^Map settings ^ClassLoader _] (FileSystems/newFileSystem uri settings))
  (^:static ^FileSystem newFileSystem [^Path path] (open-path path {}))
  (^:static ^FileSystem newFileSystem [^Path path ^ClassLoader _] (open-path path {}))
  (^:static ^FileSystem newFileSystem [^Path path ^Map settings] (open-path path settings))
  (^:static ^FileSystem newFileSystem [^Path path ^Map settings ^ClassLoader _] (open-path path settings)))
