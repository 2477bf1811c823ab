(ns javax.xml.parsing
  "A document as the events of Expat, which SAX and StAX both read. An event is an array of its kind, its line, its
  column and then strings. A name is three strings: its namespace, its local part and its prefix, each empty if absent.

    element-start    a name, and for each attribute a name and a value
    element-end
    namespace-start  a prefix and a namespace; it comes before its element
    text, cdata, remark, skipped-entity, external-entity, error    one string
    instruction      the target and the data
    declaration      the version, the encoding and standalone
    doctype          the name, the public id, the system id, and `subset` if it has declarations of its own"
  (:require [kiln.class :refer [defclass]])
  (:import (java.io ByteArrayInputStream InputStream InputStreamReader Reader SequenceInputStream)
           (java.nio.charset StandardCharsets)
           (java.util Arrays)
           (kiln.lang XmlParser)))

(def ^:const element-start 1)
(def ^:const element-end 2)
(def ^:const instruction 3)
(def ^:const text 4)
(def ^:const remark 5)
(def ^:const declaration 7)
(def ^:const document-end 8)
(def ^:const skipped-entity 9)
(def ^:const doctype 11)
(def ^:const cdata 12)
(def ^:const namespace-start 13)
(def ^:const external-entity 16)
(def ^:const error 17)

(def ^:private ^:const chunk-size 8192)

(defn kind ^long [^objects event] (aget event 0))
(defn line ^long [^objects event] (aget event 1))
(defn column ^long [^objects event] (aget event 2))
(defn field ^String [^objects event ^long index] (aget event (+ index 3)))

(defn attribute-count ^long [^objects event] (quot (- (alength event) 6) 4))
(defn attribute-field
  "The index of the first field of an attribute."
  ^long [^long index]
  (+ 3 (* 4 index)))

(defn qualified-name ^String [event ^long first-field]
  (let [local (field event (inc first-field)), prefix (field event (+ 2 first-field))]
    (if (.isEmpty prefix) local (str prefix ":" local))))

(defn set-name [^objects event first-field uri local prefix]
  (System/arraycopy (object-array [uri local prefix]) 0 event (int (+ first-field 3)) 3))

(defn refusal-of-entity [event]
  (str "The document refers to the external entity " (field event 0)
       ", which Kiln reads only for an XMLInputFactory on which IS_SUPPORTING_EXTERNAL_ENTITIES was set"))

;; A source is a function that gives the next bytes, or nil.

(defn- byte-source [^InputStream in ^bytes start]
  (let [pending (volatile! start), buffer (byte-array chunk-size)]
    #(if-let [first-bytes @pending]
       (do (vreset! pending nil) first-bytes)
       (let [n (.read in buffer)] (when-not (neg? n) (Arrays/copyOf buffer n))))))

(defn- text-source [^Reader in]
  (let [buffer (char-array (inc chunk-size))]
    #(let [n (.read in buffer 0 chunk-size)]
       (when-not (neg? n)
         ;; The halves of a surrogate pair must be encoded together.
         (let [low (if (and (pos? n) (Character/isHighSurrogate (aget buffer (dec n)))) (.read in) -1)]
           (when-not (neg? low) (aset buffer n (char low)))
           (.getBytes (String. buffer 0 (int (if (neg? low) n (inc n)))) StandardCharsets/UTF_8))))))

(defn- read-declaration
  "The bytes up to the first `>`, which hold any XML declaration."
  ^bytes [^InputStream in]
  (let [start (byte-array 256)]
    (loop [n 0]
      (let [unit (if (< n (alength start)) (.read in) -1)]
        (when-not (neg? unit) (aset start n (unchecked-byte unit)))
        (cond (neg? unit) (Arrays/copyOf start n)
              (== unit (int \>)) (Arrays/copyOf start (inc n))
              :else (recur (inc n)))))))

(defclass ^:final Events
  [^XmlParser parser source ^:unsynchronized-mutable ^objects batch ^:unsynchronized-mutable ^long position
   ^:unsynchronized-mutable ^boolean ended]
  (new [_ ^XmlParser parser source] (set! batch (object-array 0)))
  ;; After the last event it gives document-end for ever.
  (^objects peek [this]
    (cond (< position (alength batch)) (aget batch position)
          ended (object-array [document-end -1 -1])
          :else (let [more (source)]
                  (set! ended (nil? more))
                  (set! batch (.feedXml parser (or more (byte-array 0)) ended))
                  (set! position 0)
                  (.peek this))))
  (^objects take [this]
    (let [event (.peek this)]
      (set! position (inc position))
      event))
  ;; Makes these the next events.
  (^void insert [_ inserted]
    (set! batch (object-array (concat inserted (drop position batch))))
    (set! position 0)))

(defn from-reader ^Events [reader namespaces?]
  (Events. (XmlParser. "UTF-8" (boolean namespaces?)) (text-source reader)))

(defn declared-encoding [start] (second (re-find #"^<\?xml[^>]*\sencoding\s*=\s*[\"']([\w.-]+)" start)))

(defn from-stream
  "Expat decodes Unicode and Latin-1 itself. Any other encoding, given or declared, goes through a Reader."
  ^Events [^InputStream in ^String encoding namespaces?]
  (let [start (read-declaration in)
        ^String named (or encoding (declared-encoding (String. start StandardCharsets/ISO_8859_1)))]
    (if (or (nil? named) (re-matches #"(?i)UTF-(8|16)|ISO-8859-1|US-ASCII" named))
      (Events. (XmlParser. encoding (boolean namespaces?)) (byte-source in start))
      (from-reader (InputStreamReader. (SequenceInputStream. (ByteArrayInputStream. start) in) named) namespaces?))))
