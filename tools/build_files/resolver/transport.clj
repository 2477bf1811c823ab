(ns build-files.resolver.transport
  "Gets one file from one repository: from a folder or over HTTP, through any mirror and proxy.
  A repository is a map of :id and :url, and may have :credentials, as user:password."
  (:require [build-files.resolver.files :as files]
            [build-files.resolver.session :as session]
            [build-files.resolver.settings :as settings]
            [clojure.string :as str])
  (:import (java.io IOException)
           (java.net ConnectException InetSocketAddress ProxySelector URI URISyntaxException)
           (java.net.http HttpClient HttpClient$Builder HttpRequest HttpResponse HttpResponse$BodyHandlers
                          HttpTimeoutException)
           (java.time Duration)
           (java.util Base64)
           (javax.net.ssl SSLException)))

(def ^:private attempts 3)
(def ^:private most-redirects 10)

(defn- unavailable
  "Says why a repository gave no answer. Another may still have the file."
  [& words]
  (throw (ex-info (str/join words) {::unavailable true})))

(defn unavailable? [exception]
  (::unavailable (ex-data exception)))

(defn insecure?
  "Whether a URL is plain HTTP to another machine, which the environment has not allowed."
  [env url]
  (and (re-find #"(?i)^http:" url) (not (settings/loopback? url)) (not (env "CLOJURE_CLI_ALLOW_HTTP_REPO"))))

(defn folder-path
  "The path that a file: URL names, which may be relative, or nil for another URL."
  [url]
  (when-let [[_ path] (re-matches #"file:(?://(?:localhost(?=/))?)?(.*)" url)]
    (settings/percent-decode path)))

(defn percent-encode [path]
  (subs (.toASCIIString (URI. nil nil (str "./" path) nil)) 2))

(defn url-of
  "The URL of a file in a repository, without credentials."
  [{:keys [url]} path]
  (str (str/replace (session/without-credentials url) #"/+$" "") "/" (percent-encode path)))

(defn describe
  "Names a repository for a message. A mirror's address is the machine's business."
  [session {:keys [id url] :as repository}]
  (if-let [mirror (settings/mirror-of (:settings session) repository)]
    (str id " (through the mirror " (:id mirror) ")")
    (str id " (" (session/without-credentials url) ")")))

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
        request (-> (HttpRequest/newBuilder uri) (.timeout (Duration/ofMinutes 10)) (.header "User-Agent" "Kiln"))]
    (doseq [[name value] (cond-> headers for-proxy (assoc "Proxy-Authorization" for-proxy))]
      (.header request name value))
    (.send (client session proxy) (.build request) (HttpResponse$BodyHandlers/ofByteArray))))

(defn- cause-of
  "Words for a failure. The exception's own may name the host of a mirror or a proxy."
  [exception]
  (condp instance? exception
    HttpTimeoutException "it did not answer in time"
    ConnectException "no connection could be made"
    SSLException "the TLS connection failed; is its certificate trusted?"
    "the connection broke off"))

(defn- send-patiently
  "Tries again after a broken connection, or an answer that says to."
  ^HttpResponse [session uri headers]
  (loop [attempt 1]
    (let [last? (= attempt attempts)
          response (try
                     (send-request session uri headers)
                     (catch IOException e
                       (when (or last? (some #(instance? % e) [ConnectException HttpTimeoutException SSLException]))
                         (unavailable (cause-of e)))))]
      (if (and response (or last? (not (#{429 500 502 503 504} (.statusCode response)))))
        response
        (do (Thread/sleep (* 200 attempt attempt))
            (recur (inc attempt)))))))

(defn- origin [^URI uri]
  [(.getScheme uri) (.getHost uri) (.getPort uri)])

(defn- over-http
  "Follows redirects itself, since the repository's headers must not go to another server."
  [session ^URI start headers server-id]
  (loop [uri start, redirects 0]
    (let [response (send-patiently session uri (when (= (origin start) (origin uri)) headers))
          status (.statusCode response)
          location (.orElse (.firstValue (.headers response) "Location") nil)]
      (cond (= 200 status) (.body response)
            (#{404 410} status) nil
            (#{401 403} status) (unavailable "it answered " status "; check the credentials of the server " server-id
                                             " in ~/.m2/settings.xml")
            (= 407 status) (unavailable "the proxy answered 407; check its credentials")
            (not (and location (#{301 302 303 307 308} status))) (unavailable "it answered " status)
            (= redirects most-redirects) (unavailable "it redirects without end")
            :else (let [target (.resolve uri ^String location)]
                    (when (and (not= (origin start) (origin target)) (insecure? (:env session) (str target)))
                      (unavailable "it redirects to plain http"))
                    (recur target (inc redirects)))))))

(defn- endpoint [session repository]
  (or (settings/mirror-of (:settings session) repository) repository))

(defn remote? [session repository]
  (nil? (folder-path (:url (endpoint session repository)))))

(defn fetch
  "The bytes of a file, or nil if the repository has no such file. Any other outcome throws, and is `unavailable?`."
  [{:keys [settings project] :as session} repository path]
  (let [{:keys [id url blocked?] :as endpoint} (endpoint session repository)
        server (get-in settings [:servers id])]
    (cond blocked? (unavailable "~/.m2/settings.xml blocks it")

          (folder-path url) (let [file (files/locate project (str (folder-path url) "/" path))]
                              (when (.isFile file)
                                (files/read-bytes file)))

          (not (re-find #"^https?://" url)) (unavailable "only https:, http: and file: URLs are supported")
          (:offline? settings) (unavailable "~/.m2/settings.xml says to work offline")

          :else (let [credentials (or (:credentials endpoint)
                                      (settings/url-credentials url)
                                      (some-> (:credentials server) deref))
                      headers (cond-> (:headers server) credentials (assoc "Authorization" (basic credentials)))]
                  ;; The words of these exceptions quote the URL or the header.
                  (try
                    (over-http session (URI. (url-of endpoint path)) headers id)
                    (catch URISyntaxException _ (unavailable "its URL is malformed"))
                    (catch IllegalArgumentException _ (unavailable "its URL, or a header for it, is malformed")))))))
