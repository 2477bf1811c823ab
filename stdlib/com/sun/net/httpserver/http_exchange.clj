(ns com.sun.net.httpserver.http-exchange
  "The abstract classes of the HTTP server, which name one another. The static methods of HttpServer and Filter are
  in the files of those names."
  (:require [com.sun.net.httpserver.headers]
            [com.sun.net.httpserver.request]
            [java.net.inet-socket-address]
            [kiln.class :refer [defclass defclasses]])
  (:import (com.sun.net.httpserver Headers HttpHandler Request)
           (java.io InputStream OutputStream)
           (java.net InetSocketAddress URI)
           (java.util Iterator List Map Objects)
           (java.util.concurrent Executor)))

(defclass com.sun.net.httpserver.HttpPrincipal [^String username ^String realm]
  java.security.Principal
  (new [_ ^String username ^String realm] (Objects/requireNonNull username) (Objects/requireNonNull realm))
  (^String getName [_] (str realm ":" username))
  (^String getUsername [_] username)
  (^String getRealm [_] realm)
  (equals [_ other]
    (and (instance? HttpPrincipal other)
         (= username (.-username ^HttpPrincipal other))
         (= realm (.-realm ^HttpPrincipal other))))
  (hashCode [_] (.hashCode (str username realm)))
  (toString [this] (.getName this)))

(defclass ^:abstract com.sun.net.httpserver.Authenticator$Result [] (new [_]))

(defclass com.sun.net.httpserver.Authenticator$Success [^HttpPrincipal principal] :extends Authenticator$Result
  (^HttpPrincipal getPrincipal [_] principal))

(defclass com.sun.net.httpserver.Authenticator$Failure [^int code] :extends Authenticator$Result
  (^int getResponseCode [_] code))

(defclass com.sun.net.httpserver.Authenticator$Retry [^int code] :extends Authenticator$Result
  (^int getResponseCode [_] code))

(defclasses
  (defclass ^:abstract com.sun.net.httpserver.HttpExchange []
    java.lang.AutoCloseable
    Request
    (new [_])
    (^:abstract ^Headers getRequestHeaders [this])
    (^:abstract ^URI getRequestURI [this])
    (^:abstract ^String getRequestMethod [this])
    (^:abstract ^String getProtocol [this])
    (^:abstract ^InputStream getRequestBody [this])
    (^:abstract ^Headers getResponseHeaders [this])
    (^:abstract ^void sendResponseHeaders [this ^int code ^long length])
    (^:abstract ^int getResponseCode [this])
    (^:abstract ^OutputStream getResponseBody [this])
    (^:abstract ^void setStreams [this ^InputStream in ^OutputStream out])
    (^:abstract ^HttpContext getHttpContext [this])
    (^:abstract ^InetSocketAddress getLocalAddress [this])
    (^:abstract ^InetSocketAddress getRemoteAddress [this])
    (^:abstract ^HttpPrincipal getPrincipal [this])
    (^:abstract getAttribute [this ^String label])
    (^:abstract ^void setAttribute [this ^String label value])
    (^:abstract ^void close [this]))

  (defclass ^:abstract com.sun.net.httpserver.Authenticator []
    (new [_])
    (^:abstract ^Authenticator$Result authenticate [this ^HttpExchange exchange]))

  (defclass ^:abstract com.sun.net.httpserver.HttpContext []
    (new [_])
    (^:abstract ^String getPath [this])
    (^:abstract ^HttpServer getServer [this])
    (^:abstract ^HttpHandler getHandler [this])
    (^:abstract ^void setHandler [this ^HttpHandler handler])
    (^:abstract ^Authenticator getAuthenticator [this])
    (^:abstract ^Authenticator setAuthenticator [this ^Authenticator authenticator])
    (^:abstract ^Map getAttributes [this])
    (^:abstract ^List getFilters [this]))

  (defclass ^:abstract com.sun.net.httpserver.HttpServer []
    (new [_])
    (^:abstract ^void bind [this ^InetSocketAddress address ^int backlog])
    (^:abstract ^InetSocketAddress getAddress [this])
    (^:abstract ^void setExecutor [this ^Executor executor])
    (^:abstract ^Executor getExecutor [this])
    (^:abstract ^HttpContext createContext [this ^String path])
    (^:abstract ^HttpContext createContext [this ^String path ^HttpHandler handler])
    (^:abstract ^void removeContext [this ^String path])
    (^:abstract ^void removeContext [this ^HttpContext context])
    (^:abstract ^void start [this])
    (^:abstract ^void stop [this ^int seconds]))

  (defclass ^:abstract com.sun.net.httpserver.Filter []
    (new [_])
    (^:abstract ^void doFilter [this ^HttpExchange exchange ^Filter$Chain chain])
    (^:abstract ^String description [this]))

  (defclass com.sun.net.httpserver.Filter$Chain [^Iterator remaining ^HttpHandler handler]
    (new [_ ^List filters ^HttpHandler handler] (set! remaining (.iterator filters)))
    (^void doFilter [this ^HttpExchange exchange]
      (if (.hasNext remaining)
        (.doFilter ^Filter (.next remaining) exchange this)
        (.handle handler exchange)))))
