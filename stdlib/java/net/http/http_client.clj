(ns java.net.http.http-client
  (:require [java.net.client.text :as text]
            [java.net.http.http-request :refer [parts-of]]
            [java.net.http.http-response]
            [java.net.http.options :refer [checked-duration millis refuse]]
            [java.net.http.sending :as sending]
            [java.net.http.web-socket :as web-socket]
            [kiln.class :refer [defclass defclasses extend-class]])
  (:import (java.io IOException)
           (java.net ConnectException InetAddress ProtocolException ProxySelector)
           (java.net.client.connections Call Pool)
           (java.net.http HttpClient$Builder HttpClient$Redirect HttpClient$Version HttpConnectTimeoutException
                          HttpRequest HttpResponse HttpResponse$BodyHandler HttpResponse$PushPromiseHandler
                          HttpTimeoutException WebSocket$Builder)
           (java.time Duration)
           (java.util HashSet Objects Optional)
           (java.util.concurrent CancellationException CompletableFuture CompletionException)
           (javax.net.ssl SSLContext SSLException SSLHandshakeException SSLParameters)))

;; The calls under way. The monitor guards both fields.
(defclass ^:final Activity [^Pool pool ^HashSet calls ^:unsynchronized-mutable ^boolean shut]
  (^Call begin [this]
    (let [call (Call.)]
      (locking this (if shut (throw (IOException. "closed")) (.add calls call)))
      (.hold call :activity #(.end this call))
      call))
  (^void end [this ^Call call] (locking this (when (and (.remove calls call) shut) (.notifyAll this))))
  (^void shutdown [this]
    (locking this (set! shut true) (.notifyAll this))
    (.close pool))
  (^void abort [this]
    (doseq [^Call call (locking this (vec calls))] (.abort call (IOException. "shutdownNow"))))
  (^boolean isOver [this] (locking this (and shut (.isEmpty calls))))
  (^boolean await [this ^long milliseconds]
    (let [deadline (+ (System/nanoTime) (* 1000000 milliseconds))]
      (locking this
        (loop []
          (let [left (- deadline (System/nanoTime))]
            (when (and (pos? left) (not (.isOver this)))
              (.wait this (inc (quot left 1000000)))
              (recur))))
        (.isOver this)))))

(defn- send-within
  "A call is over once it has both given its response and come to the end of the body, in either order."
  [settings ^Activity activity ^Call call request handler]
  (let [body-ended (CompletableFuture.)]
    (try (let [response (sending/respond settings call request handler #(.complete body-ended nil))]
           (.thenRun body-ended #(.end activity call))
           response)
         (catch Throwable failure
           (.abort call failure)
           (throw (.cause call))))))

(defn- as-thrown-by-send
  "`send` throws only a few classes, each with the failure as its cause."
  ^Throwable [^Throwable failure]
  (let [message (.getMessage failure)]
    (if (and (instance? HttpTimeoutException failure) (not (instance? HttpConnectTimeoutException failure)))
      failure
      (.initCause ^Throwable (condp instance? failure
                               IllegalArgumentException (IllegalArgumentException. message)
                               SecurityException (SecurityException. message)
                               HttpConnectTimeoutException (HttpConnectTimeoutException. message)
                               ConnectException (ConnectException. message)
                               SSLHandshakeException (SSLHandshakeException. message)
                               SSLException (SSLException. message)
                               ProtocolException (ProtocolException. message)
                               (IOException. message))
                  failure))))

(defclasses
  (defclass ^:abstract java.net.http.HttpClient []
    java.lang.AutoCloseable
    (^:static ^HttpClient$Builder newBuilder []
      (ClientBuilder. {:redirects HttpClient$Redirect/NEVER :version HttpClient$Version/HTTP_2}))
    (^:static ^HttpClient newHttpClient [] (.build (HttpClient/newBuilder)))
    (^:abstract ^Optional authenticator [_])
    (^:abstract ^Optional connectTimeout [_])
    (^:abstract ^Optional cookieHandler [_])
    (^:abstract ^Optional executor [_])
    (^:abstract ^Optional proxy [_])
    (^:abstract ^HttpClient$Redirect followRedirects [_])
    (^:abstract ^HttpClient$Version version [_])
    (^:abstract ^SSLContext sslContext [_])
    (^:abstract ^SSLParameters sslParameters [_])
    (^:abstract ^HttpResponse send [_ ^HttpRequest request ^HttpResponse$BodyHandler handler])
    (^:abstract ^CompletableFuture sendAsync [_ ^HttpRequest request ^HttpResponse$BodyHandler handler])
    (^:abstract ^CompletableFuture sendAsync
     [_ ^HttpRequest request ^HttpResponse$BodyHandler handler ^HttpResponse$PushPromiseHandler pushes])
    (^WebSocket$Builder newWebSocketBuilder [_] (throw (UnsupportedOperationException.)))
    (^void shutdown [_])
    (^void shutdownNow [this] (.shutdown this))
    (^boolean isTerminated [_] false)
    (^boolean awaitTermination [_ ^Duration duration] (Objects/requireNonNull duration) true)
    (^void close [this]
      (.shutdown this)
      (loop [interrupted? false]
        (case (try (.awaitTermination this (Duration/ofDays 1)) (catch InterruptedException _ nil))
          true (when interrupted? (.interrupt (Thread/currentThread)))
          false (recur interrupted?)
          nil (do (.shutdownNow this) (recur true))))))

  (defclass ^:final Client [settings ^Activity activity]
    :extends HttpClient
    (authenticator [_] (Optional/ofNullable (:authenticator settings)))
    (connectTimeout [_] (Optional/ofNullable (:connect-timeout settings)))
    (cookieHandler [_] (Optional/ofNullable (:cookie-handler settings)))
    (executor [_] (Optional/ofNullable (:executor settings)))
    (proxy [_] (Optional/ofNullable (:proxy settings)))
    (followRedirects [_] (:redirects settings))
    (version [_] (:version settings))
    (sslContext [_] (sending/ssl-context settings))
    (sslParameters [this]
      (sending/copied-parameters (or (:ssl-parameters settings) (.getDefaultSSLParameters (.sslContext this)))))

    (send [_ request handler]
      (Objects/requireNonNull handler)
      (when (Thread/interrupted) (throw (InterruptedException.)))
      (let [parts (parts-of (Objects/requireNonNull request))]
        ;; The caller may be the executor's only thread.
        (try (send-within (dissoc settings :executor) activity (.begin activity) parts handler)
             (catch InterruptedException failure (throw failure))
             (catch Throwable failure
               (throw (if (Thread/interrupted) (InterruptedException.) (as-thrown-by-send failure)))))))
    (sendAsync [this request handler] (.sendAsync this request handler nil))
    ;; Only a server that speaks HTTP/2 can push.
    (sendAsync [_ request handler _pushes]
      (Objects/requireNonNull handler)
      (let [parts (parts-of (Objects/requireNonNull request)), response (CompletableFuture.)]
        (try (let [call (.begin activity)]
               (.exceptionally response #(when (instance? CancellationException %) (.abort call %)))
               (sending/in-background
                #(try (.complete response (send-within settings activity call parts handler))
                      (catch Throwable failure (.completeExceptionally response (CompletionException. failure))))))
             (catch IOException failure (.completeExceptionally response failure)))
        response))
    (newWebSocketBuilder [_] (web-socket/builder settings #(.begin activity)))

    (shutdown [_] (.shutdown activity))
    (shutdownNow [_] (doto activity (.shutdown) (.abort)))
    (isTerminated [_] (.isOver activity))
    (awaitTermination [_ duration] (.await activity (if (.isNegative ^Duration duration) 0 (millis duration)))))

  (defclass ^:final ClientBuilder [^:unsynchronized-mutable settings]
    HttpClient$Builder
    (authenticator [this given] (.with this :authenticator given))
    (connectTimeout [this given] (.with this :connect-timeout (checked-duration given)))
    (cookieHandler [this given] (.with this :cookie-handler given))
    (executor [this given] (.with this :executor given))
    (followRedirects [this given] (.with this :redirects given))
    (proxy [this given] (.with this :proxy given))
    (sslContext [this given] (.with this :ssl-context given))
    (sslParameters [this given] (.with this :ssl-parameters (sending/copied-parameters given)))
    (version [this given] (.with this :version given))
    (localAddress [this given] (set! settings (assoc settings :local-address given)) this)
    ;; Only the streams of HTTP/2 have priorities.
    (priority [this given] (if (<= 1 given 256) this (refuse "priority must be between 1 and 256")))
    (build [_]
      (let [pool (Pool. Long/MAX_VALUE (text/integer-property "jdk.httpclient.keepalive.timeout" 30))]
        (Client. (assoc settings :pool pool :known (atom {}) :default-proxy (ProxySelector/getDefault)
                        :user-agent (str "Java-http-client/" (System/getProperty "java.version")))
                 (Activity. pool (HashSet.) false))))
    (^:private with [this setting value]
      (set! settings (assoc settings setting (Objects/requireNonNull value)))
      this)))

(extend-class HttpClient$Builder
  (def ^ProxySelector NO_PROXY (ProxySelector/of nil))
  (^HttpClient$Builder localAddress [_ ^InetAddress _address] (throw (UnsupportedOperationException.))))
