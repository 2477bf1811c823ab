(ns javax.security.auth.x500.x500-principal
  "A name is a list of relative names, each a list of attributes: an object identifier and a value in DER.
  Its text lists them last first."
  (:require [clojure.string :as string]
            [java.net.client.text :refer [pieces]]
            [java.security.der :as der]
            [kiln.class :refer [defclass]])
  (:import (java.io ByteArrayOutputStream InputStream)
           (java.nio.charset StandardCharsets)
           (java.text Normalizer Normalizer$Form)
           (java.util Locale Map Objects)))

(def ^:private keywords-of-1779
  {"2.5.4.3" "CN", "2.5.4.6" "C", "2.5.4.7" "L", "2.5.4.8" "ST", "2.5.4.9" "STREET", "2.5.4.10" "O", "2.5.4.11" "OU"})
(def ^:private added-by-2253 {"0.9.2342.19200300.100.1.25" "DC", "0.9.2342.19200300.100.1.1" "UID"})
(def ^:private other-keywords
  {"1.2.840.113549.1.9.1" "EMAILADDRESS", "2.5.4.5" "SERIALNUMBER", "2.5.4.12" "T", "2.5.4.4" "SURNAME",
   "2.5.4.42" "GIVENNAME", "2.5.4.43" "INITIALS", "2.5.4.44" "GENERATION", "2.5.4.46" "DNQ"})
