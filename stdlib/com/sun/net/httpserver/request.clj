(ns com.sun.net.httpserver.request
  "The default method of Request."
  (:require [com.sun.net.httpserver.headers]
            [kiln.class :refer [extend-class]])
  (:import (com.sun.net.httpserver Headers Request)
           (java.util List Map Objects)))

(extend-class Request
  (^Request with [request ^String label ^List values]
    (Objects/requireNonNull values)
    (let [all (Headers. (.getRequestHeaders request))
          _ (when-not (.containsKey all label) (.put all label values))
          fields (Headers/of ^Map all)]
      (reify Request
        (getRequestHeaders [_] fields)
        (getRequestMethod [_] (.getRequestMethod request))
        (getRequestURI [_] (.getRequestURI request))))))
