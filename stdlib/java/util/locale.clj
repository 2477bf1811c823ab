(ns java.util.locale
  "Locale's tags, extensions and names, and its nested classes. runtime/java/util/locale.cc has the rest."
  (:require [clojure.string :as string]
            [java.util.language-tags :as tags :refer [lower split]]
            [java.util.locale-tables :as tables]
            [kiln.class :refer [defclass defenum extend-class]])
  (:import (java.util ArrayList Collection Collections IllformedLocaleException List Locale MissingResourceException
                      Objects Set TreeSet)
           (kiln.lang LocaleTables Locales)))

(defenum java.util.Locale$Category [DISPLAY FORMAT])
(defenum java.util.Locale$FilteringMode
  [AUTOSELECT_FILTERING EXTENDED_FILTERING IGNORE_EXTENDED_RANGES MAP_EXTENDED_RANGES REJECT_EXTENDED_RANGES])

(defn refuse
  "Throws the error for facts that Kiln does not have."
  [what locale]
  (throw (UnsupportedOperationException. (str "Kiln lacks " what " for the locale " locale))))

(defn check-english
  "Names are known only in English. Other English locales spell some of them otherwise."
  [what ^Locale locale]
  (when-not (#{"en" "en_US"} (str (Objects/requireNonNull locale))) (refuse what locale)))

;;; Names

(defn- field [table code index] (some-> (LocaleTables/find table code) (split "|") (nth index)))

(defn- display [table code in-locale]
  (Objects/requireNonNull in-locale)
  (if (empty? code) "" (do (check-english "the names of locales" in-locale) (or (field table code 0) code))))

(defn- display-script [^Locale locale in-locale]
  (let [script (.getScript locale)]
    (when (and (seq script) (nil? (field tables/scripts script 0))) (refuse "the name of the script" locale))
    (display tables/scripts script in-locale)))

(defn- display-variant [^Locale locale in-locale]
  (Objects/requireNonNull in-locale)
  (if (empty? (.getVariant locale)) "" (refuse "the name of the variant" locale)))

(defn- display-name [^Locale locale in-locale]
  (when (seq (Locales/extensions locale)) (refuse "the names of the extensions" locale))
  (let [[main & others] (remove empty? [(display tables/languages (.getLanguage locale) in-locale)
                                        (display-script locale in-locale)
                                        (display tables/countries (.getCountry locale) in-locale)
                                        (display-variant locale in-locale)])]
    (str main (when others (str " (" (string/join ", " others) ")")))))

(defn- three-letters [table code kind locale]
  (or (if (empty? code) "" (not-empty (field table code 1)))
      (throw (MissingResourceException. (str "Couldn't find 3-letter " (lower kind) " code for " code)
                                        (str "FormatData_" locale) (str "Short" kind)))))

(defn- words [text] (remove empty? (split (string/replace text \newline \space) " ")))

;;; Building

(defn- unicode-of [parts] (tags/unicode-parts (get-in parts [:extensions \u])))
(defn- fixed-set [items] (Collections/unmodifiableSet (TreeSet. ^Collection (vec items))))

(defn- checked
  "Gives the subtags of `text`, if they are all of this kind."
  [kind? what ^String text]
  (let [subtags (split (.replace text \_ \-) "-")
        [good bad] (split-with kind? subtags)]
    (when (seq bad)
      (throw (IllformedLocaleException. (str "Ill-formed " what ": " text) (reduce + (count good) (map count good)))))
    subtags))

(defn- one-subtag [kind? what text]
  (when-not (or (empty? text) (kind? text)) (throw (IllformedLocaleException. (str "Ill-formed " what ": " text) 0)))
  (str text))

(defn- with-unicode [parts f & arguments]
  (assoc-in parts [:extensions \u] (tags/unicode-subtags (apply f (unicode-of parts) arguments))))

(defn- checked-attribute [attribute]
  (lower (one-subtag #(tags/subtag? % 3 8) "Unicode locale attribute" (or (not-empty attribute) "-"))))

(defclass ^:final java.util.Locale$Builder [^:unsynchronized-mutable parts]
  (new [_] (set! parts tags/no-parts))
  (^:private ^Locale$Builder with [this changed] (set! parts changed) this)

  (^Locale$Builder setLanguage [this ^String language]
    (.with this (assoc parts :language (one-subtag tags/language? "language" language))))
  (^Locale$Builder setScript [this ^String script]
    (.with this (assoc parts :script (one-subtag tags/script? "script" script))))
  (^Locale$Builder setRegion [this ^String region]
    (.with this (assoc parts :country (one-subtag tags/region? "region" region))))
  (^Locale$Builder setVariant [this ^String variant]
    (.with this (assoc parts :variant (string/join "_" (checked tags/variant? "variant" (str variant))))))
  (^Locale$Builder setLocale [this ^Locale locale]
    (let [{:keys [language script country variant] :as given} (tags/parts-of (tags/locale-of (tags/parts-of locale)))
          nynorsk? (= "no_NO_NY" (str locale))
          legacy? (#{["ja" "JP" "JP"] ["th" "TH" "TH"] ["no" "NO" "NY"]} [language country variant])]
      (-> (.with this given) (.setLanguage (if nynorsk? "nn" language)) (.setScript script) (.setRegion country)
          (.setVariant (when-not legacy? variant)))))
  (^Locale$Builder setLanguageTag [this ^String tag]
    (let [{:keys [error-index] :as parsed} (tags/parse (str tag))]
      (when error-index
        (throw (IllformedLocaleException. (str "Invalid subtag: " (first (split (subs tag error-index) "-")))
                                          (int error-index))))
      (.with this parsed)))

  (^Locale$Builder setExtension [this ^char letter ^String value]
    (let [letter (first (lower (one-subtag #(tags/subtag? % 1 1) "extension key" (str letter))))
          subtags (checked #(tags/subtag? % (if (= \x letter) 1 2) 8) "extension value" (str value))]
      (.with this (assoc-in parts [:extensions letter] (if (= \u letter) (map lower subtags) subtags)))))
  (^Locale$Builder setUnicodeLocaleKeyword [this ^String k ^String value]
    (let [k (lower (one-subtag #(tags/subtag? % 2 2) "Unicode locale keyword key" (if (.isEmpty k) "-" k)))
          value (some->> value (checked #(tags/subtag? % 3 8) "Unicode locale keyword type") (string/join "-") lower)]
      (.with this (with-unicode parts update :keywords #(if value (assoc % k value) (dissoc % k))))))
  (^Locale$Builder addUnicodeLocaleAttribute [this ^String attribute]
    (.with this (with-unicode parts update :attributes conj (checked-attribute (Objects/requireNonNull attribute)))))
  (^Locale$Builder removeUnicodeLocaleAttribute [this ^String attribute]
    (.with this (with-unicode parts update :attributes disj (checked-attribute (Objects/requireNonNull attribute)))))

  (^Locale$Builder clear [this] (.with this tags/no-parts))
  (^Locale$Builder clearExtensions [this] (.with this (dissoc parts :extensions)))
  (^Locale build [_] (tags/locale-of parts)))

;;; Matching the ranges of Accept-Language, by RFC 4647

(defn- well-formed-range? [text]
  (let [[language & others] (split text "-")]
    (and (or (= "*" language) (tags/language? language) (and language (tags/language? (str language "a"))))
         (every? #(or (= "*" %) (tags/subtag? % 1 8)) others))))

(defn- weight-of [^String text]
  (try (Double/parseDouble text)
       (catch NumberFormatException _ (throw (IllegalArgumentException. (str "weight=\"" text "\""))))))

(defclass ^:final java.util.Locale$LanguageRange [^String text ^double weight]
  (def ^double MAX_WEIGHT 1.0)
  (def ^double MIN_WEIGHT 0.0)
  (new [_ ^String given] (this/new given 1.0))
  (new [_ ^String given ^double weight]
    (set! text (lower given))
    (when (or (< weight 0.0) (> weight 1.0)) (throw (IllegalArgumentException. (str "weight=" weight))))
    (when-not (well-formed-range? text) (throw (IllegalArgumentException. (str "range=" text)))))
  (^:static ^List parse [^String header]
    (let [header (lower (.replace header " " ""))
          ranges (for [^String piece (.split (string/replace-first header #"^accept-language:" "") ",")
                       :let [mark (.indexOf piece ";q=")]]
                   (if (neg? mark)
                     (Locale$LanguageRange. piece)
                     (Locale$LanguageRange. (subs piece 0 mark) (double (weight-of (subs piece (+ mark 3)))))))
          first-of (update-vals (group-by Locale$LanguageRange/.getRange ranges) first)]
      (ArrayList. ^Collection (sort-by Locale$LanguageRange/.getWeight >
                                       (filter #(identical? % (first-of (Locale$LanguageRange/.getRange %))) ranges)))))
  (^String getRange [_] text)
  (^double getWeight [_] weight)
  (equals [this other] (and (instance? Locale$LanguageRange other) (= (str this) (str other))))
  (hashCode [_] (unchecked-int (+ (* 37 (+ (* 37 17) (.hashCode text))) (Double/hashCode weight))))
  (toString [_] (if (== weight 1.0) text (str text ";q=" weight))))

(defn- subtags-match?
  "An extended range may skip subtags of the tag, though not the letter of an extension."
  [[wanted & more-wanted :as all-wanted] [given & more-given :as all-given]]
  (cond (nil? wanted) true
        (= "*" wanted) (recur more-wanted all-given)
        (nil? given) false
        (= wanted given) (recur more-wanted more-given)
        :else (and (< 1 (count given)) (recur all-wanted more-given))))

(defn- range-matches? [text tag extended?]
  (let [[language & others] (split text "-"), [own-language & own] (split (lower tag) "-")]
    (and (or (= "*" language) (= language own-language))
         (if extended? (subtags-match? others own) (= (seq others) (seq (take (count others) own)))))))

(defn- wanted-and-unwanted [ranges]
  (let [groups (group-by #(pos? (Locale$LanguageRange/.getWeight %)) ranges)]
    (for [wanted? [true false]] (map Locale$LanguageRange/.getRange (groups wanted?)))))

(defn- filter-tags [ranges all mode]
  (let [wild? #(or (string/starts-with? % "*-") (string/includes? % "-*"))
        basic #(if (string/starts-with? % "*") "*" (string/replace % "-*" ""))
        groups (wanted-and-unwanted ranges)
        some-wild? (some wild? (apply concat groups))
        extended? (case (str mode) "EXTENDED_FILTERING" true, "AUTOSELECT_FILTERING" some-wild?, false)
        [wanted unwanted] (for [group groups]
                            (case (str mode) "MAP_EXTENDED_RANGES" (map basic group)
                                  "IGNORE_EXTENDED_RANGES" (remove wild? group)
                                  group))]
    (when (and some-wild? (= "REJECT_EXTENDED_RANGES" (str mode)))
      (throw (IllegalArgumentException. "An extended range found in REJECT_EXTENDED_RANGES mode.")))
    (ArrayList. ^Collection (distinct (for [text wanted, tag all
                                            :when (and (range-matches? text tag extended?)
                                                       (not-any? #(range-matches? % tag extended?) unwanted))]
                                        tag)))))

(defn- lookup-tag [ranges all]
  (let [[wanted unwanted] (wanted-and-unwanted ranges)
        shorter (fn [subtags] (let [left (butlast subtags)] (if (== 1 (count (last left))) (butlast left) left)))
        fits? (fn [subtags tag]
                (re-matches (re-pattern (string/replace (string/join "-" subtags) "*" "[a-z0-9]*")) (lower tag)))
        shortenings (fn [text] (take-while seq (iterate shorter (split text "-"))))]
    (first (for [text wanted :when (not= "*" text)
                 subtags (shortenings text)
                 tag all
                 :when (and (fits? subtags tag) (not-any? #(fits? % tag) (mapcat shortenings unwanted)))]
             tag))))

(defn- locale-for [tag] (tags/locale-of (tags/parse tag)))

(defn- filter-locales [ranges locales mode]
  (ArrayList. ^Collection (map locale-for (filter-tags ranges (map tags/tag-of locales) mode))))

(defn available-locales ^Locale/1 [] (into-array Locale (map locale-for (words tables/available))))

(extend-class Locale
  (def ^char PRIVATE_USE_EXTENSION \x)
  (def ^char UNICODE_LOCALE_EXTENSION \u)
  (^:static ^Locale getDefault [^Locale$Category category]
    (if (zero? (.ordinal category)) (Locales/forDisplay) (Locales/forFormat)))
  (^:static ^void setDefault [^Locale$Category category ^Locale locale]
    (if (zero? (.ordinal category)) (Locales/setForDisplay locale) (Locales/setForFormat locale)))
  (^:static ^Locale/1 getAvailableLocales [] (available-locales))
  (^:static ^String/1 getISOLanguages [] (into-array String (words tables/iso-languages)))
  (^:static ^String/1 getISOCountries [] (into-array String (words tables/iso-countries)))
  (clone [this] (tags/locale-of (tags/parts-of this)))

  (^:static ^Locale forLanguageTag [^String tag] (locale-for tag))
  (^String toLanguageTag [this] (tags/tag-of this))
  (^:static ^List filterTags [^List ranges ^Collection all] (filter-tags ranges all "AUTOSELECT_FILTERING"))
  (^:static ^List filterTags [^List ranges ^Collection all ^Locale$FilteringMode mode] (filter-tags ranges all mode))
  (^:static ^List filter [^List ranges ^Collection all] (filter-locales ranges all "AUTOSELECT_FILTERING"))
  (^:static ^List filter [^List ranges ^Collection all ^Locale$FilteringMode mode] (filter-locales ranges all mode))
  (^:static ^String lookupTag [^List ranges ^Collection all] (lookup-tag ranges all))
  (^:static ^Locale lookup [^List ranges ^Collection all] (some-> (lookup-tag ranges (map tags/tag-of all)) locale-for))

  (^boolean hasExtensions [this] (not (.isEmpty (Locales/extensions this))))
  (^Locale stripExtensions [this] (tags/locale-of (dissoc (tags/parts-of this) :extensions)))
  (^Set getExtensionKeys [this] (fixed-set (keys (:extensions (tags/parts-of this)))))
  (^String getExtension [this ^char letter]
    (when-not (tags/subtag? (str letter) 1 1)
      (throw (IllegalArgumentException. (str "Ill-formed extension key: " letter))))
    (some->> (get-in (tags/parts-of this) [:extensions (first (lower (str letter)))]) (string/join "-")))
  (^Set getUnicodeLocaleAttributes [this] (fixed-set (:attributes (unicode-of (tags/parts-of this)))))
  (^Set getUnicodeLocaleKeys [this] (fixed-set (keys (:keywords (unicode-of (tags/parts-of this))))))
  (^String getUnicodeLocaleType [this ^String k]
    (when-not (tags/subtag? (lower k) 2 2)
      (throw (IllegalArgumentException. (str "Ill-formed Unicode locale key: " k))))
    (get-in (unicode-of (tags/parts-of this)) [:keywords (lower k)]))

  (^String getISO3Language [this]
    (let [code (.getLanguage this)]
      (if (== 3 (count code)) code (three-letters tables/languages code "Language" this))))
  (^String getISO3Country [this] (three-letters tables/countries (.getCountry this) "Country" this))
  (^String getDisplayLanguage [this] (.getDisplayLanguage this (Locales/forDisplay)))
  (^String getDisplayLanguage [this ^Locale in] (display tables/languages (.getLanguage this) in))
  (^String getDisplayScript [this] (display-script this (Locales/forDisplay)))
  (^String getDisplayScript [this ^Locale in] (display-script this in))
  (^String getDisplayCountry [this] (.getDisplayCountry this (Locales/forDisplay)))
  (^String getDisplayCountry [this ^Locale in] (display tables/countries (.getCountry this) in))
  (^String getDisplayVariant [this] (display-variant this (Locales/forDisplay)))
  (^String getDisplayVariant [this ^Locale in] (display-variant this in))
  (^String getDisplayName [this] (display-name this (Locales/forDisplay)))
  (^String getDisplayName [this ^Locale in] (display-name this in)))
