(ns build-files.resolver.settings
  "What belongs to the machine and not to the project: the credentials, mirrors and proxies of ~/.m2/settings.xml, and
  the proxies of the environment."
  (:require [build-files.resolver.files :as files]
            [build-files.resolver.passwords :as passwords]
            [build-files.resolver.session :refer [fail]]
            [build-files.resolver.urls :as urls]
            [build-files.resolver.xml :as xml]
            [clojure.java.io :as io]
            [clojure.string :as str])
  (:import (java.net URI URISyntaxException)))

(defn- read-file [home name]
  (let [file (io/file home ".m2" name)]
    (when (.isFile file)
      (xml/parse (str "~/.m2/" name) (files/read-bytes file)))))

(defn read-settings [home env]
  (let [root (read-file home "settings.xml")
        value (fn [element tag]
                (some-> (xml/text element tag)
                        (str/replace #"\$\{(?:env\.([^}]+)|user\.home)}"
                                     (fn [[whole variable]] (if variable (get env variable whole) (str home))))))
        master (delay (xml/text (read-file home "settings-security.xml") :master))
        ;; Only a password that is needed has to be readable.
        credentials (fn [element]
                      (delay (when-let [user (value element :username)]
                               (str user ":" (passwords/reveal (value element :password) master)))))]
    {:local-repository (value root :localRepository)
     :offline? (= "true" (value root :offline))
     :servers (into {} (for [server (xml/all root :servers :server)]
                         [(value server :id)
                          {:credentials (credentials server)
                           :headers (into {} (for [header (xml/all server :configuration :httpHeaders :property)]
                                               [(value header :name) (str (value header :value))]))}]))
     :mirrors (for [mirror (xml/all root :mirrors :mirror)]
                {:id (value mirror :id)
                 :url (str (value mirror :url))
                 :of (str (value mirror :mirrorOf))
                 :blocked? (= "true" (value mirror :blocked))})
     :proxies (for [proxy (xml/all root :proxies :proxy)
                    :when (not= "false" (value proxy :active))]
                {:protocol (str/lower-case (or (value proxy :protocol) "http"))
                 :host (value proxy :host)
                 :port (or (some-> (value proxy :port) parse-long) 8080)
                 :credentials (credentials proxy)
                 :exempt (str/split (str (value proxy :nonProxyHosts)) #"\s*[|,]\s*")})}))

(defn- mirrors? [{:keys [of]} {:keys [id url]}]
  (let [patterns (set (str/split of #"\s*,\s*"))
        external? (not (or (urls/loopback? (urls/without-credentials url)) (str/starts-with? url "file:")))]
    (and (not (patterns (str "!" id)))
         (or (patterns id)
             (patterns "*")
             (and external? (patterns "external:*"))
             (and external? (patterns "external:http:*") (str/starts-with? url "http:"))))))

(defn mirror-of
  "The mirror that stands for a repository, or nil. One that names only this repository comes first."
  [{:keys [mirrors]} repository]
  (or (first (filter #(= (:id repository) (:of %)) mirrors))
      (first (filter #(mirrors? % repository) mirrors))))

(defn- host-matches? [host pattern]
  (re-matches (re-pattern (str "(?i)\\Q" (str/replace pattern "*" "\\E.*\\Q") "\\E")) host))

(defn- settings-proxy [proxies ^URI uri]
  (let [usable (remove (fn [{:keys [exempt]}] (some #(host-matches? (.getHost uri) %) exempt)) proxies)]
    (some (fn [protocol] (first (filter #(= protocol (:protocol %)) usable))) [(.getScheme uri) "http"])))

(defn- environment-proxy [env ^URI uri]
  (let [variable #(some (comp not-empty env) [% (str/upper-case %)])
        address (or (variable (str (.getScheme uri) "_proxy")) (variable "all_proxy"))
        exempt? (fn [entry]
                  (let [domain (str/replace entry #"^\*?\." "")]
                    (some (fn [host] (or (host-matches? host domain) (host-matches? host (str "*." domain))))
                          [(.getHost uri) (str (.getHost uri) ":" (.getPort uri))])))]
    (when (and address
               (not (urls/loopback? (str uri)))
               (not-any? exempt? (re-seq #"[^,\s]+" (str (variable "no_proxy")))))
      (let [url (cond->> address (not (str/includes? address "://")) (str "http://"))
            proxy (try (URI. (urls/without-credentials url)) (catch URISyntaxException _ nil))]
        (when-not (and proxy (.getHost proxy) (= "http" (.getScheme proxy)))
          (fail "the environment's proxy for " (.getScheme uri) " is not of the form http://HOST:PORT"))
        {:host (.getHost proxy)
         :port (if (neg? (.getPort proxy)) 80 (.getPort proxy))
         :credentials (delay (urls/credentials url))}))))

(defn proxy-for
  "The :host, :port and delayed :credentials of the proxy for a URI, or nil. Maven's settings decide if they have any."
  [{:keys [proxies]} env uri]
  (if (seq proxies)
    (settings-proxy proxies uri)
    (environment-proxy env uri)))
