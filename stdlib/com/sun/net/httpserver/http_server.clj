(ns com.sun.net.httpserver.http-server
  "The HTTP server as a program sets it up: its address, its executor and its contexts."
  (:require [com.sun.net.httpserver.http-exchange]
            [com.sun.net.httpserver.internal.dispatcher]
            [java.net.internal.endpoint :as endpoint]
            [java.net.internal.system :as system]
            [java.net.standard-socket-options :as options]
            [java.util.concurrent.copy-on-write-array-list]
            [java.util.concurrent.thread-pool-executor]
            [kiln.class :refer [defclass extend-class]])
  (:import (com.sun.net.httpserver Authenticator Filter HttpContext HttpHandler HttpServer)
           (com.sun.net.httpserver.internal.dispatcher Dispatcher)
           (java.net BindException InetSocketAddress StandardSocketOptions)
           (java.net.internal.endpoint Endpoint)
           (java.util List Map Objects)
           (java.util.concurrent ConcurrentHashMap CopyOnWriteArrayList Executor ThreadPoolExecutor)))

(defclass ^:final Context
  [^HttpServer server ^String path ^:volatile-mutable ^HttpHandler handler
   ^:volatile-mutable ^Authenticator authenticator ^Map attributes ^List filters]
  :extends HttpContext
  (getServer [_] server)
  (getPath [_] path)
  (getHandler [_] handler)
  (setHandler [_ given]
    (Objects/requireNonNull given "Null handler parameter")
    (when handler (throw (IllegalArgumentException. "handler already set")))
    (set! handler given))
  (getAuthenticator [_] authenticator)
  (setAuthenticator [_ given] (let [earlier authenticator] (set! authenticator given) earlier))
  (getAttributes [_] attributes)
  (getFilters [_] filters))

(defn- thread-count
  "How many handlers can run at once, as far as can be told."
  ^long [executor]
  (cond (nil? executor) 1
        (instance? ThreadPoolExecutor executor)
        (let [^ThreadPoolExecutor pool executor]
          ;; A pool with a queue seldom grows past its core.
          (long (if (pos? (.getCorePoolSize pool)) (.getCorePoolSize pool) (.getMaximumPoolSize pool))))
        :else Integer/MAX_VALUE))

;; The system allows no more than its own limit. The JVM's 50 would make a burst of clients wait for a second.
(def ^:private ^:const default-backlog 4096)

;; `contexts` is an Object[], with the longest paths first. `face` is the server that a program sees.
(defclass ^:final Server
  [^Endpoint listener ^:volatile-mutable ^objects contexts ^:volatile-mutable ^Executor executor
   ^:volatile-mutable ^Dispatcher dispatcher ^:public ^:unsynchronized-mutable ^HttpServer face]
  :extends HttpServer
  (new [this]
    (set! listener (endpoint/internet system/stream))
    (set! contexts (object-array 0))
    (set! face this))

  (bind [_ address backlog]
    (when (.-local listener) (throw (BindException. "HttpServer already bound")))
    (let [local (.sockaddrOf listener (endpoint/bindable (Objects/requireNonNull address "null address")))]
      ;; Connections inherit TCP_NODELAY, which suits responses that are sent whole.
      (doseq [option [StandardSocketOptions/SO_REUSEADDR StandardSocketOptions/TCP_NODELAY]]
        (options/write-option! (.descriptor listener) (.-family listener) option true))
      (.listen listener local (if (pos? backlog) backlog default-backlog))))
  (getAddress [_] (.localAddress listener))
  (^void checkUnstarted [_] (when dispatcher (throw (IllegalStateException. "server already started"))))
  (setExecutor [this given] (.checkUnstarted this) (set! executor given))
  (getExecutor [_] (or executor (when dispatcher (reify Executor (execute [_ task] (.run ^Runnable task))))))

  (^:private ^Context contextFor [_ ^String path]
    (let [all contexts]
      (loop [i 0]
        (when (< i (alength all))
          (let [^Context context (aget all i)]
            (if (.startsWith path (.getPath context)) context (recur (inc i))))))))
  (^:private ^Context contextAt [this ^String path]
    (let [context (.contextFor this path)]
      (when (and context (= path (.getPath context))) context)))
  (^HttpContext createContext [this ^String path]
    (when-not (.startsWith path "/") (throw (IllegalArgumentException. "Illegal value for path or protocol")))
    (locking this
      (when (.contextAt this path) (throw (IllegalArgumentException. "cannot add context to list")))
      (let [context (Context. face path nil nil (ConcurrentHashMap.) (CopyOnWriteArrayList.))]
        (set! contexts (object-array (sort-by #(- (.length (.getPath ^Context %))) (cons context contexts))))
        context)))
  (^HttpContext createContext [this ^String path ^HttpHandler handler]
    (Objects/requireNonNull handler "null handler, or path parameter")
    (doto (.createContext this path) (.setHandler handler)))
  (^void removeContext [this ^String path]
    (locking this
      (.removeContext this ^HttpContext (or (.contextAt this (Objects/requireNonNull path))
                                            (throw (IllegalArgumentException. "cannot remove element from list"))))))
  (^void removeContext [this ^HttpContext context]
    (locking this
      (when-not (some #(identical? context %) contexts) (throw (IllegalArgumentException. "no such context in list")))
      (set! contexts (object-array (remove #(identical? context %) contexts)))))

  ;; See Dispatcher for the two functions.
  (^void startWith [this secure present]
    (locking this
      (when (or dispatcher (nil? (.-local listener)) (.-closed? listener))
        (throw (IllegalStateException. "server in wrong state")))
      (set! dispatcher (Dispatcher. (.descriptor listener) executor (thread-count executor) #(.contextFor this %)
                                    secure present))
      (.start dispatcher)))
  (start [this] (.startWith this nil nil))
  (stop [this seconds]
    (when (neg? seconds) (throw (IllegalArgumentException. "negative delay parameter")))
    (locking this (.close listener))
    (some-> dispatcher (.stop seconds))))

(defn bound [^HttpServer server address ^long backlog]
  (when address
    (try (.bind server address (int backlog))
         (catch java.io.IOException e (.stop server 0) (throw e))))
  server)

(defn serving
  "Gives a new server its one context, and binds it."
  [^HttpServer server address backlog ^String path ^HttpHandler handler filters]
  (let [context (.createContext server path handler)]
    (doseq [step (Objects/requireNonNull filters)] (.add (.getFilters context) (Objects/requireNonNull step)))
    (bound server address (long backlog))))

(extend-class HttpServer
  (^:static ^HttpServer create [] (Server.))
  (^:static ^HttpServer create [^InetSocketAddress address ^int backlog] (bound (Server.) address backlog))
  (^:static ^HttpServer create [^InetSocketAddress address ^int backlog ^String path ^HttpHandler handler
                                ^Filter/1 filters]
    (serving (Server.) address backlog path handler filters)))
