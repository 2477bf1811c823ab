(ns jdk.coders-and-locales
  (:require [clojure.string :as string])
  (:import (java.io ByteArrayInputStream ByteArrayOutputStream InputStreamReader OutputStreamWriter)
           (java.nio ByteBuffer CharBuffer)
           (java.nio.charset Charset CodingErrorAction StandardCharsets)
           (java.util Locale Locale$Builder Locale$Category Locale$LanguageRange Random)))

(defmacro show [& forms]
  `(do ~@(for [form forms]
           `(prn (try ~form (catch Exception e# (symbol (.getName (class e#)))))))))

(def charset-names ["UTF-8" "ascii" "latin1" "UTF-16" "UTF-16LE" "x-UTF-16LE-BOM" "UTF-32" "UTF-32LE" "cp1252" "cp1251"
                    "ISO-8859-7" "KOI8-R" "IBM437" "MacRoman"])

(defn trickle [bytes]
  (let [in (ByteArrayInputStream. bytes)]
    (proxy [java.io.InputStream] [] (read ([] (.read in)) ([to offset _] (.read in to offset 1))))))

(defn steps
  "What a decoder reports for each error in the bytes."
  [^Charset charset bytes]
  (let [decoder (.newDecoder charset), in (ByteBuffer/wrap bytes), out (CharBuffer/allocate 3)]
    (loop [seen []]
      (let [result (.decode decoder in (.clear out) true), seen (conj seen (str (.flip out)))]
        (when (.isError result) (.position in (+ (.position in) (.length result))))
        (if (.isUnderflow result) (apply str seen) (recur (cond-> seen (.isError result) (conj (str result)))))))))

(defn charsets []
  (doseq [label charset-names
          :let [charset (Charset/forName label), random (Random. 1)
                awkward [0 0 0 65 -1 -2 -40 -36 -128 -127 -65 -62 -32 -19 -96 -16 -12 -112 16]
                samples (vec (repeatedly 60 (fn [] (byte-array (repeatedly (.nextInt random 9)
                                                                           #(awkward (.nextInt random (count awkward))))))))
                text "aé€Жα\ud83d\ude00\ud83dz\ude00\ud83d"
                encoder (.newEncoder charset)]]
    (prn (str charset) (count (.aliases charset)) (vec (.getBytes text charset))
         (hash (mapv #(String. ^bytes % charset) samples))
         (hash (mapv #(slurp (trickle %) :encoding label) samples))
         (hash (mapv #(steps charset %) samples))
         (hash (let [out (ByteArrayOutputStream.)] (spit out (apply str (repeat 1000 text)) :encoding label) (vec (.toByteArray out))))
         (mapv #(.canEncode encoder ^String %) ["é" "€" "\ud83d"]) (vec (.replacement encoder))
         (.maxBytesPerChar encoder) (.getEncoding (InputStreamReader. (trickle (byte-array 0)) charset)))))

(defn coders []
  (let [ascii StandardCharsets/US_ASCII, utf-8 StandardCharsets/UTF_8]
    (show (.encode (.newEncoder ascii) (CharBuffer/wrap "é"))
          (-> (.newEncoder ascii) (.onUnmappableCharacter CodingErrorAction/REPLACE) (.replaceWith (byte-array [42]))
              (.encode (CharBuffer/wrap "aé\ud83d\ude00")) str)
          (str (.encode (.newEncoder utf-8) (CharBuffer/wrap "€€€€€")))
          (let [out (ByteBuffer/allocate 4), in (CharBuffer/wrap "€€")] [(str (.encode (.newEncoder utf-8) in out false)) (str in)])
          (let [chars (.asCharBuffer (ByteBuffer/allocate 8))]
            (.decode (.newDecoder utf-8) (.encode utf-8 "é€") chars true)
            (str (.encode (.newEncoder utf-8) (.flip chars))))
          (.flush (.newDecoder utf-8) (CharBuffer/allocate 1))
          (.replaceWith (.newDecoder utf-8) "ab")
          (try (.decode (.newDecoder utf-8) (ByteBuffer/wrap (byte-array [-30 -126]))) (catch Exception e (ex-message e)))
          (slurp (InputStreamReader. (trickle (byte-array [97 -1])) (.newDecoder utf-8)))
          (slurp (InputStreamReader. (trickle (byte-array [97 -1 -61 -87]))
                                     (.onMalformedInput (.newDecoder utf-8) CodingErrorAction/IGNORE)))
          (spit (OutputStreamWriter. (ByteArrayOutputStream.) (.newEncoder ascii)) "é")
          (Charset/forName "a b")
          (str (Charset/forName "none" ascii))
          [(Charset/isSupported "none") (Charset/isSupported "Latin2") (str (get (Charset/availableCharsets) "koi8-u"))])))

(defn locales []
  (doseq [^Locale locale (concat [(Locale. "EN" "us") (Locale. "iw") (Locale. "" "DE") (Locale. "ja" "JP" "JP") (Locale. "no" "NO" "NY")
                                  (Locale/of "de" "" "a_WIN95") (Locale. "" "" "v") (Locale. "not valid") Locale/TAIWAN]
                                 (map Locale/forLanguageTag ["zh-hant-tw" "de-CH-1996-u-nu-thai-ca-roc-x-A-b" "en_US" "und-Latn" "x-own"
                                                             "i-klingon" "zh-yue-HK" "en-US-x-lvariant-POSIX" "fr-a" "es-419-b-xx-a-yy" ""]))]
    (prn (str locale) (.toLanguageTag locale) (hash locale) (.getScript locale) (.getVariant locale) (.getExtension locale \x)
         (vec (.getUnicodeLocaleKeys locale)) (= locale (Locale/forLanguageTag (.toLanguageTag locale)))))
  (show (-> (Locale$Builder.) (.setLanguage "sr") (.setScript "latn") (.setRegion "rs") (.setUnicodeLocaleKeyword "co" "phonebk")
            (.addUnicodeLocaleAttribute "attr") (.setExtension \x "Own") .build str)
        (-> (Locale$Builder.) (.setLocale Locale/UK) (.setRegion nil) .build str)
        (.setRegion (Locale$Builder.) "usa")
        (try (.setLanguageTag (Locale$Builder.) "en-US-!") (catch java.util.IllformedLocaleException e (.getErrorIndex e)))
        (mapv #(.getDisplayName (Locale/forLanguageTag %) Locale/US) ["de-AT" "zh-Hans-CN" "qq-QQ" "und-FR" "haw" ""])
        [(.getISO3Language Locale/GERMAN) (.getISO3Country Locale/UK) (count (Locale/getISOCountries))]
        (.getISO3Country (Locale. "en" "QQ"))
        (let [ranges (Locale$LanguageRange/parse "fr;q=0.5, en-GB, en;q=0.8, en-AU;q=0"), tags ["fr-CA" "en-AU" "en" "en-US" "it"]]
          [(mapv str ranges) (Locale/filterTags ranges tags) (Locale/lookupTag ranges tags)])
        [(.toUpperCase "iı" (Locale. "tr")) (.toLowerCase "Iİ" (Locale. "tr")) (.toUpperCase "iß" Locale/GERMAN)])
  (doseq [tag ["de" "fr-FR" "de-CH" "ar-EG" "en-US-POSIX" "pt-PT" "es-MX" "tr" "xx" "sr-Latn-XX"]]
    (prn (String/format (Locale/forLanguageTag tag) "%d %,d %,010.2f %e %x %s %S" (to-array [12 -1234567 1234.5 1.5 255 1.5 "i"]))))
  (let [before (Locale/getDefault)]
    (Locale/setDefault (Locale. "tr" "TR"))
    (prn (format "%,.1f" 1234.5) (string/upper-case "i") (str (Locale/getDefault Locale$Category/FORMAT)))
    (Locale/setDefault Locale$Category/FORMAT Locale/US)
    (prn (format "%,.1f" 1234.5) (str (Locale/getDefault)))
    (Locale/setDefault before)))

(defn -main []
  (charsets)
  (coders)
  (locales))
