(ns java.net.client.web-request
  "What an HttpURLConnection does with its request: it follows redirects and challenges, within one protocol.

  A `plan` is a map of :url, :method, :fields, :content (bytes, or nil) and the connection's settings."
  (:require [java.net.client.credentials :as credentials]
            [java.net.client.exchange :as exchange]
            [java.net.client.text :as text]
            [java.net.internal.http-messages :as messages]
            [java.net.url-connection :refer [grouped-fields]]
            [kiln.class :refer [defclass]])
  (:import (java.io IOException OutputStream)
           (java.net Authenticator Authenticator$RequestorType CookieHandler HttpRetryException InetAddress
                     InetSocketAddress MalformedURLException ProtocolException Proxy Proxy$Type ProxySelector Socket
                     SocketException URI URISyntaxException URL UnknownHostException)
           (java.net.client.connections Connection Pool)
           (java.net.client.exchange NoResponse TunnelRefusal)
           (java.net.internal.http_messages Head)
           (java.util WeakHashMap)))

(defclass ^:final Shared []
  (def ^Pool POOL (Pool. (text/integer-property "http.maxConnections" 5) 5))
  ;; For each authenticator, an atom of its answers that have been accepted. The monitor guards it.
  (def ^WeakHashMap KNOWN (WeakHashMap.)))

(defn- authenticator-of ^Authenticator [plan] (or (:authenticator plan) (Authenticator/getDefault)))

(defn- known-answers [plan]
  (if-let [authenticator (authenticator-of plan)]
    (locking Shared/KNOWN
      (.putIfAbsent Shared/KNOWN authenticator (atom {}))
      (.get Shared/KNOWN authenticator))
    (atom {})))

(defn- uri-of
  "A URL may hold what a URI may not. That is escaped, so that no space or line break gets into the request's line."
  ^URI [^URL url]
  (let [escaped (fn [^String part]
                  (apply str (map-indexed
                              (fn [i letter]
                                (let [code (int letter)]
                                  (if (or (<= code 32) (== code 127) (<= 0 (.indexOf "\"<>\\^`{|}[]" code))
                                          (and (= letter \%) (not (text/escape? part i))))
                                    (str (if (< code 16) "%0" "%") (.toUpperCase (Integer/toHexString code)))
                                    letter)))
                              part)))
        server (str (.getProtocol url) "://" (.getHost url) (when-not (neg? (.getPort url)) (str ":" (.getPort url))))
        file (.getFile url)
        path (if (.startsWith file "/") file (str "/" file))]
    (try (URI. (str server path))
         (catch URISyntaxException _
           (try (URI. (str server (escaped path)))
                (catch URISyntaxException failure (throw (MalformedURLException. (.getMessage failure)))))))))

