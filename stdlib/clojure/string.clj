(ns clojure.string
  "Functions on text. They take any CharSequence, and those that return text return a String."
  (:refer-clojure :exclude [replace reverse])
  (:import (java.util.regex Matcher Pattern)
           (kiln.lang Regex Strings)))

;; Strings/textOf insists on a CharSequence. Strings/stringOf takes the toString of anything but
;; nil, and stands wherever the JVM's function happens to accept a keyword or a number.

(defn blank?
  "Whether s is nil, empty or nothing but whitespace."
  [s]
  (if s (.isBlank (Strings/textOf s)) true))

(defn starts-with?
  "Whether substr is a prefix of s."
  [s substr]
  (.startsWith (Strings/stringOf s) ^String substr))

(defn ends-with?
  "Whether substr is a suffix of s."
  [s substr]
  (.endsWith (Strings/stringOf s) ^String substr))

(defn includes?
  "Whether substr occurs in s."
  [s substr]
  (.contains (Strings/stringOf s) ^CharSequence substr))

(defn index-of
  "Where the string or character value first occurs in s, at from-index or later; nil if nowhere."
  ([s value] (index-of s value 0))
  ([s value ^long from-index]
   (let [text (Strings/stringOf s)
         index (if (char? value)
                 (.indexOf text (int value) (unchecked-int from-index))
                 (.indexOf text ^String value (unchecked-int from-index)))]
     (when-not (neg? index) index))))

(defn last-index-of
  "Where the string or character value last occurs in s, at from-index or before; nil if nowhere."
  ([s value] (last-index-of s value Integer/MAX_VALUE))
  ([s value ^long from-index]
   (let [text (Strings/stringOf s)
         index (if (char? value)
                 (.lastIndexOf text (int value) (unchecked-int from-index))
                 (.lastIndexOf text ^String value (unchecked-int from-index)))]
     (when-not (neg? index) index))))

(defn ^String upper-case
  "s in capital letters."
  [s]
  (.toUpperCase (Strings/stringOf s)))

(defn ^String lower-case
  "s in small letters."
  [s]
  (.toLowerCase (Strings/stringOf s)))

(defn ^String capitalize
  "s with its first character as a capital and the others as small letters."
  [s]
  (let [text (Strings/stringOf s)]
    (if (.isEmpty text)
      text
      (.concat (.toUpperCase (.substring text 0 1)) (.toLowerCase (.substring text 1))))))

(defn ^String trim
  "s without the whitespace at its two ends."
  [s]
  (.strip (Strings/textOf s)))

(defn ^String triml
  "s without the whitespace at its start."
  [s]
  (.stripLeading (Strings/textOf s)))

(defn ^String trimr
  "s without the whitespace at its end."
  [s]
  (.stripTrailing (Strings/textOf s)))

(defn ^String trim-newline
  "s without the line feeds and carriage returns at its end."
  [s]
  (Strings/trimNewlines s))

(defn ^String reverse
  "s backwards. A surrogate pair stays in order."
  [s]
  (Strings/reverse s))

(defn ^String join
  "The str of each item of coll, in one string, with separator between them if it is given."
  ([^:kiln/walked-once coll] (Strings/join nil coll))
  ([separator ^:kiln/walked-once coll] (Strings/join separator coll)))

(defn split
  "A vector of the parts of s between matches of re. A positive limit caps their number. Empty
  parts at the end are dropped unless there is a limit other than 0."
  ([s re] (Regex/split re s 0))
  ([s re limit] (Regex/split re s limit)))

(defn split-lines
  "A vector of the lines of s, which end in \\n or \\r\\n, without any empty ones at the end."
  [s]
  (Strings/splitLines s))

(defn ^String escape
  "s with each character for which cmap gives something replaced by the text of that."
  [s cmap]
  (Strings/escape s cmap))

(defn ^String re-quote-replacement
  "A replacement for a regex that stands for exactly this text, with its $ and \\ escaped."
  [replacement]
  (Matcher/quoteReplacement (Strings/stringOf replacement)))

(defn- reject-match [match]
  (throw (IllegalArgumentException. (str "Invalid match arg: " match))))

(defn ^String replace
  "s with every match replaced: a character by a character, or a string by a string. For a regex,
  the replacement is a string in which $1 and ${name} stand for groups, or a function of the match."
  [s match replacement]
  (let [text (Strings/stringOf s)]
    (cond
      (and (string? match) (string? replacement)) (.replace text ^String match ^String replacement)
      (instance? CharSequence match) (.replace text ^CharSequence match ^CharSequence replacement)
      (instance? Pattern match) (Regex/replace match text replacement true)
      (char? match) (.replace text (.charValue ^Character match) (.charValue ^Character replacement))
      :else (reject-match match))))

(defn- replace-once [^String text ^String target replacement]
  (let [index (.indexOf text target)]
    (if (neg? index)
      text
      (str (.substring text 0 index) replacement (.substring text (+ index (.length target)))))))

(defn ^String replace-first
  "Like replace, but for the first match alone."
  [s match replacement]
  (let [text (Strings/stringOf s)]
    (cond
      (instance? CharSequence match) (replace-once text (str match) (Strings/stringOf replacement))
      (instance? Pattern match) (Regex/replace match text replacement false)
      (char? match) (replace-once text (str match) replacement)
      :else (reject-match match))))

;; Libraries reach these by #'.
(defn- replace-by [s re f] (Regex/replace re s f true))
(defn- replace-first-by [s re f] (Regex/replace re s f false))
