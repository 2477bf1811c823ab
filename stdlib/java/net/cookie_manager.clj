(ns java.net.cookie-manager
  (:require [java.net.client.text :as text]
            [java.net.cookie-policy]
            [java.net.http-cookie :refer [creation-time domain-matches?]]
            [kiln.class :refer [defclass]])
  (:import (java.net CookieHandler CookiePolicy CookieStore HttpCookie URI URISyntaxException)
           (java.util ArrayList Collection Collections LinkedHashMap Map Objects)))

(defn- secure? [^URI uri] (.equalsIgnoreCase "https" (.getScheme uri)))

(defn- origin-of
  "What stands for all the URIs of a host."
  [^URI uri]
  (try (URI. "http" (.getHost uri) nil nil nil)
       (catch URISyntaxException _ uri)))

(defn- frozen [items] (Collections/unmodifiableList (ArrayList. ^Collection (vec items))))

;; `origins` maps each cookie, oldest first, to the set of origins that have set it. Its monitor guards it.
(defclass ^:final java.net.InMemoryCookieStore [^LinkedHashMap origins]
  CookieStore
  (new [_] (set! origins (LinkedHashMap.)))
  (add [_ uri cookie]
    (Objects/requireNonNull cookie "cookie is null")
    (locking origins
      (let [earlier (set (.remove origins cookie))]
        (when-not (zero? (.getMaxAge ^HttpCookie cookie))
          (.put origins cookie (cond-> earlier uri (conj (origin-of uri))))))))
  (get [this uri]
    (let [host (.getHost ^URI (Objects/requireNonNull uri "uri is null")), origin (origin-of uri)]
      (frozen (for [[^HttpCookie cookie setters] (.living this)
                    :when (and (or (secure? uri) (not (.getSecure cookie)))
                               (or (setters origin)
                                   (domain-matches? (.getDomain cookie) host (zero? (.getVersion cookie)))))]
                cookie))))
  (getCookies [this] (frozen (map first (.living this))))
  (getURIs [this] (frozen (distinct (mapcat second (.living this)))))
  (remove [_ _uri cookie]
    (Objects/requireNonNull cookie "cookie is null")
    (locking origins (some? (.remove origins cookie))))
  (removeAll [_]
    (locking origins
      (let [any? (not (.isEmpty origins))]
        (.clear origins)
        any?)))

  ;; A program may have changed a cookie's path or domain, and so its hash. Hence the map is filled anew.
  (^:private living [_]
    (locking origins
      (let [kept (into [] (keep (fn [[^HttpCookie cookie setters]] (when-not (.hasExpired cookie) [cookie setters])))
                       origins)]
        (.clear origins)
        (doseq [[cookie setters] kept] (.put origins cookie setters))
        kept))))

(defn- port-of [^URI uri] (cond (not (neg? (.getPort uri))) (.getPort uri) (secure? uri) 443 :else 80))

(defn- admits-port? [^HttpCookie cookie uri]
  (or (empty? (.getPortlist cookie))
      (some #(= (port-of uri) (parse-long %)) (text/pieces (.getPortlist cookie) ","))))

(defn- goes-to? [^HttpCookie cookie ^URI uri]
  (and (.getPath cookie)
       (.startsWith ^String (or (not-empty (.getPath uri)) "/") (.getPath cookie))
       (or (secure? uri) (not (.getSecure cookie)))
       (or (not (.isHttpOnly cookie)) (secure? uri) (.equalsIgnoreCase "http" (.getScheme uri)))
       (admits-port? cookie uri)))

(defn- fill-in-scope!
  "Gives a cookie the folder, the host and the port of the URI that set it, where it has none."
  [^HttpCookie cookie ^URI uri]
  (let [path (.getPath uri), host (.getHost uri)]
    (when-not (.getPath cookie) (.setPath cookie (or (not-empty (subs path 0 (inc (.lastIndexOf path "/")))) "/")))
    (when-not (.getDomain cookie)
      (.setDomain cookie (if (or (nil? host) (.contains host ".")) host (str host ".local"))))
    (when (= "" (.getPortlist cookie)) (.setPortlist cookie (str (port-of uri))))))

(defn- check-arguments [uri headers]
  (when-not (and uri headers) (throw (IllegalArgumentException. "Argument is null"))))

(defclass java.net.CookieManager [^CookieStore jar ^:volatile-mutable ^CookiePolicy policy]
  :extends CookieHandler
  (new [_] (this/new nil nil))
  (new [_ ^CookieStore store ^CookiePolicy given]
    (set! jar (or store (InMemoryCookieStore.)))
    (set! policy (or given CookiePolicy/ACCEPT_ORIGINAL_SERVER)))
  (^CookieStore getCookieStore [_] jar)
  (^void setCookiePolicy [_ ^CookiePolicy given] (when given (set! policy given)))

  (^Map get [_ ^URI uri ^Map request-headers]
    (check-arguments uri request-headers)
    (let [cookies (sort-by (fn [^HttpCookie cookie] [(- (count (.getPath cookie))) (creation-time cookie)])
                           (filter #(goes-to? % uri) (.get jar uri)))
          version (when (some-> ^HttpCookie (first cookies) .getVersion pos?) ["$Version=\"1\""])]
      (Collections/singletonMap "Cookie" (ArrayList. ^Collection (into (vec version) (map str) cookies)))))
  (^void put [_ ^URI uri ^Map response-headers]
    (check-arguments uri response-headers)
    (doseq [[field values] response-headers
            :when (#{"set-cookie" "set-cookie2"} (some-> field text/lower))
            value values
            cookie (try (HttpCookie/parse value) (catch IllegalArgumentException _ nil))]
      (fill-in-scope! cookie uri)
      (when (and (admits-port? cookie uri) (try (.shouldAccept policy uri cookie) (catch Exception _ false)))
        (.add jar uri cookie)))))
