(ns javax.net.ssl.sni-host-name
  (:require [java.net.client.text :refer [pieces]]
            [kiln.class :refer [defclass]])
  (:import (java.nio.charset StandardCharsets)
           (java.util Locale)
           (java.util.regex Pattern)
           (javax.net.ssl SNIMatcher SNIServerName)))

(defn- label? [^String label]
  (and (<= 1 (count label) 63) (not (.startsWith label "-")) (not (.endsWith label "-"))
       (every? #(or (= \- %) (and (< (int %) 128) (Character/isLetterOrDigit (char %)))) label)))

(defn host-name? [^String text] (every? label? (pieces text ".")))

(defclass ^:final PatternMatcher [^Pattern pattern] :extends SNIMatcher
  (new [_ ^Pattern pattern] (super/new 0))
  (^boolean matches [_ ^SNIServerName server-name]
    (and (zero? (.getType server-name))
         (.matches (.matcher pattern (String. (.getEncoded server-name) StandardCharsets/UTF_8))))))

(defclass ^:final javax.net.ssl.SNIHostName [^String host] :extends SNIServerName
  (new [_ ^String host]
    (super/new 0 (.getBytes host StandardCharsets/US_ASCII))
    (cond (.isEmpty host) (throw (IllegalArgumentException. "Server name value of host_name cannot be empty"))
          (not (host-name? host)) (throw (IllegalArgumentException. (str "Not a host name in ASCII: " host)))))
  (new [_ ^bytes encoded] (this/new (String. encoded StandardCharsets/UTF_8)))
  (^:static ^SNIMatcher createSNIMatcher [^String regex]
    (PatternMatcher. (Pattern/compile regex Pattern/CASE_INSENSITIVE)))
  (^String getAsciiName [_] host)
  (equals [_ other] (and (instance? SNIHostName other) (.equalsIgnoreCase host (.-host ^SNIHostName other))))
  (hashCode [_] (unchecked-int (+ 527 (.hashCode (.toUpperCase host Locale/ENGLISH)))))
  (toString [_] (str "type=host_name (0), value=" host)))
