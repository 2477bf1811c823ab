(ns java.text.collator
  (:require [clojure.string :as string]
            [java.text.collation-rules :as rules]
            [java.text.collation-tables :as tables]
            [java.text.normalizer]
            [kiln.class :refer [defclass defclasses]])
  (:import (java.text Normalizer Normalizer$Form)
           (java.util Comparator Locale Objects)
           (java.util.concurrent ConcurrentHashMap)))

(defclass ^:abstract java.text.CollationKey [^String source]
  Comparable
  (new [_ ^String source] (Objects/requireNonNull source))
  (^String getSourceString [_] source)
  (^:abstract ^bytes toByteArray [_]))

(defclass ^:final Key [^String units] :extends CollationKey
  (new [_ ^String text ^String units] (super/new text))
  (compareTo [_ other] (Integer/signum (.compareTo units (.-units ^Key other))))
  (equals [_ other] (and (instance? Key other) (= units (.-units ^Key other))))
  (hashCode [_] (.hashCode units))
  (toByteArray [_] (byte-array (mapcat #(vector (bit-shift-right (int %) 8) (int %)) units))))

(defn- rules-of [^Locale locale]
  (let [parts (remove empty? [(.getLanguage locale) (.getScript locale) (.getCountry locale) (.getVariant locale)])
        added (first (keep #(tables/added-rules (string/join "_" (take % parts))) (range (count parts) -1 -1)))]
    (when-not added
      (throw (UnsupportedOperationException. (str "Kiln lacks the collation rules of the locale " locale))))
    (str (tables/common-rules) added)))

(defn- checked [value most what]
  (if (<= 0 value most) value (throw (IllegalArgumentException. (str "No " what " has the number " value)))))

(defclasses
  (defclass ^:abstract java.text.Collator
    [^:volatile-mutable ^int strength ^:volatile-mutable ^int decomposition]
    Comparator Cloneable
    (new [_] (set! strength (int 2)) (set! decomposition (int 1)))
    (def ^int PRIMARY 0)
    (def ^int SECONDARY 1)
    (def ^int TERTIARY 2)
    (def ^int IDENTICAL 3)
    (def ^int NO_DECOMPOSITION 0)
    (def ^int CANONICAL_DECOMPOSITION 1)
    (def ^int FULL_DECOMPOSITION 2)
    (def ^:private ^ConcurrentHashMap BY_RULES (ConcurrentHashMap.))
    (^:static ^Collator getInstance [] (Collator/getInstance (Locale/getDefault)))
    (^:static ^Collator getInstance [^Locale locale]
      (let [^Collator shared (.computeIfAbsent Collator/BY_RULES (rules-of locale) #(RuleBasedCollator. %))]
        (doto ^Collator (.clone shared) (.setDecomposition 0))))
    (^int getStrength [_] strength)
    (^void setStrength [_ ^int given] (set! strength (int (checked given 3 "strength"))))
    (^int getDecomposition [_] decomposition)
    (^void setDecomposition [_ ^int given] (set! decomposition (int (checked given 2 "mode of decomposition"))))
    (^:abstract ^int compare [_ ^String _ ^String _])
    (^int compare [this ^Object a ^Object b] (.compare this ^String a ^String b))
    (^:abstract ^CollationKey getCollationKey [_ ^String _])
    (^boolean equals [this ^String a ^String b] (zero? (.compare this a b)))
    (^boolean equals [this ^Object other]
      (and (identical? (class this) (class other))
           (== strength (.getStrength ^Collator other)) (== decomposition (.getDecomposition ^Collator other))))
    (clone [this] (kiln.lang.Clones/shallowCopy this)))

  (defclass java.text.RuleBasedCollator [^String text table] :extends Collator
    (new [_ ^String text] (set! table (rules/table-of text)))
    (^:private ^String prepared [this ^String given]
      (case (.getDecomposition this)
        0 given
        1 (Normalizer/normalize given Normalizer$Form/NFD)
        2 (Normalizer/normalize given Normalizer$Form/NFKD)))
    (^String getRules [_] text)
    (^int compare [this ^String a ^String b]
      (let [a (.prepared this a), b (.prepared this b), strength (.getStrength this)
            result (rules/compare-weights table strength (rules/weights-of table a) (rules/weights-of table b))]
        (if (and (zero? result) (== strength Collator/IDENTICAL)) (.compareTo a b) result)))
    (getCollationKey [this given]
      (when given
        (let [prepared (.prepared this given), strength (.getStrength this)]
          (Key. given (str (rules/sort-key table strength (rules/weights-of table prepared))
                           (when (== strength Collator/IDENTICAL) (str (char 0) prepared)))))))
    (^boolean equals [this ^Object other]
      (and (super/.equals this other) (= text (.getRules ^RuleBasedCollator other))))
    (hashCode [_] (.hashCode text))))
