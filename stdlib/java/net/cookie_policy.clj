(ns java.net.cookie-policy
  (:require [kiln.class :refer [extend-class]])
  (:import (java.net CookiePolicy HttpCookie URI)))

(extend-class CookiePolicy
  (def ^CookiePolicy ACCEPT_ALL (reify CookiePolicy (shouldAccept [_ _uri _cookie] true)))
  (def ^CookiePolicy ACCEPT_NONE (reify CookiePolicy (shouldAccept [_ _uri _cookie] false)))
  (def ^CookiePolicy ACCEPT_ORIGINAL_SERVER
    (reify CookiePolicy
      (shouldAccept [_ uri cookie]
        (boolean (and uri cookie (HttpCookie/domainMatches (.getDomain ^HttpCookie cookie) (.getHost ^URI uri))))))))
