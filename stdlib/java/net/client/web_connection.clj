(ns java.net.client.web-connection
  "The connections of http: and https: URLs."
  (:require [java.net.client.credentials :as credentials]
            [java.net.client.exchange :as exchange]
            [java.net.client.text :as text]
            [java.net.client.web-request :as web-request]
            [java.net.url-connection :refer [grouped-fields last-value request-fields]]
            [javax.net.ssl.https-url-connection :refer [strict?]]
            [javax.net.ssl.internal.trust :refer [name-complaint]]
            [kiln.class :refer [defclass]])
  (:import (java.io BufferedOutputStream ByteArrayOutputStream FileNotFoundException IOException InputStream
                    OutputStream)
           (java.net CookieHandler HttpURLConnection MalformedURLException ProtocolException Proxy Socket
                     SocketException URL)
           (java.net.client.connections Call Connection)
           (java.net.internal.http_messages Head)
           (java.util Objects Optional)
           (javax.net.ssl HostnameVerifier HttpsURLConnection SSLSession SSLSocket SSLSocketFactory)))

(defn- admitted?
  "Rejects a field that would break the request's lines. Those that only the connection may set are left out silently,
  as on the JVM."
  [^String field ^String value]
  (Objects/requireNonNull field "key is null")
  (when-not (text/token? field)
    (throw (IllegalArgumentException. (str "Illegal character(s) in message header field: " field))))
  (when (and value (or (.contains value "\n") (.contains value "\r")))
    (throw (IllegalArgumentException. (str "Illegal character(s) in message header value: " value))))
  (let [lowered (text/lower field)]
    (or (Boolean/getBoolean "sun.net.http.allowRestrictedHeaders")
        (if (= lowered "connection")
          (.equalsIgnoreCase "close" value)
          (not (or (.startsWith lowered "sec-")
                   (#{"access-control-request-headers" "access-control-request-method" "content-length"
                      "content-transfer-encoding" "host" "keep-alive" "origin" "trailer" "transfer-encoding" "upgrade"
                      "via"} lowered)))))))

