(ns java.net.url-reading
  "Lets `slurp` and clojure.java.io open any URL. The transpiler loads this for code that may give them one, so that
  other programs link no HTTP and no TLS. See transpiler/load/url_reading.h."
  (:require [java.net.url]))

(kiln.lang.Streams/setUrlOpener (fn [^java.net.URL url] (.openStream url)))
