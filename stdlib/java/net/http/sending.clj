(ns java.net.http.sending
  "What an HttpClient does with a request: it follows redirects and challenges, and hands the body to a subscriber.
  All of it blocks, so `send` needs no thread but its caller's.

  A `client` here is the map of a builder's settings, with :pool and :known, an atom of the accepted credentials."
  (:require [java.net.client.credentials :as credentials]
            [java.net.client.exchange :as exchange]
            [java.net.client.text :as text]
            [java.net.http.body-publishers :as publishers]
            [java.net.http.body-subscribers :as subscribers]
            [java.net.http.http-headers :refer [field-map headers-of]]
            [java.net.http.http-request :refer [checked-uri request-of]]
            [java.net.http.options :refer [millis]]
            [java.net.internal.http-messages :as messages]
            [java.net.socket :refer [endpoint-of]]
            [java.util.concurrent.completable-future]
            [kiln.class :refer [defclass]])
  (:import (java.io IOException InputStream OutputStream UncheckedIOException)
           (java.net Authenticator Authenticator$RequestorType ConnectException CookieHandler InetAddress
                     InetSocketAddress Proxy Proxy$Type ProxySelector Socket SocketTimeoutException URI
                     UnknownHostException)
           (java.net.client.connections Call Connection)
           (java.net.client.exchange NoResponse TunnelRefusal)
           (java.net.http HttpClient$Redirect HttpClient$Version HttpConnectTimeoutException HttpRequest$BodyPublisher
                          HttpResponse HttpResponse$BodyHandler HttpResponse$BodySubscriber HttpResponse$ResponseInfo
                          HttpTimeoutException)
           (java.net.http.body_publishers PullingSubscription)
           (java.net.internal.http_messages Head)
           (java.nio ByteBuffer)
           (java.nio.channels UnresolvedAddressException)
           (java.util Collections Optional)
           (java.util.concurrent CompletableFuture ExecutionException Executor Executors Flow$Subscriber ThreadFactory
                                 TimeUnit)
           (javax.net.ssl SSLContext SSLParameters SSLSocket)))

(defclass ^:final Workers []
  (def ^Executor POOL
    (Executors/newCachedThreadPool
     (reify ThreadFactory (newThread [_ task] (doto (Thread. ^Runnable task "HttpClient-Worker") (.setDaemon true)))))))

(defn in-background
  "Runs a task that may block on the network. The program's executor is not for those, since it may have few threads."
  [^Runnable task]
  (.execute Workers/POOL task))

(defn result-of [^CompletableFuture pending]
  (try (.get pending) (catch ExecutionException failure (throw (.getCause failure)))))

(defn call-back
  "Runs the program's code on the client's executor, if it has one, and gives the result."
  [client action]
  (if-let [^Executor executor (:executor client)]
    (result-of (CompletableFuture/supplyAsync (reify java.util.function.Supplier (get [_] (action))) executor))
    (action)))

(defn copied-parameters ^SSLParameters [^SSLParameters given]
  (let [copy (doto (SSLParameters. (.getCipherSuites given) (.getProtocols given))
               (.setServerNames (.getServerNames given))
               (.setApplicationProtocols (.getApplicationProtocols given))
               (.setEndpointIdentificationAlgorithm (.getEndpointIdentificationAlgorithm given))
               (.setUseCipherSuitesOrder (.getUseCipherSuitesOrder given)))]
    (cond (.getNeedClientAuth given) (.setNeedClientAuth copy true)
          (.getWantClientAuth given) (.setWantClientAuth copy true))
    copy))

(defn ssl-context ^SSLContext [client] (or (:ssl-context client) (SSLContext/getDefault)))

