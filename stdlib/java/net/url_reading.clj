(ns java.net.url-reading
  "Lets `slurp`, clojure.java.io and URL.openStream open any URL. The transpiler loads this for code that may give them
  one, so that other programs link no HTTP and no TLS. See transpiler/load/url_reading.h."
  (:require [java.net.url :refer [open-stream]]))

(kiln.lang.Streams/setUrlOpener open-stream)
