(ns build-files.resolver.transport
  "Gets one file from one repository: from a folder or over HTTP, through any mirror and proxy.
  A repository is a map of :id and :url, and may have :credentials, as user:password."
  (:require [build-files.resolver.files :as files]
            [build-files.resolver.session :as session]
            [build-files.resolver.settings :as settings]
            [build-files.resolver.urls :as urls]
            [clojure.string :as str])
  (:import (java.io IOException)
           (java.net ConnectException InetSocketAddress ProxySelector URI URISyntaxException)
           (java.net.http HttpClient HttpClient$Builder HttpRequest HttpResponse HttpResponse$BodyHandlers
                          HttpTimeoutException)
           (java.time Duration)
           (java.util Base64)
           (java.util.concurrent ExecutionException TimeUnit TimeoutException)
           (javax.net.ssl SSLException SSLHandshakeException)))

(def ^:private attempts 3)
(def ^:private most-redirects 10)

(defn unavailable
  "Throws the error that says why there was no answer, where something else may still serve."
  [& words]
  (throw (ex-info (str/join words) {::unavailable true})))

(defn unavailable? [exception]
  (::unavailable (ex-data exception)))

(defn describe
  "Names a repository for a message. A mirror's address is the machine's business."
  [session {:keys [id url] :as repository}]
  (if-let [mirror (settings/mirror-of (:settings session) repository)]
    (str id " (through the mirror " (:id mirror) ")")
    (str id " (" (urls/without-credentials url) ")")))

(defn- basic [^String credentials]
  (str "Basic " (.encodeToString (Base64/getEncoder) (.getBytes credentials "UTF-8"))))

(defn- client ^HttpClient [session {:keys [host port] :as proxy}]
  (session/once session [:client host port]
                (fn []
                  (when proxy
                    ;; By default a password for a proxy is withheld from the request that opens a tunnel.
                    (System/setProperty "jdk.http.auth.tunneling.disabledSchemes" ""))
                  (-> (HttpClient/newBuilder)
                      (.connectTimeout (Duration/ofSeconds 20))
                      (.proxy (if proxy
                                (ProxySelector/of (InetSocketAddress/createUnresolved host (int port)))
                                HttpClient$Builder/NO_PROXY))
                      .build))))

(defn- send-request ^HttpResponse [session uri headers]
  (let [proxy (settings/proxy-for (:settings session) (:env session) uri)
        for-proxy (some-> (:credentials proxy) deref basic)
        request (-> (HttpRequest/newBuilder uri) (.timeout (Duration/ofMinutes 2)) (.header "User-Agent" "Kiln"))]
    (doseq [[name value] (cond-> headers for-proxy (assoc "Proxy-Authorization" for-proxy))]
      (.header request name value))
    ;; The request's own limit is for the head of the answer alone.
    (try
      (.get (.sendAsync (client session proxy) (.build request) (HttpResponse$BodyHandlers/ofByteArray))
            20 TimeUnit/MINUTES)
      (catch ExecutionException e (throw (ex-cause e)))
      (catch TimeoutException _ (throw (HttpTimeoutException. "the body took too long"))))))

(defn- cause-of
  "Words for a failure. The exception's own may name the host of a mirror or a proxy."
  [exception]
  (condp instance? exception
    HttpTimeoutException "it did not answer in time"
    ConnectException "no connection could be made"
    SSLException "the TLS connection failed; is its certificate trusted?"
    "the connection broke off"))

(defn- origin [^URI uri]
  [(.getScheme uri) (.getHost uri) (.getPort uri)])

(defn- send-patiently
  "Tries again after a broken connection, or an answer that says to. A server that cannot be reached at all is not
  waited for again in this run."
  ^HttpResponse [{:keys [unreachable] :as session} uri headers]
  (loop [attempt 1]
    (some-> (get @unreachable (origin uri)) unavailable)
    (let [last? (= attempt attempts)
          response (try
                     (send-request session uri headers)
                     (catch IOException e
                       (when (some #(instance? % e) [ConnectException HttpTimeoutException SSLHandshakeException])
                         (swap! unreachable assoc (origin uri) (cause-of e)))
                       (when last? (unavailable (cause-of e)))))]
      (if (and response (or last? (not (#{429 500 502 503 504} (.statusCode response)))))
        response
        (do (Thread/sleep (* 100 attempt attempt))
            (recur (inc attempt)))))))

(defn- over-http
  "Follows redirects itself, since the repository's headers must not go to another server."
  [session ^URI start headers remedy]
  (loop [uri start, redirects 0]
    (let [response (send-patiently session uri (when (= (origin start) (origin uri)) headers))
          status (.statusCode response)
          location (.orElse (.firstValue (.headers response) "Location") nil)]
      (cond (= 200 status) (.body response)
            (#{404 410} status) nil
            (#{401 403} status) (unavailable "it answered " status "; " remedy)
            (= 407 status) (unavailable "the proxy answered 407; check its credentials")
            (not (and location (#{301 302 303 307 308} status))) (unavailable "it answered " status)
            (= redirects most-redirects) (unavailable "it redirects without end")
            :else (let [target (.resolve uri ^String location)]
                    (when (and (not= (origin start) (origin target)) (urls/insecure? (:env session) (str target)))
                      (unavailable "it redirects to plain http"))
                    (recur target (inc redirects)))))))

(defn- endpoint [session repository]
  (or (settings/mirror-of (:settings session) repository) repository))

(defn remote? [session repository]
  (nil? (urls/folder-path (:url (endpoint session repository)))))

(defn fetch
  "The bytes of a file, or nil if the repository has no such file. Any other outcome throws, and is `unavailable?`."
  [{:keys [settings project] :as session} repository path]
  (let [{:keys [id url blocked? from-pom?] :as endpoint} (endpoint session repository)
        ;; Else any POM could have a password sent to an address of its choice.
        server (when-not from-pom? (get-in settings [:servers id]))
        remedy (if from-pom?
                 "for credentials to be sent, list it among the project's own repositories"
                 (str "check the credentials of the server " id " in ~/.m2/settings.xml"))]
    (cond blocked? (unavailable "~/.m2/settings.xml blocks it")

          (urls/folder-path url) (let [file (files/locate project (str (urls/folder-path url) "/" path))]
                              (when (.isFile file)
                                (files/read-bytes file)))

          (not (urls/supported? url)) (unavailable "only https:, http: and file: URLs are supported")
          (:offline? settings) (unavailable "~/.m2/settings.xml says to work offline")

          :else (let [credentials (or (:credentials endpoint)
                                      (urls/credentials url)
                                      (some-> (:credentials server) deref))
                      headers (cond-> (:headers server) credentials (assoc "Authorization" (basic credentials)))]
                  ;; The words of these exceptions quote the URL or the header.
                  (try
                    (over-http session (URI. (urls/join url path)) headers remedy)
                    (catch URISyntaxException _ (unavailable "its URL is malformed"))
                    (catch IllegalArgumentException _ (unavailable "its URL, or a header for it, is malformed")))))))
