(ns java.security.der
  "Reading and writing ASN.1 in DER, the form of keys, certificates and key stores.
  What is malformed gives an IllegalArgumentException."
  (:require [java.net.client.text :refer [pieces]]
            [java.security.byte-arrays :as bytes]
            [kiln.class :refer [defclass]])
  (:import (java.io InputStream)
           (java.nio.charset StandardCharsets)))

(def ^:const boolean-tag 0x01)
(def ^:const integer-tag 0x02)
(def ^:const bits-tag 0x03)
(def ^:const octets-tag 0x04)
(def ^:const null-tag 0x05)
(def ^:const oid-tag 0x06)
(def ^:const utf-8-tag 0x0C)
(def ^:const printable-tag 0x13)
(def ^:const teletex-tag 0x14)
(def ^:const ascii-tag 0x16)
(def ^:const short-time-tag 0x17)
(def ^:const utf-16-tag 0x1E)
(def ^:const sequence-tag 0x30)
(def ^:const set-tag 0x31)
;; That of [0]. Those of [1] and so on follow it.
(def ^:const explicit-tag 0xA0)

(defmacro rethrow-as
  "Runs the body. If that rejects its input, throws an exception of this class instead."
  [exception prefix & body]
  `(try ~@body
        (catch IllegalArgumentException cause#
          (throw (doto (new ~exception (str ~prefix (.getMessage cause#))) (.initCause cause#))))))

(defn malformed [problem] (throw (IllegalArgumentException. ^String problem)))

;;; Reading

(defclass ^:final Element [^bytes source ^long start ^long body ^long end])

(defn- byte-at ^long [^bytes source ^long index ^long limit]
  (if (< index limit) (bit-and (aget source index) 255) (malformed "The data ends too soon")))

(defn- length-width
  "How many more bytes a length has, given its first."
  ^long [^long lead]
  (cond (< lead 0x80) 0
        (<= 0x81 lead 0x84) (- lead 0x80)
        :else (malformed "The length is indefinite or too large")))

(defn- read-length ^long [^bytes source ^long at ^long limit]
  (let [lead (byte-at source at limit), width (length-width lead)]
    (loop [i 1, length (if (zero? width) lead 0)]
      (if (<= i width) (recur (inc i) (+ (* 256 length) (byte-at source (+ at i) limit))) length))))

(defn- element-at ^Element [^bytes source ^long start ^long limit]
  (let [body (+ start 2 (length-width (byte-at source (inc start) limit)))
        end (+ body (read-length source (inc start) limit))]
    (when (> end limit) (malformed "The data ends too soon"))
    (Element. source start body end)))

(defn parse [^bytes source] (element-at source 0 (alength source)))

(defn read-rest
  "The encoding of an element whose tag has just been read from the stream."
  ^bytes [^InputStream in tag]
  (let [lead (.read in)
        head (bytes/join [(byte-array [tag lead]) (.readNBytes in (int (length-width lead)))])
        length (if (neg? lead) 1 (read-length head 1 (alength head)))]
    (bytes/join [head (.readNBytes in (int (min length Integer/MAX_VALUE)))])))

(defn tag-of
  "-1 for nil, which stands for an element that is missing."
  ^long [^Element element]
  (if element (bit-and (aget (.-source element) (.-start element)) 255) -1))

(defn- present ^Element [element] (or element (malformed "An element is missing")))

(defn- expect [element ^long tag]
  (if (== tag (tag-of (present element))) element (malformed (str "Unexpected tag " (tag-of element)))))

(defn encoding ^bytes [element]
  (let [element (present element)] (bytes/slice (.-source element) (.-start element) (.-end element))))

(defn contents ^bytes [element]
  (let [element (present element)] (bytes/slice (.-source element) (.-body element) (.-end element))))

(defn children [element]
  (let [element (present element)]
    (loop [at (.-body element), found []]
      (if (< at (.-end element))
        (let [child (element-at (.-source element) at (.-end element))]
          (recur (.-end child) (conj found child)))
        found))))

(defn items [element] (children (expect element sequence-tag)))
(defn inner [element] (first (children element)))
(defn tagged [elements ^long tag] (first (filter #(== tag (tag-of %)) elements)))
(defn octets ^bytes [element] (contents (expect element octets-tag)))
(defn integer ^BigInteger [element] (BigInteger. (contents (expect element integer-tag))))

(defn small-integer ^long [element]
  (let [value (integer element)]
    (if (and (< (.bitLength value) 32) (not (neg? (.signum value))))
      (.longValue value)
      (malformed "A number is out of range"))))

(defn bits
  "The bytes of a string of bits."
  ^bytes [element]
  (let [all (contents element)]
    (when (zero? (alength all)) (malformed "A string of bits is empty"))
    (bytes/slice all 1 (alength all))))

(defn flags
  "A string of bits, as at least `least` booleans."
  ^booleans [element ^long least]
  (let [packed (bits element)
        size (max 0 (- (* 8 (alength packed)) (bit-and (aget (contents element) 0) 7)))
        unpacked (boolean-array (max size least))]
    (dotimes [i size] (aset unpacked i (bit-test (aget packed (quot i 8)) (- 7 (rem i 8)))))
    unpacked))

(defn oid-text ^String [^bytes packed]
  (let [text (StringBuilder.)]
    (loop [i 0, arc BigInteger/ZERO]
      (when (< i (alength packed))
        (let [digit (aget packed i), arc (.or (.shiftLeft arc 7) (BigInteger/valueOf (bit-and digit 127)))]
          (cond (> (.bitLength arc) 256) (malformed "An object identifier is too large")
                (neg? digit) (recur (inc i) arc)
                :else (do (if (zero? (.length text))
                            (let [root (min 2 (quot (.longValue arc) 40))]
                              (.append text (str root "." (- (.longValue arc) (* 40 root)))))
                            (.append text (str "." arc)))
                          (recur (inc i) BigInteger/ZERO))))))
    (.toString text)))

(defn oid ^String [element] (oid-text (contents (expect element oid-tag))))

(defn text
  "The value of any kind of string, or nil for another element."
  ^String [element]
  (let [tag (tag-of element)]
    (cond (== tag utf-8-tag) (String. (contents element) StandardCharsets/UTF_8)
          (== tag utf-16-tag) (String. (contents element) StandardCharsets/UTF_16BE)
          (or (== tag printable-tag) (== tag ascii-tag) (== tag teletex-tag))
          (String. (contents element) StandardCharsets/ISO_8859_1))))

;;; Writing. A part is an array of bytes, or nil for none.

(defn encode ^bytes [tag & parts]
  (let [body (bytes/join (remove nil? parts))
        size (alength body)
        digits (drop-while zero? (map #(bit-and (bit-shift-right size %) 255) [24 16 8 0]))
        length (if (< size 0x80) [size] (cons (+ 0x80 (count digits)) digits))]
    (bytes/join [(byte-array (cons tag length)) body])))

(defn encode-sequence ^bytes [& parts] (apply encode sequence-tag parts))
(defn encode-octets ^bytes [value] (encode octets-tag value))
(defn encode-bits ^bytes [value] (encode bits-tag (byte-array 1) value))
(defn encode-integer ^bytes [value] (encode integer-tag (.toByteArray (biginteger value))))

(defn- base-128 [^BigInteger arc]
  (for [shift (range (* 7 (quot (dec (max 1 (.bitLength arc))) 7)) -1 -7)]
    (bit-or (bit-and (.intValue (.shiftRight arc (int shift))) 127) (if (zero? shift) 0 128))))

(defn encode-oid ^bytes [^String dotted]
  (let [[root branch & arcs] (map #(BigInteger. ^String %) (pieces dotted "."))]
    (when-not branch (malformed "An object identifier needs two numbers"))
    (encode oid-tag (byte-array (mapcat base-128 (cons (biginteger (+ (* 40 root) branch)) arcs))))))
