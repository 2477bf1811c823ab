(ns java.text.decimal-format-symbols
  "A DecimalFormatSymbols holds a map, which formats share since it never changes."
  (:require [java.text.number-tables :as tables]
            [java.util.currency :as currency]
            [java.util.language-tags :refer [split]]
            [java.util.locale :refer [available-locales]]
            [kiln.class :refer [defclass]])
  (:import (java.util Currency Locale Objects)
           (kiln.lang Clones LocaleTables Locales)))

(defn- with-currency
  "The currency's symbol is looked up only when it is needed, as Kiln may lack it."
  [symbols ^Currency money]
  (assoc symbols :currency money, :currency-code (.getCurrencyCode money), :currency-symbol nil))

(defn currency-symbol ^String [{:keys [currency-symbol ^Currency currency ^Locale locale]}]
  (or currency-symbol (.getSymbol currency locale)))

(defn- read-symbols [^Locale locale]
  (let [[singles minus-text percent-text per-mill-text exponent infinity nan & patterns]
        (split (LocaleTables/find tables/styles (LocaleTables/findInherited tables/styles-of-locales "" locale)) "|")
        [zero decimal grouping money-decimal money-grouping minus percent per-mill separator] singles
        symbols {:locale locale, :zero zero, :digit \#, :separator separator, :decimal decimal, :grouping grouping
                 :money-decimal money-decimal, :money-grouping money-grouping, :minus minus, :minus-text minus-text
                 :percent percent, :percent-text percent-text, :per-mill per-mill, :per-mill-text per-mill-text
                 :exponent exponent, :infinity infinity, :nan nan, :patterns (vec patterns)
                 :currency (Currency/getInstance "XXX"), :currency-code "XXX", :currency-symbol "\u00A4"}]
    (if-let [^String code (not-empty (currency/code-of locale))]
      (with-currency symbols (Currency/getInstance code))
      symbols)))

(defmacro ^:private with-properties
  "Adds a getter and a setter to the class for each [Name type key text-key]."
  [definition & properties]
  (let [hint (fn [tag sym] (with-meta sym {:tag tag}))]
    (concat definition
            (mapcat (fn [[title tag k text-key]]
                      `[(~(hint tag (symbol (str "get" title))) [~'_] (~k ~'symbols))
                        (~(hint 'void (symbol (str "set" title))) [~'_ ~(hint tag 'value)]
                         (set! ~'symbols (assoc ~'symbols ~k (Objects/requireNonNull ~'value)
                                                ~@(when text-key [text-key `(str ~'value)]))))])
                    properties))))

(with-properties
  (defclass java.text.DecimalFormatSymbols [^:unsynchronized-mutable symbols]
    Cloneable java.io.Serializable
    (def ^:private RECENT (volatile! nil))
    (new [_] (this/new (Locales/forFormat)))
    (new [_ ^Locale locale]
      (let [recent @DecimalFormatSymbols/RECENT]
        (set! symbols (if (.equals locale (:locale recent))
                        recent
                        (vreset! DecimalFormatSymbols/RECENT (read-symbols locale))))))
    (^:static ^DecimalFormatSymbols getInstance [] (DecimalFormatSymbols.))
    (^:static ^DecimalFormatSymbols getInstance [^Locale locale] (DecimalFormatSymbols. locale))
    (^:static ^Locale/1 getAvailableLocales [] (available-locales))

    (^Locale getLocale [_] (:locale symbols))
    (^Currency getCurrency [_] (:currency symbols))
    (^void setCurrency [_ ^Currency money] (set! symbols (with-currency symbols money)))
    (^String getCurrencySymbol [_] (currency-symbol symbols))
    (^void setCurrencySymbol [_ ^String text] (set! symbols (assoc symbols :currency-symbol (str text))))
    (^String getInternationalCurrencySymbol [_] (:currency-code symbols))
    (^void setInternationalCurrencySymbol [_ ^String code]
      (set! symbols (if-let [money (when code (try (Currency/getInstance code) (catch IllegalArgumentException _)))]
                      (with-currency symbols money)
                      (assoc symbols :currency nil, :currency-code code, :currency-symbol (currency-symbol symbols)))))

    (clone [this] (Clones/shallowCopy this))
    (equals [_ other]
      (and (instance? DecimalFormatSymbols other) (= symbols (.-symbols ^DecimalFormatSymbols other))))
    (hashCode [_] (hash symbols)))
  [ZeroDigit char :zero] [Digit char :digit] [PatternSeparator char :separator]
  [DecimalSeparator char :decimal] [GroupingSeparator char :grouping]
  [MonetaryDecimalSeparator char :money-decimal] [MonetaryGroupingSeparator char :money-grouping]
  [MinusSign char :minus :minus-text] [Percent char :percent :percent-text] [PerMill char :per-mill :per-mill-text]
  [ExponentSeparator String :exponent] [Infinity String :infinity] [NaN String :nan])

(defn symbols-in [^DecimalFormatSymbols holder] (.-symbols holder))

(defn holder-of ^DecimalFormatSymbols [symbols]
  (let [holder (DecimalFormatSymbols. ^Locale (:locale symbols))]
    (set! (.-symbols holder) symbols)
    holder))