(defn- shown-fields [connection]
  (credentials/without (request-fields connection) #{"authorization" "proxy-authorization"}))

;; Gathers small writes into chunks, and ends the body when it is closed.
(defclass ^:final ChunkingOutput [^OutputStream body ^OutputStream gathered]
  :extends OutputStream
  (^void write [_ ^int one] (.write gathered one))
  (^void write [_ ^bytes content ^int offset ^int length] (.write gathered content offset length))
  (flush [_] (.flush gathered))
  (close [_] (.flush gathered) (.close body)))

;; The life of one connection object, `owner`, which has the settings. `tls` gives the :secure and :trust of its route.
;; One thread uses it, but another may call `disconnect`.
(defclass ^:final Progress
  [^HttpURLConnection owner ^Proxy route tls ^Call call cookie-handler ^:public ^:unsynchronized-mutable authenticator
   ^:unsynchronized-mutable plan ^:unsynchronized-mutable ^OutputStream out ^:volatile-mutable outcome
   ^:unsynchronized-mutable failure]
  (new [_ ^HttpURLConnection owner ^Proxy route tls]
    (set! call (Call.))
    (set! cookie-handler (CookieHandler/getDefault)))

  (^:private settings [_]
    (let [timeout #(if (pos? %1) %1 (max 0 (text/integer-property %2 0)))]
      {:method (.getRequestMethod owner)
       :fields (mapv (fn [[field value]] [field (or value "")]) (request-fields owner))
       :follows? (.getInstanceFollowRedirects owner)
       :caches? (.getUseCaches owner)
       :since (.getIfModifiedSince owner)
       :connect-timeout (timeout (.getConnectTimeout owner) "sun.net.client.defaultConnectTimeout")
       :read-timeout (timeout (.getReadTimeout owner) "sun.net.client.defaultReadTimeout")}))
  (^void connect [this]
    (when-not plan
      (set! plan (web-request/connected call (merge (.settings this) (tls)
                                                    {:url (.getURL owner) :proxy route :authenticator authenticator
                                                     :cookie-handler cookie-handler})))
      (set! (.-connected owner) true)))
  (^void disconnect [_]
    (some-> ^InputStream (:body outcome) .close)
    (when (.-connected owner) (.abort call (SocketException. "Socket closed"))))
  (^boolean usesProxy [_] (boolean (if plan (:proxy (:route plan)) (some-> route .address))))
  (^SSLSession session [_]
    (if plan
      (.getSession ^SSLSocket (.-socket ^Connection (:connection (or outcome plan))))
      (throw (IllegalStateException. "connection not yet open"))))

  (^:private ^OutputStream stream [this length]
    (set! plan (assoc (merge plan (.settings this)) :length length))
    (let [[way request :as begun] (web-request/request-of plan)
          body (exchange/begin-request (:connection plan) way request)
          early-head (when (some #(.equalsIgnoreCase "100-continue" %) (credentials/values-of (:fields plan) "Expect"))
                       (exchange/refusal-of-body (:connection plan) way))]
      (set! plan (assoc plan :begun begun :early-head early-head))
      (when early-head (throw (ProtocolException. "Server rejected operation")))
      (if (neg? length) (ChunkingOutput. body (BufferedOutputStream. body (.-chunkLength owner))) body)))
  (^OutputStream output [this]
    (cond (not (.getDoOutput owner))
          (throw (ProtocolException. "cannot write to a URLConnection if doOutput=false - call setDoOutput(true)"))
          (= "TRACE" (.-method owner)) (throw (ProtocolException. "HTTP method TRACE doesn't support output"))
          outcome (throw (ProtocolException. "Cannot write output after reading input.")))
    (when (= "GET" (.-method owner)) (set! (.-method owner) "POST"))
    (.connect this)
    (or out (set! out (cond (pos? (.-chunkLength owner)) (.stream this -1)
                            (neg? (.-fixedContentLengthLong owner)) (ByteArrayOutputStream.)
                            :else (.stream this (.-fixedContentLengthLong owner))))))

  (^:private ^void fetch [this]
    (when (and (nil? out) (nil? (:begun plan))
               (or (pos? (.-chunkLength owner)) (>= (.-fixedContentLengthLong owner) 0)))
      (.output this))
    (.connect this)
    (some-> out .close)
    (web-request/final-exchange call
                                (cond-> (merge plan (.settings this))
                                  (instance? ByteArrayOutputStream out)
                                  (assoc :content (.toByteArray ^ByteArrayOutputStream out)))
                                (fn [sent response]
                                  (set! (.-url owner) (:url sent))
                                  (set! (.-method owner) (:method sent))
                                  (set! outcome response)))
    (let [status (.-status ^Head (:head outcome)), location (str (.getURL owner))]
      (cond (or (== status 404) (== status 410)) (throw (FileNotFoundException. location))
            (>= status 400) (throw (IOException. (str "Server returned HTTP response code: " status " for URL: "
                                                      location))))))
  (^InputStream input [this]
    (when-not (.getDoInput owner)
      (throw (ProtocolException. "Cannot read from URLConnection if doInput=false (call setDoInput(true))")))
    (when-not (or outcome failure)
      (try (.fetch this)
           (catch Exception thrown
             (set! failure thrown)
             (when-not (.errorInput this) (.disconnect this))
             (when-not (or (.errorInput this) (instance? java.net.HttpRetryException thrown)) (set! outcome nil)))))
    (if failure (throw failure) (:body outcome)))
  (^InputStream errorInput [_]
    (when-let [^Head head (:head outcome)]
      (when (and (>= (.-status head) 400) (not (zero? (.-content-length head))) (not= "HEAD" (.-method owner))
                 (not (instance? ProtocolException failure)))
        (:body outcome))))
  ;; The status line, which has no name, and then the response's fields. There are none after a failure.
  (lines [this]
    (try (.input this) (catch IOException _ nil))
    (if outcome (into [[nil (web-request/status-line (:head outcome))]] (:fields outcome)) [])))

(defmacro ^:private defconnection
  "HttpsURLConnection is a subclass of HttpURLConnection, so the two classes cannot inherit what they have in common."
  [class-name superclass tls & members]
  `(defclass ~class-name ~'[^Progress progress]
     :extends ~superclass
     (~'new ~'[this ^URL location ^Proxy route]
      ~'(super/new location)
      (set! ~'progress (Progress. ~'this ~'route (fn [] (~tls ~'this)))))
     ~@'[(connect [_] (.connect progress))
         (disconnect [_] (.disconnect progress))
         (usingProxy [_] (.usesProxy progress))
         (getInputStream [_] (.input progress))
         (getOutputStream [_] (.output progress))
         (getErrorStream [_] (.errorInput progress))
         (setAuthenticator [_ given]
           (Objects/requireNonNull given)
           (when connected (throw (IllegalStateException. "Authenticator must be set before connecting")))
           (set! (.-authenticator progress) given))
         (^String getHeaderField [_ ^String field] (last-value (.lines progress) field))
         (^String getHeaderField [_ ^int index] (second (get (.lines progress) index)))
         (getHeaderFieldKey [_ index] (first (get (.lines progress) index)))
         (getHeaderFields [_] (grouped-fields (.lines progress)))
         (setRequestProperty [this field value]
           (when (or connected (admitted? field value)) (super/.setRequestProperty this field value)))
         (addRequestProperty [this field value]
           (when (or connected (admitted? field value)) (super/.addRequestProperty this field value)))
         (getRequestProperty [this field] (when field (last-value (shown-fields this) field)))
         (getRequestProperties [this]
           (super/.getRequestProperties this)
           (grouped-fields (shown-fields this)))]
     ~@members))

(defn- shake-hands
  "The handshake checks the host's name, unless the program has a verifier of its own. That is asked only about a
  certificate that does not name the host."
  [^SSLSocketFactory factory ^HostnameVerifier verifier ^Socket plain ^String host port]
  (let [^SSLSocket socket (.createSocket factory plain host (int port) true)]
    (doto socket
      (.setSSLParameters (doto (.getSSLParameters socket)
                           (.setEndpointIdentificationAlgorithm (if (strict? verifier) "HTTPS" ""))))
      (.startHandshake))
    (when (and (not (strict? verifier))
               (name-complaint (first (.getPeerCertificates (.getSession socket))) host)
               (not (.verify verifier host (.getSession socket))))
      (throw (IOException. (str "Wrong HTTPS hostname: should be <" host ">"))))
    socket))

(defn- tls-of [^HttpsURLConnection connection]
  (let [factory (.getSSLSocketFactory connection), verifier (.getHostnameVerifier connection)]
    {:secure (partial shake-hands factory verifier) :trust [factory verifier]}))

(defconnection ^:final PlainConnection HttpURLConnection (constantly nil))

(defconnection ^:final SecureConnection HttpsURLConnection tls-of
  (getCipherSuite [_] (.getCipherSuite (.session progress)))
  (getLocalCertificates [_] (.getLocalCertificates (.session progress)))
  (getServerCertificates [_] (.getPeerCertificates (.session progress)))
  (getSSLSession [_] (Optional/of (.session progress))))

(defn connection-to [^URL url ^Proxy route]
  (when (.contains (str url) "\n") (throw (MalformedURLException. "Illegal character in URL")))
  (if (= "https" (.getProtocol url)) (SecureConnection. url route) (PlainConnection. url route)))
