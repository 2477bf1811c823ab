(ns sweep.strings
  (:require [clojure.string :as str]
            [sweep.data :refer :all]
            [sweep.harness :refer [operations]]))

(def ^:private wide-words (str/split accented #"\s"))
(def ^:private latin (str/replace text "a" "é"))
(def ^:private text-bytes (.getBytes ^String text "UTF-8"))
(def ^:private keywords (mapv #(keyword "app" %) words))
(def ^:private qualified (mapv #(str "app.core/" %) words))

(def all
  (operations
    str-strings (mapv #(str "<" % " class=\"" % "\">") words)
    str-keywords (mapv str keywords)
    str-characters (mapv str (subs text 0 n))
    join-words (mapv #(str/join "-" [% "of" %]) words)
    upper-case-latin (str/upper-case latin)
    upper-case-wide (mapv str/upper-case wide-words)
    ignore-case (count (filter #(.equalsIgnoreCase ^String % "KALOMIR") words))
    search-long [(str/index-of text "kakakaka") (str/index-of accented "kākākākā") (str/last-index-of text "kakakaka")]
    search-character (reduce + (keep #(or (str/index-of % \r) (str/last-index-of % \a)) words))
    prefix-suffix (count (filter #(or (str/starts-with? % "ka") (str/ends-with? % "ten")) words))
    replace-short (mapv #(-> % (str/replace "&" "&amp;") (str/replace "<" "&lt;") (str/replace "x" "&#120;")) words)
    replace-character [(str/replace text \a \o) (str/replace accented \k \c)]
    reverse-text (mapv str/reverse lines)
    compare-wide (reduce + (map compare wide-words (rest wide-words)))
    hash-fresh (reduce + (map #(hash (subs % 1)) lines))
    character-tests (count (filter #(or (Character/isWhitespace (char %)) (Character/isUpperCase (char %))) latin))
    short-builders (mapv #(-> (StringBuilder.) (.append \[) (.append ^String %) (.append (count %)) str) words)
    ascii-bytes [(alength (.getBytes ^String text "UTF-8")) (String. ^bytes text-bytes "UTF-8")]
    short-bytes (mapv #(String. (.getBytes ^String % "UTF-8") "UTF-8") words)
    latin-bytes (String. (.getBytes ^String latin "ISO-8859-1") "ISO-8859-1")
    qualified-names (mapv (comp keyword symbol) qualified)
    re-find-short (count (filter #(re-find #"^[A-Z]|x$" %) words))
    split-short (mapv #(str/split % #"/") qualified)
    format-short (mapv #(format "%s=%d" %1 %2) words numbers)))
