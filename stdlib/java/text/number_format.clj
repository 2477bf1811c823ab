(ns java.text.number-format
  "NumberFormat and the subclasses that it makes. Their settings are one map, a style."
  (:require [java.text.decimal-format-symbols :refer [currency-symbol holder-of symbols-in]]
            [java.text.decimal-patterns :as patterns]
            [java.text.decimal-text :as text]
            [java.text.format :refer [parse-or-throw]]
            [java.util.locale :refer [available-locales check-english]]
            [kiln.class :refer [defclass defclasses defenum]])
  (:import (java.math RoundingMode)
           (java.text DecimalFormatSymbols FieldPosition Format Format$Field ParsePosition)
           (java.util Currency Locale Objects)
           (java.util.concurrent ConcurrentHashMap)
           (java.util.concurrent.atomic AtomicInteger AtomicLong)
           (kiln.lang Locales)))

(defenum java.text.NumberFormat$Style [SHORT LONG])

(defclass java.text.NumberFormat$Field [] :extends Format$Field
  (new [_ ^String label] (super/new label))
  (def ^NumberFormat$Field INTEGER (NumberFormat$Field. "integer"))
  (def ^NumberFormat$Field FRACTION (NumberFormat$Field. "fraction"))
  (def ^NumberFormat$Field EXPONENT (NumberFormat$Field. "exponent"))
  (def ^NumberFormat$Field DECIMAL_SEPARATOR (NumberFormat$Field. "decimal separator"))
  (def ^NumberFormat$Field SIGN (NumberFormat$Field. "sign"))
  (def ^NumberFormat$Field GROUPING_SEPARATOR (NumberFormat$Field. "grouping separator"))
  (def ^NumberFormat$Field EXPONENT_SYMBOL (NumberFormat$Field. "exponent symbol"))
  (def ^NumberFormat$Field PERCENT (NumberFormat$Field. "percent"))
  (def ^NumberFormat$Field PERMILLE (NumberFormat$Field. "per mille"))
  (def ^NumberFormat$Field CURRENCY (NumberFormat$Field. "currency"))
  (def ^NumberFormat$Field EXPONENT_SIGN (NumberFormat$Field. "exponent sign")))

(def ^:private plain-style
  {:min-whole 1, :max-whole 40, :min-fraction 0, :max-fraction 3, :grouping? true, :group-size 3, :multiplier 1
   :exponent-digits 0, :always-point? false, :money? false, :integer-only? false, :big-decimal? false
   :rounding nil, :symbols nil, :affixes nil, :texts nil, :unadorned? false})

(defn- with-least [style least most n] (let [n (max 0 (long n))] (assoc style least n, most (max n (most style)))))
(defn- with-most [style least most n] (let [n (max 0 (long n))] (assoc style most n, least (min n (least style)))))

