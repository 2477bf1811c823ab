(ns library.text-classes
  "String, StringBuilder, Character and the names, and the edges of clojure.string."
  (:require [clojure.string :as str])
  (:import (java.nio.charset Charset StandardCharsets)
           (java.util Locale)))

(defn show [label & xs] (println (str label ":") (apply pr-str xs)))
(defmacro thrown [& body] `(try ~@body (catch Throwable e# (symbol (.getSimpleName (class e#))))))
(defmacro each [label & forms] `(show ~label ~@(for [form forms] `(thrown ~form))))
(defn opaque [x] x)

(deftype Letters [n]
  CharSequence
  (length [_] n)
  (charAt [_ i] (char (+ 97 i)))
  (subSequence [_ start end] (subs "abcdefgh" start end))
  (toString [_] (subs "abcdefgh" 0 n)))

(defn strings []
  (let [s "aé日😀aé"]
    (each "search" (.indexOf s "aé" 1) (.indexOf s 128512) (.indexOf s -1) (.indexOf s "" 99) (.lastIndexOf s "a") (.lastIndexOf s 97 4) (.lastIndexOf s "" 99) (.lastIndexOf "a" "abc") (.startsWith s "é" 1) (.startsWith s "" 99) (.endsWith "a" "ba"))
    (each "code points" (.codePointBefore s 5) (.codePointBefore s 0) (.offsetByCodePoints s 7 -3) (.offsetByCodePoints s 0 7) (.codePointCount s 0 4) (.codePointCount s 0 9) (Character/codePointAt s 3) (Character/codePointBefore s 5))
    (each "bytes" (vec (.getBytes s StandardCharsets/ISO_8859_1)) (vec (.getBytes s "ascii")) (vec (.getBytes "a😀" "UTF-16LE")) (.getBytes s "nope") (String. (.getBytes s "UTF-16") (Charset/forName "UTF-16")) (String. (.getBytes s) 1 3 "UTF-8") (str StandardCharsets/UTF_8)))
  (each "make" (String. (char-array "abc") 1 2) (String. (char-array 1) 1 1) (String. (int-array [97 128512]) 0 2) (String/valueOf (float 0.1)) (String/valueOf (opaque :k)) (String/join "-" ["a" nil]) (.repeat "日" 3) (.repeat "a" -1) (.concat "a" "日"))
  (each "compare" (.compareTo "a" "abc") (.compareToIgnoreCase "é" "Ê") (.equalsIgnoreCase "a" nil) (.regionMatches "Hello" true 1 "ELL" 0 3) (.regionMatches "a" 0 "a" 0 2) (.contentEquals "ab" (StringBuilder. "ab")) (sort String/CASE_INSENSITIVE_ORDER ["b" "C" "a"]) (compare \a \c))
  (each "case" (.toUpperCase "ŉǆᾀﬃµẞİ" Locale/US) (.toLowerCase "İǅ ΑΣ. ΑΣΑ" Locale/ROOT) (str/capitalize "ßA") (str/capitalize "😀A"))
  (each "replace" (.replace "日a" \日 \b) (= "ba" (.replace "日a" "日" "b")) (.replace "" "" "x") (.replace "aaaa" "aa" "a")))

(defn builders []
  (each "append" (str (reduce #(.append ^StringBuilder %1 %2) (StringBuilder.) [nil 1.5 "日" \c [1] (Letters. 2)])) (str (.append (StringBuffer. "a") "bcd" 1 2)) (.append (StringBuilder.) "a" 1 2) (str (.appendCodePoint (StringBuilder. 4) 128512)) (StringBuilder. -1))
  (each "edit" (str (.replace (StringBuilder. "abcd") 1 9 "日")) (str (.delete (StringBuilder. "abcd") 1 3)) (.delete (StringBuilder. "a") 2 3) (str (.insert (StringBuilder. "ad") (int 1) 2.5)) (.insert (StringBuilder.) 1 "a") (map int (str (doto (StringBuilder. "a") (.setLength 3)))) (.deleteCharAt (StringBuilder.) 0))
  (let [sb (StringBuilder. "ab😀ab")]
    (each "read" (.indexOf sb "ab" 1) (.lastIndexOf sb "b") (.substring sb 4) (.subSequence sb 0 1) (.charAt sb 6) (.isEmpty sb) (.codePointAt sb 2) (str (.append sb sb)) (str (.reverse sb)))))

(defn characters []
  (doseq [^Character c "aZ5ßǅª²Ⅷⓐ٣ｆ$_\u0301\u00a0\u2003\u001f\u00ad½"]
    (show (int c) (Character/getType c) (Character/getNumericValue c) (Character/digit c 16) (map int [(Character/toUpperCase c) (Character/toLowerCase c) (Character/toTitleCase c)])
          (str/join (map #(if % 1 0) [(Character/isLetter c) (Character/isAlphabetic (int c)) (Character/isUpperCase c) (Character/isLowerCase c) (Character/isWhitespace c) (Character/isSpaceChar c)
                                      (Character/isISOControl c) (Character/isJavaIdentifierStart c) (Character/isJavaIdentifierPart c)]))))
  (each "statics" (Character/forDigit 11 16) (Character/toString 128512) (Character/toChars -1) (Character/charCount 65536) (Character/toCodePoint (char 0xD83D) (char 0xDE00)) (int Character/MAX_VALUE) Character/MATH_SYMBOL))

(defn names []
  (each "symbol" (symbol #'inc) (symbol 1) (symbol 'a "b") ((juxt namespace name) (symbol "/")) ((juxt namespace name) (symbol "a/")) (= (symbol nil "a/b") 'a/b) ('a {'a 1}) ('b {} 2) (namespace (gensym "a/b")))
  (each "keyword" (find-keyword "never-made-before") (find-keyword 'a/b) (keyword "a" nil) (.sym :a/b) (apply :a [{:a 1}]) (sort [:b/a :a/b :z :a/a]) (compare :a 'a) (name nil) (namespace "a"))
  (each "predicates" (for [x [:a :a/b 'a 'a/b "a"]] (map #(% x) [ident? simple-ident? qualified-ident? simple-keyword? qualified-symbol?])))
  (each "munge" (munge 'a-b?) (munge :a) (namespace-munge 'a-b?) (parse-boolean "false") (parse-boolean nil) char-name-string char-escape-string))

(defn library []
  (each "str" (str 1 nil \a "b" :c 'd 2.0) (apply str (range 40)) (str nil) (subs "abc" 1.5) (subs "abc" 4) (subs (opaque :a) 0))
  (each "not strings" (str/trim (opaque :a)) (str/replace :ab "a" "b") (str/starts-with? 12 "1") (str/includes? "a" \a) (str/blank? false) (str/reverse nil) (str/index-of "a" 97) (str/replace "a" :a "b") (str/replace "a" \a "b"))
  (each "a user's CharSequence" (str/upper-case (Letters. 2)) (str/reverse (Letters. 3)) (re-seq #"[bc]" (Letters. 4)) (str/includes? "xab" (Letters. 2)) (str/split (Letters. 3) #"b"))
  (each "others" (str/replace-first "aa" \a "bb") (str/replace-first "a" "" "b") (str/escape "ab" {\a 1 \b false}) (str/join :a [nil 1]) (str/last-index-of "ab" \b -1) (class (str/index-of "a" \a)) (str/split-lines "\r\n\ra\r") (str/trim "\u2003")))

(defn -main [& _]
  (strings)
  (builders)
  (characters)
  (names)
  (library))
