(ns java.util.currency
  (:require [java.util.currency-tables :as tables]
            [java.util.locale :refer [check-english refuse]]
            [kiln.class :refer [defclass]])
  (:import (java.util Collection HashSet Locale Set)
           (java.util.concurrent ConcurrentHashMap)
           (kiln.lang LocaleTables Locales)))

(defn- fact ^String [code index] (aget (.split (LocaleTables/find tables/currencies code) "\\|") (int index)))

(defn code-of
  "The code of the locale's currency. It is empty if the country has none, and nil if that is no country."
  [^Locale locale]
  (or (when (.hasExtensions locale) (some-> (.getUnicodeLocaleType locale "cu") (.toUpperCase Locale/ROOT)))
      (LocaleTables/find tables/currencies-of-countries (.getCountry locale))))

(defclass ^:final java.util.Currency [^String code]
  java.io.Serializable
  (^:private new [_ ^String code])
  (def ^:private ^ConcurrentHashMap INSTANCES (ConcurrentHashMap.))

  (^:static ^Currency getInstance [^String code]
    (or (.get Currency/INSTANCES code)
        (do (when-not (LocaleTables/find tables/currencies code)
              (throw (IllegalArgumentException. (str "The input currency code: \"" code "\" is not valid"))))
            (.putIfAbsent Currency/INSTANCES code (Currency. code))
            (.get Currency/INSTANCES code))))
  (^:static ^Currency getInstance [^Locale locale]
    (let [^String code (or (code-of locale)
                           (throw (IllegalArgumentException. (str "The locale \"" locale
                                                                  "\" has no country of ISO 3166"))))]
      (when (seq code) (Currency/getInstance code))))
  (^:static ^Set getAvailableCurrencies []
    (HashSet. ^Collection (for [^String record (rest (.split ^String tables/currencies "~"))]
                            (Currency/getInstance (.substring record 0 3)))))

  (^String getCurrencyCode [_] code)
  (^int getNumericCode [_] (Integer/parseInt (fact code 0)))
  (^String getNumericCodeAsString [this] (subs (str (+ 1000 (.getNumericCode this))) 1))
  (^int getDefaultFractionDigits [_] (Integer/parseInt (fact code 1)))
  (^String getDisplayName [this] (.getDisplayName this (Locales/forDisplay)))
  (^String getDisplayName [_ ^Locale locale] (check-english "the names of currencies" locale) (fact code 2))
  (^String getSymbol [this] (.getSymbol this (Locales/forDisplay)))
  (^String getSymbol [_ ^Locale locale]
    (if (or (LocaleTables/find tables/symbol-languages (.getLanguage locale))
            (LocaleTables/find tables/symbols (str code (.getLanguage locale) "_" (.getCountry locale))))
      (or (LocaleTables/findInherited tables/symbols code locale) code)
      (refuse (str "the symbol of " code) locale)))
  (toString [_] code))
