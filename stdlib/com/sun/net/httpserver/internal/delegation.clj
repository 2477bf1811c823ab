(ns com.sun.net.httpserver.internal.delegation
  "Exchanges that stand in front of another."
  (:require [kiln.class :refer [defclass]]))

(defmacro defdelegate
  "As defclass, for a subclass of HttpExchange. What the members leave out is passed to the first field."
  [class-name fields superclass & members]
  (let [own? (set (map first members))]
    `(defclass ~class-name ~fields :extends ~superclass
       ~@members
       ~@(for [[method & parameters]
               '[[getRequestHeaders] [getRequestURI] [getRequestMethod] [getProtocol] [getRequestBody]
                 [getResponseHeaders] [sendResponseHeaders code length] [getResponseCode] [getResponseBody]
                 [setStreams in out] [getHttpContext] [getLocalAddress] [getRemoteAddress] [getPrincipal]
                 [getAttribute label] [setAttribute label value] [close]]
               :when (not (own? method))]
           `(~method [~'_ ~@parameters] (. ~(first fields) ~method ~@parameters))))))