(defn- shake-hands [client ^Socket plain ^String host port]
  (let [^SSLSocket socket (.createSocket (.getSocketFactory (ssl-context client)) plain host (int port) true)
        parameters (if-let [given (:ssl-parameters client)] (copied-parameters given) (.getSSLParameters socket))
        waiver (System/getProperty "jdk.internal.httpclient.disableHostnameVerification")]
    ;; With no algorithm at all, a socket would still check the name.
    (.setEndpointIdentificationAlgorithm parameters (if (or (= waiver "") (Boolean/parseBoolean waiver))
                                                      (or (.getEndpointIdentificationAlgorithm parameters) "")
                                                      "HTTPS"))
    (.setApplicationProtocols parameters (into-array String ["http/1.1"]))
    (doto socket (.setSSLParameters parameters) (.startHandshake))))

(defn- route-to [client {:keys [uri upgrade?]}]
  (let [^Proxy chosen (some-> ^ProxySelector (or (:proxy client) (:default-proxy client)) (.select uri) first)
        limit (or (some-> (:connect-timeout client) millis) 0)]
    {:uri uri
     :proxy (when (and chosen (identical? Proxy$Type/HTTP (.type chosen))) (.address chosen))
     :tunnel? upgrade?
     :fresh? upgrade?
     :pool (:pool client)
     :new-socket #(let [socket (Socket.)]
                    (set! (.-interruptible? (endpoint-of socket)) true)
                    (when-let [^InetAddress from (:local-address client)] (.bind socket (InetSocketAddress. from 0)))
                    socket)
     :secure (partial shake-hands client)
     :connect-timeout limit
     :handshake-timeout limit
     :read-timeout 0}))

(defn- connect-timeout []
  (doto (HttpConnectTimeoutException. "HTTP connect timed out")
    (.initCause (ConnectException. "HTTP connect timed out"))))

(defn- connect ^Connection [call route]
  (try (exchange/connect call route)
       (catch SocketTimeoutException _ (throw (connect-timeout)))
       (catch UnknownHostException _ (throw (doto (ConnectException.) (.initCause (UnresolvedAddressException.)))))
       (catch ConnectException failure (throw (doto (ConnectException.) (.initCause failure))))))

(defn- write-body [^Call call publisher streams? ^OutputStream out]
  (when streams? (.flush out))
  (let [{:keys [pull close]} (publishers/open-source publisher)]
    (.hold call :publisher close)
    (try (loop []
           (when-let [^ByteBuffer buffer (pull)]
             (if (.hasArray buffer)
               (.write out (.array buffer) (+ (.arrayOffset buffer) (.position buffer)) (.remaining buffer))
               (.write out (publishers/bytes-of buffer)))
             (when streams? (.flush out))
             (recur)))
         (finally (.letGo call :publisher) (close)))))

