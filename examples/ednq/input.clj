(ns ednq.input
  "Reads a stream of EDN values, and says where it is malformed."
  (:require [clojure.edn :as edn])
  (:import (clojure.lang LineNumberingPushbackReader)
           (java.io InputStream InputStreamReader)
           (java.nio.charset CharacterCodingException StandardCharsets)))

(def ^:private byte-order-mark 0xFEFF)

(def ^:private read-options
  "Keeps every tagged value as it was written, so that no tag is unknown and no time zone is lost."
  {:eof ::end
   :default tagged-literal
   :readers {'inst (partial tagged-literal 'inst)
             'uuid (partial tagged-literal 'uuid)}})

(defn- skip-byte-order-mark [^LineNumberingPushbackReader in]
  (let [first-char (.read in)]
    (when-not (#{-1 byte-order-mark} first-char)
      (.unread in first-char))))

(defn decoding
  "Returns a reader of UTF-8 bytes. Unlike io/reader's, it throws at bytes in another encoding."
  [^InputStream bytes]
  (InputStreamReader. bytes (.newDecoder StandardCharsets/UTF_8)))

(defn- read-value [source ^LineNumberingPushbackReader in first?]
  (try
    (when first?
      (skip-byte-order-mark in))
    (edn/read read-options in)
    (catch Exception e
      (let [cause (or (ex-cause e) e)]
        (throw (ex-info (if (instance? CharacterCodingException cause)
                          (str source " is not UTF-8. Save it as UTF-8, or convert it with iconv.")
                          (format "%s:%d:%d: %s" source (.getLineNumber in) (.getColumnNumber in)
                                  (ex-message cause)))
                        {:source source}
                        e))))))

(defn values
  "Returns the values in a reader, lazily. `source` names it in the ex-info that bad input throws."
  [source reader]
  (let [in (LineNumberingPushbackReader. reader)]
    (take-while #(not= ::end %)
                (lazy-seq (cons (read-value source in true)
                                (repeatedly #(read-value source in false)))))))
