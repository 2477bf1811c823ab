(ns java.util.zip.format
  "Facts of the zip format, from PKWARE's APPNOTE.TXT, that its readers and its writer share."
  (:require [java.util.zip.bytes :refer [i64 u16]])
  (:import (java.nio.charset Charset StandardCharsets)
           (java.util Arrays)
           (java.util.zip ZipException)))

;; The signatures of the records, and the sizes of their fixed parts.
(def ^:const local-header 0x04034b50)
(def ^:const local-header-size 30)
(def ^:const data-descriptor 0x08074b50)
(def ^:const central-header 0x02014b50)
(def ^:const central-header-size 46)
(def ^:const end-record 0x06054b50)
(def ^:const end-record-size 22)
(def ^:const zip64-end-record 0x06064b50)
(def ^:const zip64-end-record-size 56)
(def ^:const zip64-locator 0x07064b50)
(def ^:const zip64-locator-size 20)

(def ^:const stored 0)
(def ^:const deflated 8)

;; The bits of an entry's flags.
(def ^:const encrypted-bit 0)
(def ^:const descriptor-bit "The checksum and the sizes follow the data." 3)
(def ^:const utf-8-bit 11)

;; The tags of extra fields.
(def ^:const zip64-tag 0x0001)
(def ^:const ntfs-times-tag 0x000a)
(def ^:const unix-times-tag 0x5455)

(def ^:const unix-system "In the upper byte of a central header's first version." 3)
(def ^:const max-16 0xFFFF)
(def ^:const max-32 "In a header, it says that the zip64 field has the number." 0xFFFFFFFF)

(defn damaged [& parts] (throw (ZipException. (apply str parts))))

(defn extra-fields
  "Each field of extra data as [tag bytes]. Whatever is left that is no field comes last, with the tag nil."
  [^bytes extra]
  (let [end (if extra (alength extra) 0)]
    (loop [at 0, fields []]
      (let [next-at (if (<= (+ at 4) end) (+ at 4 (u16 extra (+ at 2))) Long/MAX_VALUE)]
        (cond (== at end) fields
              (> next-at end) (conj fields [nil (Arrays/copyOfRange extra at end)])
              :else (recur next-at (conj fields [(u16 extra at) (Arrays/copyOfRange extra (+ at 4) next-at)])))))))

(defn widen
  "Replaces each of these keys' numbers that did not fit the header with the next of the zip64 field."
  [header ks]
  (if-let [wide (seq (filterv #(== max-32 (long (header %))) ks))]
    (let [[_ ^bytes field] (first (filter #(= zip64-tag (first %)) (extra-fields (:extra header))))
          numbers (when field (map #(i64 field %) (range 0 (- (alength field) 7) 8)))]
      (when (some neg? numbers) (damaged "Invalid zip64 extra data field"))
      (merge header (zipmap wide numbers)))
    header))

(defn decode-text
  "A name or a comment of an entry with these flags, or nil if it is malformed."
  [^bytes array flags ^Charset charset]
  (let [^Charset charset (if (bit-test flags utf-8-bit) StandardCharsets/UTF_8 charset)
        text (String. array charset)]
    (when (or (neg? (.indexOf text 0xFFFD)) (Arrays/equals array (.getBytes text charset))) text)))

(defn encode-text ^bytes [^String text ^Charset charset]
  (let [array (.getBytes text charset)]
    (when-not (= text (String. array charset))
      (throw (IllegalArgumentException. (str charset " cannot encode " text))))
    array))
