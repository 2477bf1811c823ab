(ns java.net.cookie-handler
  (:require [kiln.class :refer [defclass]])
  (:import (java.net URI)
           (java.util Map)))

(defclass ^:abstract java.net.CookieHandler []
  (def ^:private DEFAULT (atom nil))
  (^:static ^CookieHandler getDefault [] @CookieHandler/DEFAULT)
  (^:static ^void setDefault [^CookieHandler handler] (reset! CookieHandler/DEFAULT handler))
  (^:abstract ^Map get [_ ^URI uri ^Map request-headers])
  (^:abstract ^void put [_ ^URI uri ^Map response-headers]))