(defn- route-through [plan ^URI uri ^Proxy chosen]
  (let [socks? (identical? Proxy$Type/SOCKS (.type chosen))]
    (assoc (select-keys plan [:connect-timeout :read-timeout :secure :trust])
           :uri uri :proxy (when-not socks? (.address chosen)) :pool Shared/POOL :fresh? socks?
           :new-socket #(if socks? (Socket. chosen) (Socket.)))))

(defn- all-fields [{:keys [fields method length content] :as plan} uri route]
  (let [keeps-alive? (Boolean/parseBoolean (System/getProperty "http.keepAlive" "true"))
        agent (System/getProperty "http.agent")
        length (or length (some-> ^bytes content alength))
        usual (concat (when-not (:caches? plan) [["Cache-Control" "no-cache"] ["Pragma" "no-cache"]])
                      [["User-Agent" (str agent (when agent " ") "Java/" (System/getProperty "java.version"))]
                       ["Host" (exchange/host-field uri)]
                       ["Accept" "*/*"]
                       [(if (and keeps-alive? (exchange/forwarded? route)) "Proxy-Connection" "Connection")
                        (if keeps-alive? "keep-alive" "close")]]
                      (when-not (zero? (:since plan)) [["If-Modified-Since" (text/date-text (:since plan))]])
                      (when (and length (not= method "PUT")) [["Content-Type" "application/x-www-form-urlencoded"]]))]
    (-> (credentials/without fields #{"content-length" "transfer-encoding"})
        (into (filter #(empty? (credentials/values-of fields (first %))) usual))
        (into (when length [(if (neg? length) ["Transfer-Encoding" "chunked"] ["Content-Length" (str length)])]))
        (credentials/with-cookies (:cookie-handler plan) uri grouped-fields))))

(defn status-line [^Head head]
  (str "HTTP/" (quot (.-version head) 10) "." (rem (.-version head) 10) " " (.-status head)
       (when-not (empty? (.-reason head)) (str " " (.-reason head)))))

(defn- answered
  "The plan with an answer to the response's challenge on trial, or nil if there is none to give."
  [{:keys [^URL url] :as plan} route ^Head head]
  (when-let [{:keys [party challenge answer]} (credentials/terms (.-status head))]
    (let [offer (first (filter credentials/basic? (credentials/values-of (messages/fields head) challenge)))
          ^InetSocketAddress proxy (when (= party :proxy) (:proxy route))
          ^String host (if proxy (.getHostString proxy) (.getHost url))]
      (when (and offer (authenticator-of plan)
                 (or (= party :server) (and proxy (credentials/basic-allowed-for-proxy? route))))
        (when-let [given (.requestPasswordAuthenticationInstance
                          (authenticator-of plan) host
                          (try (InetAddress/getByName host) (catch UnknownHostException _ nil))
                          (int (if proxy (.getPort proxy) (exchange/port-of (:uri route))))
                          (if proxy "http" (.getProtocol url)) (or (text/parameter offer "realm") "") "basic" url
                          (if proxy Authenticator$RequestorType/PROXY Authenticator$RequestorType/SERVER))]
          (-> (update plan :fields credentials/without #{(text/lower answer)})
              (assoc-in [:on-trial (credentials/scope party route)] (credentials/basic-answer offer given))))))))

(defn- counted [plan]
  (let [attempts (inc (:attempts plan 0))]
    (when (>= attempts (text/integer-property "http.maxRedirects" 20))
      (throw (ProtocolException. (str "Server redirected too many times (" attempts ")"))))
    (assoc plan :attempts attempts)))

(defn- routed [plan route]
  (credentials/routed route (all-fields plan (:uri route) route) (merge @(known-answers plan) (:on-trial plan))))

(defn- connect-through [call plan route]
  (try (assoc plan :route route :connection (exchange/connect call (first (routed plan route))))
       (catch TunnelRefusal refusal
         (if-let [retried (answered plan route (.-head refusal))]
           (connect-through call (counted retried) route)
           (throw (IOException. (str "Unable to tunnel through proxy. Proxy returns \"" (status-line (.-head refusal))
                                     "\"")))))))

(defn connected
  "The plan with a :route and its :connection. Each proxy that the selector offers is tried in turn."
  [call plan]
  (let [uri (uri-of (:url plan))
        _ (when-not (.getHost uri) (throw (UnknownHostException. (.getHost ^URL (:url plan)))))
        selector (when-not (:proxy plan) (ProxySelector/getDefault))]
    (loop [[^Proxy chosen & others] (or (seq (some-> selector (.select uri))) [(or (:proxy plan) Proxy/NO_PROXY)])]
      (or (try (connect-through call plan (route-through plan uri chosen))
               (catch IOException failure
                 (when (and selector (.address chosen)) (.connectFailed selector uri (.address chosen) failure))
                 (when-not (and others (.address chosen)) (throw failure))))
          (recur others)))))

(defn request-of
  "The route and the request of a connected plan, as java.net.client.exchange takes them."
  [{:keys [method ^bytes content] :as plan}]
  (let [[route fields] (routed plan (:route plan))]
    [route {:method method
            :fields fields
            :length (or (:length plan) (some-> content alength))
            :write-body (when content #(.write ^OutputStream % content))
            :repeat? #(or (not= method "POST") (.wasIdle ^Connection %))}]))

(defn- redirected [{:keys [^URL url method] :as plan} ^Head head]
  (let [status (.-status head), location (.field head "Location")]
    (when (and (:follows? plan) location (#{300 301 302 303 307} status))
      (let [target (URL. url location)]
        (when (= (.getProtocol url) (.getProtocol target))
          (cond-> (assoc plan :url target)
            (and (= method "POST") (not= status 307) (not (Boolean/getBoolean "http.strictPostRedirect")))
            (assoc :method "GET" :content nil :fields [])

            (not (and (.getHost (uri-of target)) (exchange/same-origin? (uri-of url) (uri-of target))))
            (update :fields credentials/without #{"authorization" "cookie" "cookie2" "host"})))))))

(defn- refuse-to-repeat [^Head head]
  (throw (HttpRetryException. (str "cannot retry due to "
                                   (case (.-status head)
                                     401 "server authentication"
                                     407 "proxy authentication"
                                     "redirection")
                                   ", in streaming mode")
                              (int (.-status head)) (.field head "Location"))))

(defn- exchanged [call {:keys [connection length] :as plan}]
  (let [[route request] (or (:begun plan) (request-of plan))]
    (try (if length
           (exchange/read-response call connection route request (:early-head plan))
           (exchange/perform call connection route request))
         (catch NoResponse _ (throw (SocketException. "Unexpected end of file from server"))))))

(defn final-exchange
  "Sends a connected plan's request, unless it has been streamed, and those that it leads to. Calls `note` with each
  plan and its response, and gives the last response."
  [call plan note]
  (let [{:keys [^Head head fields] :as outcome} (exchanged call plan)
        onward (try (note plan outcome)
                    (some-> ^CookieHandler (:cookie-handler plan) (.put (:uri (:route plan)) (grouped-fields fields)))
                    (let [onward (or (answered plan (:route plan) head) (redirected plan head))]
                      (when (and onward (:length plan)) (refuse-to-repeat head))
                      (some-> onward counted))
                    (catch Throwable failure (exchange/discard outcome) (throw failure)))]
    (when-not (credentials/terms (.-status head)) (some->> (:on-trial plan) (swap! (known-answers plan) merge)))
    (if onward
      (do (exchange/discard outcome) (recur call (connected call onward) note))
      outcome)))