(defn- with-texts [{:keys [affixes symbols] :as style}]
  (let [texts (mapv #(patterns/expand % symbols) affixes)]
    (assoc style :texts texts, :unadorned? (= ["" "" "-" ""] texts))))

(def ^:private ^:const most-remembered 200)

(defn- style-for
  "Programs often make a format for each number, so `known` remembers the styles of recent patterns."
  [^ConcurrentHashMap known ^String pattern symbols]
  (let [found (.get known pattern)]
    (if (and found (identical? symbols (:symbols found)))
      found
      (let [style (with-texts (merge plain-style (patterns/read-pattern pattern patterns/standard-notation)
                                     {:symbols symbols, :rounding RoundingMode/HALF_EVEN}))]
        (when (>= (.size known) most-remembered) (.clear known))
        (.put known pattern style)
        style))))

(defn- report-field!
  "Tells `position` where its field lies in what was written after `start`."
  [style ^StringBuffer out start ^FieldPosition position]
  (let [part (if-let [attribute (.getFieldAttribute position)]
               (.getName attribute)
               (get ["integer" "fraction"] (.getField position)))
        {:keys [symbols money?]} style
        style (cond-> style money? (assoc :money-texts [(:currency-code symbols) (currency-symbol symbols)]))
        [begin end] (when part (text/span-of style (.substring out (int start)) part))]
    (.setBeginIndex position (int (if begin (+ start begin) 0)))
    (.setEndIndex position (int (if end (+ start end) 0)))))

(defmacro ^:private style-of [format] `(let [~(with-meta 'base {:tag 'NumberFormat}) ~format] (.-style ~'base)))

(defmacro ^:private writing [put number]
  `(let [start# (.length ~'out), style# (style-of ~'this)]
     (~put style# ~'out ~number)
     (when (<= 0 (long (if (.getFieldAttribute ~'position) 0 (.getField ~'position))))
       (report-field! style# ~'out start# ~'position))
     ~'out))

(defn- whole-number? [value]
  (or (int? value) (instance? AtomicInteger value) (instance? AtomicLong value)
      (and (instance? BigInteger value) (< (.bitLength ^BigInteger value) 64))))

(def ^:private compact-suffixes
  {"SHORT" ["" "K" "M" "B" "T"], "LONG" ["" " thousand" " million" " billion" " trillion"]})

(defn- put-compactly!
  "As on the JVM, a number without a suffix has no fraction, and 999.95 of one unit are one of the next."
  [{:keys [suffixes] :as style} out number]
  (let [magnitude (abs (double number))
        step (if (or (< magnitude 999.5) (not (Double/isFinite magnitude)))
               0
               (inc (count (take-while #(>= magnitude (* 999950 (Math/pow 1000 %))) (range 3)))))
        style (-> (cond-> style (zero? step) (assoc :min-fraction 0, :max-fraction 0))
                  (update :texts #(assoc % 1 (suffixes step), 3 (suffixes step))))]
    (text/put-double! style out (/ (double number) (Math/pow 1000 step)))))

(defclasses
  (defclass ^:abstract java.text.NumberFormat [^:unsynchronized-mutable style] :extends Format
    (def ^int INTEGER_FIELD 0)
    (def ^int FRACTION_FIELD 1)
    (def ^:private NO_FIELD (FieldPosition. -1))
    (new [_] (set! style plain-style))
    (^:private ^void change [_ whole] (set! style whole))
    (^:private ^void change [_ k v] (set! style (assoc style k v)))

    (^:private ^:static ^NumberFormat standard [^Locale locale ^long kind]
      (let [holder (DecimalFormatSymbols. locale)]
        (DecimalFormat. ^String (nth (:patterns (symbols-in holder)) kind) holder)))
    (^:static ^NumberFormat getNumberInstance [^Locale locale] (NumberFormat/standard locale 0))
    (^:static ^NumberFormat getPercentInstance [^Locale locale] (NumberFormat/standard locale 2))
    (^:static ^NumberFormat getCurrencyInstance [^Locale locale]
      (let [made (NumberFormat/standard locale 1), decimals (.getDefaultFractionDigits (.getCurrency made))]
        (when (<= 0 decimals) (doto made (.setMinimumFractionDigits decimals) (.setMaximumFractionDigits decimals)))
        made))
    (^:static ^NumberFormat getIntegerInstance [^Locale locale]
      (doto (NumberFormat/standard locale 0) (.setMaximumFractionDigits 0) (.setParseIntegerOnly true)))
    (^:static ^NumberFormat getCompactNumberInstance [^Locale locale ^NumberFormat$Style length]
      (check-english "compact numbers" locale)
      (CompactNumberFormat. (assoc (.-style (NumberFormat/standard locale 0))
                                   :max-fraction 0, :grouping? false, :suffixes (compact-suffixes (.name length)))))
    (^:static ^NumberFormat getInstance [^Locale locale] (NumberFormat/getNumberInstance locale))
    (^:static ^NumberFormat getInstance [] (NumberFormat/getNumberInstance (Locales/forFormat)))
    (^:static ^NumberFormat getNumberInstance [] (NumberFormat/getNumberInstance (Locales/forFormat)))
    (^:static ^NumberFormat getPercentInstance [] (NumberFormat/getPercentInstance (Locales/forFormat)))
    (^:static ^NumberFormat getCurrencyInstance [] (NumberFormat/getCurrencyInstance (Locales/forFormat)))
    (^:static ^NumberFormat getIntegerInstance [] (NumberFormat/getIntegerInstance (Locales/forFormat)))
    (^:static ^NumberFormat getCompactNumberInstance []
      (NumberFormat/getCompactNumberInstance (Locales/forFormat) NumberFormat$Style/SHORT))
    (^:static ^Locale/1 getAvailableLocales [] (available-locales))

    (^:abstract ^StringBuffer format [_ ^double number ^StringBuffer out ^FieldPosition position])
    (^:abstract ^StringBuffer format [_ ^long number ^StringBuffer out ^FieldPosition position])
    (^StringBuffer format [this value ^StringBuffer out ^FieldPosition position]
      (cond (whole-number? value) (.format this (.longValue ^Number value) out position)
            (number? value) (.format this (.doubleValue ^Number value) out position)
            :else (throw (IllegalArgumentException. "Cannot format given Object as a Number"))))
    (^String format [this ^double number]
      (.toString (.format this number (StringBuffer.) ^FieldPosition NumberFormat/NO_FIELD)))
    (^String format [this ^long number]
      (.toString (.format this number (StringBuffer.) ^FieldPosition NumberFormat/NO_FIELD)))
    (^String format [this value]
      (.toString (.format this ^Object value (StringBuffer.) ^FieldPosition NumberFormat/NO_FIELD)))

    (^:abstract ^Number parse [_ ^String source ^ParsePosition position])
    (^Number parse [this ^String source]
      (parse-or-throw #(.parse this source ^ParsePosition %) #(str "Unparseable number: \"" source \")))
    (parseObject [this ^String source ^ParsePosition position] (.parse this source position))

    (^boolean isParseIntegerOnly [_] (:integer-only? style))
    (^void setParseIntegerOnly [this ^boolean flag] (.change this :integer-only? flag))
    (^boolean isGroupingUsed [_] (:grouping? style))
    (^void setGroupingUsed [this ^boolean flag] (.change this :grouping? flag))
    (^int getMinimumIntegerDigits [_] (:min-whole style))
    (^int getMaximumIntegerDigits [_] (:max-whole style))
    (^int getMinimumFractionDigits [_] (:min-fraction style))
    (^int getMaximumFractionDigits [_] (:max-fraction style))
    (^void setMinimumIntegerDigits [_ ^int n] (set! style (with-least style :min-whole :max-whole n)))
    (^void setMaximumIntegerDigits [_ ^int n] (set! style (with-most style :min-whole :max-whole n)))
    (^void setMinimumFractionDigits [_ ^int n] (set! style (with-least style :min-fraction :max-fraction n)))
    (^void setMaximumFractionDigits [_ ^int n] (set! style (with-most style :min-fraction :max-fraction n)))
    (^RoundingMode getRoundingMode [_] (or (:rounding style) (throw (UnsupportedOperationException.))))
    (^void setRoundingMode [this ^RoundingMode mode]
      (.getRoundingMode this)
      (.change this :rounding (Objects/requireNonNull mode)))
    (^Currency getCurrency [_] (throw (UnsupportedOperationException.)))
    (^void setCurrency [_ ^Currency money] (throw (UnsupportedOperationException.)))

    (equals [this other] (and (identical? (class this) (class other)) (= style (.-style ^NumberFormat other))))
    (hashCode [_] (hash style)))

  (defclass java.text.DecimalFormat [] :extends NumberFormat
    (def ^:private STYLES (ConcurrentHashMap.))
    (new [_] (this/new ^String (first (:patterns (symbols-in (DecimalFormatSymbols.))))))
    (new [_ ^String pattern] (this/new pattern (DecimalFormatSymbols.)))
    (new [this ^String pattern ^DecimalFormatSymbols holder]
      (.change this (style-for DecimalFormat/STYLES pattern (symbols-in holder))))
    (^:private ^void restyle [this changes] (.change this (with-texts (merge (style-of this) changes))))
    (^:private setting [this k] (k (style-of this)))
    (^:private ^void setAffix [this ^long index ^String affix]
      (.restyle this {:affixes (assoc (.setting this :affixes) index [(str affix)])}))

    (^StringBuffer format [this ^double number ^StringBuffer out ^FieldPosition position]
      (writing text/put-double! number))
    (^StringBuffer format [this ^long number ^StringBuffer out ^FieldPosition position] (writing text/put-long! number))
    (^StringBuffer format [this value ^StringBuffer out ^FieldPosition position]
      (if (or (decimal? value) (instance? BigInteger value))
        (writing text/put-decimal! (bigdec value))
        (super/.format this ^Object value out position)))
    (^Number parse [this ^String source ^ParsePosition position] (text/parse-number (style-of this) source position))

    (^void applyPattern [this ^String pattern]
      (.restyle this (patterns/read-pattern pattern patterns/standard-notation)))
    (^void applyLocalizedPattern [this ^String pattern]
      (.restyle this (patterns/read-pattern pattern (.setting this :symbols))))
    (^String toPattern [this] (patterns/write-pattern (style-of this) patterns/standard-notation))
    (^String toLocalizedPattern [this] (patterns/write-pattern (style-of this) (.setting this :symbols)))

    (^DecimalFormatSymbols getDecimalFormatSymbols [this] (holder-of (.setting this :symbols)))
    (^void setDecimalFormatSymbols [this ^DecimalFormatSymbols holder] (.restyle this {:symbols (symbols-in holder)}))
    (^Currency getCurrency [this] (:currency (.setting this :symbols)))
    (^void setCurrency [this ^Currency money]
      (.setDecimalFormatSymbols this (doto (.getDecimalFormatSymbols this) (.setCurrency money))))
    (^String getPositivePrefix [this] (nth (.setting this :texts) 0))
    (^String getPositiveSuffix [this] (nth (.setting this :texts) 1))
    (^String getNegativePrefix [this] (nth (.setting this :texts) 2))
    (^String getNegativeSuffix [this] (nth (.setting this :texts) 3))
    (^void setPositivePrefix [this ^String affix] (.setAffix this 0 affix))
    (^void setPositiveSuffix [this ^String affix] (.setAffix this 1 affix))
    (^void setNegativePrefix [this ^String affix] (.setAffix this 2 affix))
    (^void setNegativeSuffix [this ^String affix] (.setAffix this 3 affix))
    (^int getMultiplier [this] (.setting this :multiplier))
    (^void setMultiplier [this ^int factor] (.change this :multiplier (long factor)))
    (^int getGroupingSize [this] (.setting this :group-size))
    (^void setGroupingSize [this ^int size]
      (when-not (<= 0 size 127)
        (throw (IllegalArgumentException. (str "newValue is out of valid range. value: " size))))
      (.change this :group-size (long size)))
    (^boolean isDecimalSeparatorAlwaysShown [this] (.setting this :always-point?))
    (^void setDecimalSeparatorAlwaysShown [this ^boolean flag] (.change this :always-point? flag))
    (^boolean isParseBigDecimal [this] (.setting this :big-decimal?))
    (^void setParseBigDecimal [this ^boolean flag] (.change this :big-decimal? flag))
    (toString [this]
      (str "DecimalFormat [locale: \"" (.getDisplayName ^Locale (:locale (.setting this :symbols)))
           "\", pattern: \"" (.toPattern this) "\"]\n")))

  (defclass ^:final java.text.CompactNumberFormat [] :extends NumberFormat
    (^:private new [this given] (.change this given))
    (^StringBuffer format [this ^double number ^StringBuffer out ^FieldPosition position]
      (writing put-compactly! number))
    (^StringBuffer format [this ^long number ^StringBuffer out ^FieldPosition position] (writing put-compactly! number))
    (^Number parse [this ^String source ^ParsePosition position]
      (let [style (style-of this)
            number (text/parse-number (assoc style :big-decimal? true) source position)
            [step ^String suffix] (last (filter #(.startsWith source ^String (second %) (.getIndex position))
                                                (map-indexed vector (:suffixes style))))]
        (if (decimal? number)
          (let [scaled (.movePointRight ^BigDecimal number (int (* 3 step)))]
            (.setIndex position (+ (.getIndex position) (.length suffix)))
            (if (== scaled (.longValue scaled)) (.longValue scaled) (Double/valueOf (.doubleValue scaled))))
          number)))))
