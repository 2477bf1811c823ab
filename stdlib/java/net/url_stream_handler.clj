(ns java.net.url-stream-handler
  (:require [kiln.class :refer [defclass]])
  (:import (java.net Proxy URL URLConnection)))

;; A handler opens URLs and gives their default port. It cannot change how they are parsed, printed or compared.
(defclass ^:abstract java.net.URLStreamHandler []
  (^:abstract ^URLConnection openConnection [_ ^URL url])
  (^URLConnection openConnection [_ ^URL url ^Proxy route]
    (when-not (and url route) (throw (IllegalArgumentException. (if url "null proxy" "null url"))))
    (throw (UnsupportedOperationException. "Method not implemented.")))
  (^int getDefaultPort [_] -1))
