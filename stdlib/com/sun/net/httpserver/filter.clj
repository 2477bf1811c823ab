(ns com.sun.net.httpserver.filter
  "The filters that Filter makes from functions."
  (:require [com.sun.net.httpserver.http-exchange]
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

(defclass ^:final Adapted [^HttpExchange exchange ^Request request] :extends HttpExchange
  (getRequestHeaders [_] (.getRequestHeaders request))
  (getRequestURI [_] (.getRequestURI request))
  (getRequestMethod [_] (.getRequestMethod request))
  (getProtocol [_] (.getProtocol exchange))
  (getRequestBody [_] (.getRequestBody exchange))
  (getResponseHeaders [_] (.getResponseHeaders exchange))
  (sendResponseHeaders [_ code length] (.sendResponseHeaders exchange code length))
  (getResponseCode [_] (.getResponseCode exchange))
  (getResponseBody [_] (.getResponseBody exchange))
  (setStreams [_ in out] (.setStreams exchange in out))
  (getHttpContext [_] (.getHttpContext exchange))
  (getLocalAddress [_] (.getLocalAddress exchange))
  (getRemoteAddress [_] (.getRemoteAddress exchange))
  (getPrincipal [_] (.getPrincipal exchange))
  (getAttribute [_ label] (.getAttribute exchange label))
  (setAttribute [_ label value] (.setAttribute exchange label value))
  (close [_] (.close exchange)))

(extend-class Filter
  (^:static ^Filter beforeHandler [^String label ^Consumer operation]
    (step label operation (fn [exchange ^Filter$Chain chain] (.accept operation exchange) (.doFilter chain exchange))))
  (^:static ^Filter afterHandler [^String label ^Consumer operation]
    (step label operation (fn [exchange ^Filter$Chain chain] (.doFilter chain exchange) (.accept operation exchange))))
  (^:static ^Filter adaptRequest [^String label ^UnaryOperator operation]
    (step label operation
          (fn [exchange ^Filter$Chain chain] (.doFilter chain (Adapted. exchange (.apply operation exchange)))))))
