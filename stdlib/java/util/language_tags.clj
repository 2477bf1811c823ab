(ns java.util.language-tags
  "The language tags of BCP 47. Between a tag and a Locale stand its parts: a map of :language, :script, :country,
  :variant, and :extensions, which is a sorted map from a letter to its subtags."
  (:require [clojure.string :as string])
  (:import (java.util Locale)
           (kiln.lang Locales)))

(defn lower [^String text] (.toLowerCase text Locale/ROOT))
(defn upper [^String text] (.toUpperCase text Locale/ROOT))
(defn titled [text] (if (empty? text) "" (str (upper (subs text 0 1)) (lower (subs text 1)))))

(defn split
  "Keeps empty pieces, but gives none for empty text."
  [^String text ^String separator]
  (loop [pieces [], from 0]
    (let [end (.indexOf text separator from)]
      (cond (.isEmpty text) pieces
            (neg? end) (conj pieces (subs text from))
            :else (recur (conj pieces (subs text from end)) (inc end))))))

(defn- letter? [c] (or (<= 65 (int c) 90) (<= 97 (int c) 122)))
(defn- digit? [c] (<= 48 (int c) 57))
(defn- made-of? [kind? text least most] (and (<= least (count text) most) (every? kind? text)))
(defn subtag? [text least most] (made-of? #(or (letter? %) (digit? %)) text least most))

(defn language? [text] (made-of? letter? text 2 8))
(defn script? [text] (made-of? letter? text 4 4))
(defn region? [text] (or (made-of? letter? text 2 2) (made-of? digit? text 3 3)))
(defn variant? [text] (or (subtag? text 5 8) (and (subtag? text 4 4) (digit? (first text)))))

(def no-parts {:language "", :script "", :country "", :variant "", :extensions nil})

;;; The extension u

(defn unicode-parts
  "The attributes and the keywords in the subtags of the extension u."
  [subtags]
  (let [key? #(== 2 (count %))
        [attributes more] (split-with (complement key?) subtags)]
    (loop [keywords (sorted-map), [k & more] more]
      (if k
        (let [[value more] (split-with (complement key?) more)]
          (recur (merge (sorted-map k (string/join "-" value)) keywords) more))
        {:attributes (into (sorted-set) attributes), :keywords keywords}))))

(defn unicode-subtags [{:keys [attributes keywords]}]
  (concat attributes (mapcat (fn [[k value]] (cons k (split value "-"))) keywords)))

;;; Reading

(def ^:private irregular-tags
  {"art-lojban" "jbo", "cel-gaulish" "xtg-x-cel-gaulish", "en-gb-oed" "en-GB-x-oed", "i-ami" "ami", "i-bnn" "bnn",
   "i-default" "en-x-i-default", "i-enochian" "und-x-i-enochian", "i-hak" "hak", "i-klingon" "tlh", "i-lux" "lb",
   "i-mingo" "see-x-i-mingo", "i-navajo" "nv", "i-pwn" "pwn", "i-tao" "tao", "i-tay" "tay", "i-tsu" "tsu",
   "no-bok" "nb", "no-nyn" "nn", "sgn-be-fr" "sfb", "sgn-be-nl" "vgt", "sgn-ch-de" "sgg", "zh-guoyu" "cmn",
   "zh-hakka" "hak", "zh-min" "nan-x-zh-min", "zh-min-nan" "nan", "zh-xiang" "hsn"})

(defn- read-extensions
  "Gives the extensions, and the subtags that are left. The first of two with one letter counts."
  [subtags]
  (loop [extensions (sorted-map), [letter & more :as left] subtags]
    (let [letter (when (and letter (subtag? letter 1 1)) (first (lower letter)))
          [own more] (split-with #(subtag? % (if (= \x letter) 1 2) 8) more)]
      (if (and letter (seq own))
        (recur (merge (sorted-map letter own) extensions) more)
        [extensions left]))))

(defn parse
  "The parts of as much of the tag as is well formed. :error-index is where the rest begins."
  [tag]
  (let [tag (get irregular-tags (lower tag) tag)
        take-some (fn [kind? most subtags] (split-at (count (take-while kind? (take most subtags))) subtags))
        [[language] left] (take-some language? 1 (split tag "-"))
        after-language (fn [kind? most subtags] (take-some kind? (if language most 0) subtags))
        [[extended] left] (after-language #(made-of? letter? % 3 3) 3 left)
        [[script] left] (after-language script? 1 left)
        [[country] left] (after-language region? 1 left)
        [variants left] (after-language variant? (count left) left)
        [extensions left] (if (or language (#{"x" "X"} (first left))) (read-extensions left) [nil left])]
    {:language (or extended (if (= "und" (some-> language lower)) "" (or language "")))
     :script (or script ""), :country (or country ""), :variant (string/join "_" variants), :extensions extensions
     :error-index (when (seq left) (- (count tag) (count (string/join "-" left))))}))

(defn parts-of [^Locale locale]
  {:language (.getLanguage locale), :script (.getScript locale), :country (.getCountry locale)
   :variant (.getVariant locale), :extensions (first (read-extensions (split (Locales/extensions locale) "-")))})

;;; Writing

(defn- extension-subtags [extensions]
  (for [[letter subtags] (sort-by (fn [[letter]] (if (= \x letter) \~ letter)) extensions)
        :when (seq subtags)
        subtag (cons (str letter) subtags)]
    subtag))

(defn locale-of
  "What follows the private subtag lvariant is a variant that a tag cannot otherwise hold."
  ^Locale [{:keys [language script country variant extensions]}]
  (let [[own marked] (split-with #(not= "lvariant" (lower %)) (get extensions \x))
        extensions (cond-> extensions (next marked) (assoc \x own))
        extensions (cond-> extensions
                     (get extensions \u) (update \u #(unicode-subtags (unicode-parts (map lower %)))))]
    (Locales/make language (titled script) country (string/join "_" (concat (split variant "_") (next marked)))
                  (lower (string/join "-" (extension-subtags extensions))))))

(defn tag-of [^Locale locale]
  (let [{:keys [language script country variant extensions]} (parts-of locale)
        nynorsk? (= ["no" "NO" "NY"] [language country variant])
        [variants others] (split-with variant? (when-not nynorsk? (split variant "_")))
        others (take-while #(subtag? % 1 8) others)
        extensions (cond-> extensions (seq others) (update \x concat (cons "lvariant" others)))
        after (concat (filter script? [script]) (filter region? [country]) variants (extension-subtags extensions))]
    (string/join "-" (cond nynorsk? (cons "nn" after)
                           (language? language) (cons language after)
                           (= "x" (first after)) after
                           :else (cons "und" after)))))
