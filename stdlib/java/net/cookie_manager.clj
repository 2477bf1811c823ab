(ns java.net.cookie-manager
  (:require [java.net.client.text :as text]
            [java.net.cookie-policy]
            [java.net.http-cookie :refer [creation-time domain-matches?]]
            [kiln.class :refer [defclass]])
  (:import (java.net CookieHandler CookiePolicy CookieStore HttpCookie URI URISyntaxException)
           (java.util ArrayList Collection Collections Map Objects)))

(defn- secure? [^URI uri] (.equalsIgnoreCase "https" (.getScheme uri)))

(defn- origin-of
  "What stands for all the URIs of a host."
  [^URI uri]
  (try (URI. "http" (.getHost uri) nil nil nil)
       (catch URISyntaxException _ uri)))

(defn- origin-key
  "What is equal for URIs of one origin, and quicker to compare than that."
  [^URI uri]
  (or (some-> (.getHost uri) text/lower) uri))

(defn- frozen [items] (Collections/unmodifiableList (ArrayList. ^Collection (vec items))))

;; `entries` has a [cookie origins] for each cookie, oldest first, with the origins that have set it by their keys. A
;; program may change a cookie's path or domain, and so its hash. Hence they are searched one by one.
(defclass ^:final java.net.InMemoryCookieStore [^ArrayList entries]
  CookieStore
  (new [_] (set! entries (ArrayList.)))
  (add [this uri cookie]
    (locking entries
      (let [[_ earlier] (.takeOut this cookie)]
        (when-not (zero? (.getMaxAge ^HttpCookie cookie))
          (.add entries [cookie (cond-> (or earlier {}) uri (assoc (origin-key uri) (origin-of uri)))])))))
  (get [this uri]
    (let [host (.getHost ^URI (Objects/requireNonNull uri "uri is null")), origin (origin-key uri)]
      (frozen (for [[^HttpCookie cookie origins] (.living this)
                    :when (and (or (not (.getSecure cookie)) (secure? uri))
                               (or (origins origin)
                                   (domain-matches? (.getDomain cookie) host (zero? (.getVersion cookie)))))]
                cookie))))
  (getCookies [this] (frozen (map first (.living this))))
  (getURIs [this] (frozen (distinct (mapcat (comp vals second) (.living this)))))
  (remove [this _uri cookie] (locking entries (some? (.takeOut this cookie))))
  (removeAll [_]
    (locking entries
      (let [any? (not (.isEmpty entries))]
        (.clear entries)
        any?)))

  (^:private takeOut [_ ^HttpCookie cookie]
    (Objects/requireNonNull cookie "cookie is null")
    (loop [i 0]
      (when (< i (.size entries))
        (if (.equals cookie (nth (.get entries i) 0)) (.remove entries (int i)) (recur (inc i))))))
  (^:private living [_]
    (locking entries
      (.removeIf entries #(.hasExpired ^HttpCookie (nth % 0)))
      (vec entries))))

(defn- port-of [^URI uri] (cond (not (neg? (.getPort uri))) (.getPort uri) (secure? uri) 443 :else 80))

(defn- admits-port? [^HttpCookie cookie uri]
  (or (empty? (.getPortlist cookie))
      (some #(= (port-of uri) (parse-long %)) (text/pieces (.getPortlist cookie) ","))))

(defn- goes-to? [^HttpCookie cookie ^URI uri]
  (and (.getPath cookie)
       (.startsWith ^String (or (not-empty (.getPath uri)) "/") (.getPath cookie))
       (or (not (.getSecure cookie)) (secure? uri))
       (or (not (.isHttpOnly cookie)) (secure? uri) (.equalsIgnoreCase "http" (.getScheme uri)))
       (admits-port? cookie uri)))

(defn- sending-order
  "Longer paths come first, and then older cookies."
  [^HttpCookie a ^HttpCookie b]
  (let [by-path (- (.length (.getPath b)) (.length (.getPath a)))]
    (if (zero? by-path) (Long/compare (creation-time a) (creation-time b)) by-path)))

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
    (let [cookies (sort sending-order (filterv #(goes-to? % uri) (.get jar uri)))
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
