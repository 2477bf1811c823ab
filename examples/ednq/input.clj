(ns ednq.input
  "Reads a stream of EDN values, and says where it is malformed."
  (:require [clojure.edn :as edn])
  (:import (clojure.lang LineNumberingPushbackReader)))

(def ^:private byte-order-mark 0xFEFF)

(def ^:private read-options
  "Keeps every tagged value as it was written, so that no tag is unknown and no time zone is lost."
  {:eof ::end
   :default tagged-literal
   :readers {'inst (partial tagged-literal 'inst)
             'uuid (partial tagged-literal 'uuid)}})

(defn- read-value [source ^LineNumberingPushbackReader in]
  (try
    (edn/read read-options in)
    (catch RuntimeException e
      (throw (ex-info (format "%s:%d:%d: %s" source (.getLineNumber in) (.getColumnNumber in)
                              (ex-message (or (ex-cause e) e)))
                      {:source source}
                      e)))))

(defn values
  "Returns the values in a reader, lazily. `source` names it in the ex-info that bad input throws."
  [source reader]
  (let [in (LineNumberingPushbackReader. reader)
        first-char (.read in)]
    (when-not (#{-1 byte-order-mark} first-char)
      (.unread in first-char))
    (take-while #(not= ::end %) (repeatedly #(read-value source in)))))
