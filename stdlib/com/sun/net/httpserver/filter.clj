(ns com.sun.net.httpserver.filter
  "The filters that Filter makes from functions."
  (:require [com.sun.net.httpserver.http-exchange]
            [com.sun.net.httpserver.internal.delegation :refer [defdelegate]]
            [kiln.class :refer [defclass extend-class]])
  (:import (com.sun.net.httpserver Filter Filter$Chain HttpExchange Request)
           (java.util Objects)
           (java.util.function Consumer UnaryOperator)))

(defclass ^:final Step [^String label work] :extends Filter
  (description [_] label)
  (doFilter [_ exchange chain] (work exchange chain)))

(defn- step [label operation work]
  (Objects/requireNonNull operation)
  (Step. (Objects/requireNonNull label) work))

(defdelegate ^:final Adapted [^HttpExchange exchange ^Request request] HttpExchange
  (getRequestHeaders [_] (.getRequestHeaders request))
  (getRequestURI [_] (.getRequestURI request))
  (getRequestMethod [_] (.getRequestMethod request)))

(extend-class Filter
  (^:static ^Filter beforeHandler [^String label ^Consumer operation]
    (step label operation (fn [exchange ^Filter$Chain chain] (.accept operation exchange) (.doFilter chain exchange))))
  (^:static ^Filter afterHandler [^String label ^Consumer operation]
    (step label operation (fn [exchange ^Filter$Chain chain] (.doFilter chain exchange) (.accept operation exchange))))
  (^:static ^Filter adaptRequest [^String label ^UnaryOperator operation]
    (step label operation
          (fn [exchange ^Filter$Chain chain] (.doFilter chain (Adapted. exchange (.apply operation exchange)))))))