(defn- all-fields [client {:keys [uri fields expect-continue?]} length]
  (let [own (cond-> []
              (and length (not (neg? length))) (conj ["Content-Length" (str length)])
              expect-continue? (conj ["Expect" "100-Continue"])
              true (conj ["Host" (exchange/host-field uri)])
              (some-> length neg?) (conj ["Transfer-encoding" "chunked"])
              true (conj ["User-Agent" (:user-agent client)]))
        ;; Two ways to frame one body would let a server and a proxy disagree on where it ends.
        fields (credentials/without fields #{"transfer-encoding"})]
    (-> (filterv #(empty? (credentials/values-of fields (first %))) own)
        (into (sort-by first String/CASE_INSENSITIVE_ORDER fields))
        (credentials/with-cookies (:cookie-handler client) uri field-map))))

(defn- with-deadline
  "Calls `action`, and aborts the call with what `failure` gives if that takes longer than the duration."
  [^Call call duration failure action]
  (if duration
    (let [done (CompletableFuture.)]
      (-> (.orTimeout done (millis duration) TimeUnit/MILLISECONDS) (.exceptionally (fn [_] (.abort call (failure)))))
      (try (action) (finally (.complete done nil))))
    (action)))

(defn- exchange-once
  "The response as java.net.client.exchange gives it, with its :route. A proxy's demand for a password counts as one."
  [client call {:keys [method ^HttpRequest$BodyPublisher publisher] :as request} known on-end]
  (let [length (some-> publisher .contentLength (max -1))
        [route fields] (credentials/routed (route-to client request) (all-fields client request length) known)
        connected? (volatile! false)
        sent {:method method
              :fields fields
              :length length
              :expect-continue? (:expect-continue? request)
              :write-body (when (and length (not (zero? length))) #(write-body call publisher (neg? length) %))
              :repeat? (fn [_] (or (= method "GET") (= method "HEAD")))
              :on-end on-end}]
    (-> (try (with-deadline call (:timeout request)
               #(if @connected? (HttpTimeoutException. "request timed out") (connect-timeout))
               #(let [connection (connect call route)]
                  (vreset! connected? true)
                  (exchange/perform call connection route sent)))
             (catch NoResponse _ (throw (IOException. "HTTP/1.1 header parser received no bytes")))
             (catch TunnelRefusal refusal
               (let [^Head head (.-head refusal)]
                 (when-not (== 407 (.-status head)) (throw (IOException. (str "Tunnel failed, got: " (.-status head)))))
                 {:head head :fields (messages/fields head)})))
        (assoc :route route))))

(defn- redirected
  "The request that a response sends the client on to, or nil."
  [client {:keys [^URI uri method] :as request} ^Head head]
  (let [status (.-status head), policy (:redirects client)]
    (when (and (not (identical? policy HttpClient$Redirect/NEVER)) (#{301 302 303 307 308} status))
      (let [^String location (or (.field head "Location")
                                 (throw (IOException. (UncheckedIOException. (IOException. "Invalid redirection")))))
            target (try (checked-uri (.resolve uri location))
                        (catch IllegalArgumentException failure
                          (when (or (identical? policy HttpClient$Redirect/ALWAYS) (.getCause failure))
                            (throw (IOException. failure)))))]
        (when (and target
                   (or (identical? policy HttpClient$Redirect/ALWAYS) (exchange/secure? target)
                       (not (exchange/secure? uri))))
          (cond-> (assoc request :uri target)
            (or (== status 303) (and (< status 303) (= method "POST"))) (assoc :method "GET" :publisher nil)
            (not (exchange/same-origin? uri target))
            (update :fields credentials/without #{"authorization" "cookie" "origin" "referer" "host"})))))))

(defn- answer-to
  "The scope and the value of the credentials with which to try again, or nil if the response is final."
  [client request {:keys [^Head head fields route]} attempts]
  (let [{:keys [party challenge answer]} (credentials/terms (.-status head))
        ^Authenticator authenticator (:authenticator client)]
    (when (and party authenticator (empty? (credentials/values-of (:fields request) answer)))
      (let [offers (or (seq (credentials/values-of fields challenge))
                       (throw (IOException. (str challenge " header missing for response code " (.-status head)))))
            offer (first (filter credentials/basic? offers))
            ^URI uri (:uri request)
            ^InetSocketAddress proxy (when (= party :proxy) (:proxy route))
            limit (text/integer-property "jdk.httpclient.auth.retrylimit" 3)]
        (when (and offer (or (= party :server) (and proxy (credentials/basic-allowed-for-proxy? route))))
          (when (> attempts limit) (throw (IOException. (str "too many authentication attempts. Limit: " limit))))
          [(credentials/scope party route)
           (credentials/basic-answer
            offer
            (or (.requestPasswordAuthenticationInstance
                 authenticator (if proxy (.getHostString proxy) (.getHost uri)) nil
                 (int (if proxy (.getPort proxy) (.getPort uri))) (if proxy "http" (.getScheme uri))
                 (text/parameter offer "realm") (first (text/words offer " ")) (.toURL uri)
                 (if proxy Authenticator$RequestorType/PROXY Authenticator$RequestorType/SERVER))
                (throw (IOException. "No credentials provided"))))])))))

(defclass ^:final Response [request ^long status headers session ^long serial previous ^:volatile-mutable content]
  HttpResponse
  HttpResponse$ResponseInfo
  (statusCode [_] status)
  (request [_] (request-of request))
  (uri [_] (:uri request))
  (headers [_] headers)
  (body [_] content)
  (version [_] HttpClient$Version/HTTP_1_1)
  (previousResponse [_] (Optional/ofNullable previous))
  (sslSession [_] (Optional/ofNullable session))
  (connectionLabel [_] (if (zero? serial) (Optional/empty) (Optional/of (str serial))))
  (toString [_] (str "(" (:method request) " " (:uri request) ") " status)))

(defn- bodiless ^Response [request {:keys [^Head head fields ^Connection connection]} previous]
  (let [socket (some-> connection .-socket)]
    (Response. request (.-status head) (headers-of (mapv (fn [[field value]] [(text/lower field) value]) fields))
               (when (instance? SSLSocket socket) (.getSession ^SSLSocket socket))
               (if connection (.-serial connection) 0) previous nil)))

(defn final-exchange
  "Sends a request and those that it leads to. Gives the last exchange, with :response, which has no body yet.
  `on-end` is called at the end of that exchange's body, and may be called more than once."
  [client call first-request on-end]
  (loop [request first-request, previous nil, redirects 1, attempts 0, on-trial {}]
    (let [ended (CompletableFuture.)
          {:keys [^Head head] :as outcome}
          (exchange-once client call request (merge @(:known client) on-trial) #(.complete ended nil))
          response (bodiless request outcome previous)
          [answer onward]
          (try (some-> ^CookieHandler (:cookie-handler client) (.put (:uri request) (.map (.headers response))))
               [(answer-to client request outcome attempts)
                (when (< redirects (text/integer-property "jdk.httpclient.redirects.retrylimit" 5))
                  (redirected client request head))]
               (catch Throwable failure (exchange/discard outcome) (throw failure)))]
      (when (and (seq on-trial) (not (credentials/terms (.-status head)))) (swap! (:known client) merge on-trial))
      (if (or answer onward)
        (do (exchange/discard outcome)
            (if answer
              (recur request response redirects (inc attempts) (conj on-trial answer))
              (recur onward response (inc redirects) attempts on-trial)))
        (do (.thenRun ended on-end)
            (assoc outcome :response response))))))

(defn- on-executor [client ^Flow$Subscriber subscriber]
  (reify Flow$Subscriber
    (onSubscribe [_ subscription] (call-back client #(.onSubscribe subscriber subscription)))
    (onNext [_ item] (call-back client #(.onNext subscriber item)))
    (onError [_ failure] (.onError subscriber failure))
    (onComplete [_] (.onComplete subscriber))))

(defn- publish-body
  "Signals the body to a subscriber from another thread, since its result may be ready before the body has ended."
  [client ^Call call ^InputStream in ^HttpResponse$BodySubscriber subscriber]
  (let [outcome (CompletableFuture.)
        pull #(let [piece (byte-array publishers/piece-size)
                    size (try (.read in piece) (catch IOException failure (throw (or (.cause call) failure))))]
                (when-not (neg? size) (Collections/singletonList (.asReadOnlyBuffer (ByteBuffer/wrap piece 0 size)))))
        subscription (PullingSubscription. (publishers/->Source pull #(.close in)) (on-executor client subscriber)
                                           in-background)]
    (.hold call :subscriber #(do (.fail subscription (.cause call)) (.completeExceptionally outcome (.cause call))))
    (.start subscription)
    (.whenComplete (.getBody subscriber)
                   (fn [body failure] (if failure (.completeExceptionally outcome failure) (.complete outcome body))))
    (result-of outcome)))

(defn respond
  "The HttpResponse to a request, with the body that the handler makes."
  [client call request ^HttpResponse$BodyHandler handler on-end]
  (let [{:keys [^Response response body]} (final-exchange client call request on-end)
        ;; A proxy's refusal has none.
        in (or body (do (on-end) (java.io.ByteArrayInputStream. (byte-array 0))))]
    (try (let [subscriber (java.util.Objects/requireNonNull (call-back client #(.apply handler response)))]
           (set! (.-content response) (if-let [read-directly (subscribers/direct-reader subscriber)]
                                        (read-directly in)
                                        (publish-body client call in subscriber)))
           response)
         (catch Throwable failure (.close ^InputStream in) (throw failure)))))
