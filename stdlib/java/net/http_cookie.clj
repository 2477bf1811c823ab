(ns java.net.http-cookie
  (:require [java.net.client.text :as text]
            [kiln.class :refer [defclass]])
  (:import (java.util ArrayList List Objects)))

(defn domain-matches?
  "Whether a cookie of `domain` goes to `host`. Netscape's rule, unlike RFC 2965's, admits a host at any depth."
  [^String domain ^String host netscape?]
  (and (some? domain) (some? host)
       (let [domain (text/lower domain), host (text/lower host)
             local? (= domain ".local")
             inner-dot (.indexOf domain "." 1)
             prefix (when (.endsWith host domain) (.substring host 0 (- (.length host) (.length domain))))]
         (cond (not (or local? (< 0 inner-dot (dec (.length domain))))) false
               (and (not (.contains host ".")) (or local? (and (not netscape?) (= domain (str host ".local"))))) true
               prefix (or netscape? (not (.contains prefix ".")))
               :else (= domain (str "." host))))))

(defn- unquoted [^String value]
  (if (and value (> (.length value) 2) (#{\" \'} (.charAt value 0)) (.endsWith value (.substring value 0 1)))
    (.substring value 1 (dec (.length value)))
    value))

(defn- only-name-characters? [^String label]
  (loop [i 0]
    (or (== i (.length label))
        (let [code (int (.charAt label i))]
          (and (< 32 code 127) (not (== code (int \,))) (not (== code (int \;))) (recur (inc i)))))))

(defn- checked-name [^String given]
  (let [label (.trim given)]
    (when (or (.isEmpty label) (.startsWith label "$") (not (only-name-characters? label)))
      (throw (IllegalArgumentException. "Illegal cookie name")))
    label))

(defn- version-of [^String lowered]
  (if (and (not (.contains lowered "expires="))
           (or (.contains lowered "version=") (.contains lowered "max-age") (.startsWith lowered "set-cookie2:")))
    1
    0))

(defclass ^:final java.net.HttpCookie
  [^String label ^:unsynchronized-mutable ^long created
   ^:unsynchronized-mutable ^String value ^:unsynchronized-mutable ^String purpose
   ^:unsynchronized-mutable ^String purpose-url ^:unsynchronized-mutable ^String domain
   ^:unsynchronized-mutable ^String path ^:unsynchronized-mutable ^String ports ^:unsynchronized-mutable ^long max-age
   ^:unsynchronized-mutable ^boolean discard ^:unsynchronized-mutable ^boolean secure
   ^:unsynchronized-mutable ^boolean http-only ^:unsynchronized-mutable ^long version]
  Cloneable
  (new [_ ^String given ^String value]
    (set! label (checked-name given))
    (set! created (System/currentTimeMillis))
    (set! max-age -1)
    (set! version 1))

  (^:static ^List parse [^String header]
    (let [lowered (text/lower header)
          version (version-of lowered)
          header (subs header (count (some #(when (.startsWith lowered %) %) ["set-cookie2:" "set-cookie:"])))
          cookies (ArrayList.)]
      (doseq [one (if (and (pos? version) (.contains ^String header ",")) (text/pieces header "," true) [header])]
        (.add cookies (doto (HttpCookie/parseOne one) (.setVersion version))))
      cookies))
  (^:static ^boolean domainMatches [^String domain ^String host] (boolean (domain-matches? domain host false)))

  (^String getName [_] label)
  (^String getValue [_] value)
  (^void setValue [_ ^String given] (set! value given))
  (^String getComment [_] purpose)
  (^void setComment [_ ^String given] (set! purpose given))
  (^String getCommentURL [_] purpose-url)
  (^void setCommentURL [_ ^String given] (set! purpose-url given))
  (^String getDomain [_] domain)
  (^void setDomain [_ ^String given] (set! domain (some-> given text/lower)))
  (^String getPath [_] path)
  (^void setPath [_ ^String given] (set! path given))
  (^String getPortlist [_] ports)
  (^void setPortlist [_ ^String given] (set! ports given))
  (^long getMaxAge [_] max-age)
  (^void setMaxAge [_ ^long seconds] (set! max-age seconds))
  (^boolean getDiscard [_] discard)
  (^void setDiscard [_ ^boolean given] (set! discard given))
  (^boolean getSecure [_] secure)
  (^void setSecure [_ ^boolean given] (set! secure given))
  (^boolean isHttpOnly [_] http-only)
  (^void setHttpOnly [_ ^boolean given] (set! http-only given))
  (^int getVersion [_] version)
  (^void setVersion [_ ^int given]
    (when-not (<= 0 given 1) (throw (IllegalArgumentException. "cookie version should be 0 or 1")))
    (set! version (long given)))
  (^boolean hasExpired [_] (or (zero? max-age) (< 0 max-age (quot (- (System/currentTimeMillis) created) 1000))))

  (toString [_]
    (if (zero? version)
      (str label "=" (or value "null"))
      (str label "=\"" (or value "null") "\"" (when path ";$Path=\"") path (when path "\"")
           (when domain ";$Domain=\"") domain (when domain "\"") (when ports ";$Port=\"") ports (when ports "\""))))
  (equals [_ other]
    (and (instance? HttpCookie other)
         (let [^HttpCookie other other]
           (and (.equalsIgnoreCase label (.getName other)) (= domain (.getDomain other)) (= path (.getPath other))))))
  (hashCode [_] (unchecked-int (+ (.hashCode (text/lower label)) (Objects/hashCode domain) (Objects/hashCode path))))
  (clone [_]
    (let [copy (doto (HttpCookie. label value)
                 (.setComment purpose) (.setCommentURL purpose-url) (.setDomain domain) (.setPath path)
                 (.setPortlist ports) (.setMaxAge max-age) (.setDiscard discard) (.setSecure secure)
                 (.setHttpOnly http-only) (.setVersion version))]
      (.setCreated copy created)
      copy))

  (^:private ^void setCreated [_ ^long millis] (set! created millis))
  (^:private ^:static ^HttpCookie parseOne [^String header]
    (loop [^HttpCookie cookie nil, start 0]
      (if (< start (.length header))
        (let [found (.indexOf header (int \;) (int start)), end (if (neg? found) (.length header) found)]
          (if (== start end)
            (recur cookie (inc end))
            (let [[label value] (text/name-and-value (.substring header start end))]
              (cond cookie (do (.take cookie (text/lower label) (unquoted value)) (recur cookie (inc end)))
                    value (recur (HttpCookie. label (unquoted value)) (inc end))
                    :else (throw (IllegalArgumentException. "Invalid cookie name-value pair"))))))
        (or cookie (throw (IllegalArgumentException. "Empty cookie header string"))))))
  ;; Of two attributes that set the same thing, the first counts.
  (^:private ^void take [this ^String attribute ^String given]
    (case attribute
      "comment" (set! purpose (or purpose given))
      "commenturl" (set! purpose-url (or purpose-url given))
      "domain" (.setDomain this (or domain given))
      "path" (set! path (or path given))
      "port" (set! ports (or ports given ""))
      "discard" (set! discard true)
      "secure" (set! secure true)
      "httponly" (set! http-only true)
      "version" (some->> given parse-long (.setVersion this))
      "max-age" (let [seconds (or (some-> given parse-long)
                                  (throw (IllegalArgumentException. "Illegal cookie max-age attribute")))]
                  (when (== max-age -1) (set! max-age (long seconds))))
      "expires" (when (== max-age -1)
                  (set! max-age (max 0 (quot (- (long (or (some-> given text/date-millis) 0)) created) 1000))))
      nil)))

(defn creation-time ^long [^HttpCookie cookie] (.-created cookie))