(def ^:private other-spellings {"S" "ST", "EMAIL" "EMAILADDRESS", "DNQUALIFIER" "DNQ"})
(def ^:private ascii-attributes #{"1.2.840.113549.1.9.1" "0.9.2342.19200300.100.1.25"})

(defn- keyword-of-2253 [oid] (or (keywords-of-1779 oid) (added-by-2253 oid)))
(defn- among? [^String characters character] (<= 0 (.indexOf characters (int character))))

(defn- decode [encoded]
  (mapv (fn [relative]
          (mapv #(let [[id value] (der/items %)] [(der/oid id) (or value (der/malformed "A value is missing"))])
                (der/children relative)))
        (der/items (der/parse encoded))))

;;; From text

(defn- split-unquoted
  "Splits at each of the separators that is neither escaped nor quoted."
  [^String text separators]
  (loop [i 0, start 0, quoted? false, parts []]
    (if (< i (count text))
      (let [character (.charAt text i)]
        (cond (= character \\) (recur (+ i 2) start quoted? parts)
              (= character \") (recur (inc i) start (not quoted?) parts)
              (and (not quoted?) (among? separators character))
              (recur (inc i) (inc i) false (conj parts (subs text start i)))
              :else (recur (inc i) start quoted? parts)))
      (if quoted? (der/malformed "A quotation is not closed") (conj parts (subs text start))))))

(defn- hex-byte ^long [^String text ^long at]
  (when (> (+ at 2) (count text)) (der/malformed "A byte is cut short"))
  (long (Integer/parseInt (subs text at (+ at 2)) 16)))

(defn- unescape
  "The UTF-8 of a value. Spaces at its end count only if they are escaped or quoted."
  ^bytes [^String text]
  (let [source (String. (.getBytes text StandardCharsets/UTF_8) StandardCharsets/ISO_8859_1)
        value (ByteArrayOutputStream.)]
    (loop [i 0]
      (when-not (string/blank? (subs source i))
        (let [character (.charAt source i)]
          (cond (= character \") (recur (inc i))
                (not= character \\) (do (.write value (int character)) (recur (inc i)))
                (== (inc i) (count source)) (der/malformed "An escape is cut short")
                (among? ",=+<>#;\"\\ " (.charAt source (inc i)))
                (do (.write value (int (.charAt source (inc i)))) (recur (+ i 2)))
                :else (do (.write value (int (hex-byte source (inc i)))) (recur (+ i 3)))))))
    (.toByteArray value)))

(defn- printable? [code]
  (and (pos? code) (or (Character/isLetterOrDigit (char code)) (among? " '()+,-./:=?" (char code)))))

(defn- encode-value [oid ^String text]
  (if (.startsWith text "#")
    (der/encoding (der/parse (byte-array (map #(hex-byte text %) (range 1 (count (.trim text)) 2)))))
    (let [value (unescape text)]
      (der/encode (cond (ascii-attributes oid) der/ascii-tag
                        (every? printable? value) der/printable-tag
                        :else der/utf-8-tag)
                  value))))

(defn- encode-attribute [^Map given-keywords ^String text]
  (let [sign (.indexOf text "=")
        _ (when (neg? sign) (der/malformed "Incorrect AVA format"))
        word (.toUpperCase (.trim (subs text 0 sign)) Locale/ROOT)
        oid (or (.get given-keywords word)
                (some (fn [[oid known]] (when (= known (other-spellings word word)) oid))
                      (concat keywords-of-1779 added-by-2253 other-keywords))
                (if (.startsWith word "OID.") (subs word 4) word))]
    (der/encode-sequence (der/encode-oid oid) (encode-value oid (string/triml (subs text (inc sign)))))))

(defn- encode ^bytes [^String text given-keywords]
  (apply der/encode-sequence
         (for [relative (when-not (.isEmpty text) (reverse (split-unquoted text ",;")))]
           (apply der/encode der/set-tag (map #(encode-attribute given-keywords %) (split-unquoted relative "+"))))))

;;; To text

(defn- hex-of [value]
  (apply str "#" (map #(subs (Long/toHexString (bit-or 256 (bit-and % 255))) 1) (der/encoding value))))

(defn- escape [^String text specials]
  (let [first-kept (- (count text) (count (string/triml text))), last-kept (count (string/trimr text))]
    (apply str (map-indexed (fn [i character]
                              (cond (= character \u0000) "\\00"
                                    (or (among? specials character) (and (zero? i) (= character \#))
                                        (< i first-kept) (>= i last-kept))
                                    (str \\ character)
                                    :else character))
                            text))))

(defn- in-2253 [^Map given-keywords [oid value]]
  (let [word (or (.get given-keywords oid) (keyword-of-2253 oid)), text (der/text value)]
    (str (or word oid) "=" (if (and word text) (escape text ",=+<>#;\"\\") (hex-of value)))))

(defn- in-canonical [[oid value]]
  (let [word (keyword-of-2253 oid), tag (der/tag-of value)
        text (when (and word (or (== tag der/printable-tag) (== tag der/utf-8-tag)))
               (string/join " " (remove empty? (pieces (.trim (der/text value)) " "))))]
    (-> ^String (str (or word oid) "=" (if text (escape text ",+<>;\"\\") (hex-of value)))
        (.toUpperCase Locale/US)
        (.toLowerCase Locale/US)
        (Normalizer/normalize Normalizer$Form/NFKD))))

(defn- in-quotes [word-for [oid value]]
  (let [^String text (der/text value)]
    (str (or (word-for oid) (str "OID." oid)) "="
         (cond (nil? text) (hex-of value)
               (or (some #(among? ",+=\n<>#;\\\"" %) text) (not= text (.trim text)) (.contains text "  "))
               (str \" (string/escape text {\" "\\\"", \\ "\\\\"}) \")
               :else text))))

(defn- join-name [relatives between-relatives between-attributes texts-of]
  (string/join between-relatives (map #(string/join between-attributes (texts-of %)) (rseq relatives))))

(defn- canonical-name [relatives]
  (join-name relatives "," "+"
             #(sort-by (fn [^String text] [(Character/isDigit (.charAt text 0)) text]) (map in-canonical %))))

(defclass ^:final javax.security.auth.x500.X500Principal
  [^bytes encoded relatives ^:unsynchronized-mutable ^String canonical]
  java.security.Principal
  java.io.Serializable
  (def ^String RFC1779 "RFC1779")
  (def ^String RFC2253 "RFC2253")
  (def ^String CANONICAL "CANONICAL")

  (new [_ ^String name] (this/new name {}))
  (new [_ ^String name ^Map keywords]
    (Objects/requireNonNull name "provided null name")
    (set! encoded (try (encode name keywords)
                       (catch IllegalArgumentException cause
                         (throw (IllegalArgumentException. (str "improperly specified input name: " name) cause)))))
    (set! relatives (decode encoded)))
  (new [_ ^bytes source]
    (set! encoded (aclone source))
    (set! relatives (try (decode encoded)
                         (catch IllegalArgumentException cause
                           (throw (IllegalArgumentException. "improperly specified input name" cause))))))
  (new [_ ^InputStream in] (this/new (der/read-rest in (.read in))))

  (^bytes getEncoded [_] (aclone encoded))
  (^String getName [this] (.getName this "RFC2253" {}))
  (^String getName [this ^String format] (.getName this format {}))
  (^String getName [_ ^String format ^Map keywords]
    (condp #(.equalsIgnoreCase ^String %1 %2) format
      "RFC2253" (join-name relatives "," "+" (partial map #(in-2253 keywords %)))
      "RFC1779" (join-name relatives ", " " + "
                           (partial map (partial in-quotes #(or (.get keywords %) (keywords-of-1779 %)))))
      (if (and (.equalsIgnoreCase "CANONICAL" format) (.isEmpty keywords))
        (or canonical (set! canonical (canonical-name relatives)))
        (throw (IllegalArgumentException. "invalid format specified")))))
  (equals [this other]
    (and (instance? X500Principal other) (= (.getName this "CANONICAL") (.getName ^X500Principal other "CANONICAL"))))
  (hashCode [this] (.hashCode (.getName this "CANONICAL")))
  (toString [_]
    (join-name relatives ", " " + " (partial map (partial in-quotes #(or (keyword-of-2253 %) (other-keywords %)))))))
