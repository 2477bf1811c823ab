(ns javax.xml.stream.entities
  "Reading an external entity, which only a program that asks for it does."
  (:require [clojure.java.io :as io]
            [clojure.string :as string]
            [javax.xml.parsing :as parsing])
  (:import (java.io IOException StringReader)
           (java.net URI)))

(defn- check-access [^URI address allowed]
  (when (and allowed
             (not-any? #{"all" (or (.getScheme address) "file")} (re-seq #"[^,\s]+" (string/lower-case allowed))))
    (throw (IOException. (str "The property accessExternalDTD does not allow reading " address)))))

(defn- text-of [^URI address]
  (let [content (with-open [in (io/input-stream (str address))] (.readAllBytes in))
        start (String. content 0 (int (min 256 (alength content))) "ISO-8859-1")
        ^String encoding (or (parsing/declared-encoding start)
                             (if (re-find #"^(\u00FE\u00FF|\u00FF\u00FE)" start) "UTF-16" "UTF-8"))]
    (string/replace-first (String. content encoding) #"^\uFEFF?(<\?xml\s[^>]*>)?" "")))

(defn events-of
  "The events of an entity's text. `base` is the document's address, `allowed` lists the schemes that may be read or is
  nil for any, and `scope` is nil if namespaces are off."
  [^String system-id ^String base allowed scope]
  (let [address (cond->> (URI/create system-id) base (.resolve (URI/create base)))
        _ (check-access address allowed)
        bindings (for [[prefix uri] (into {} (reverse scope)) :when (not (#{"xml" "xmlns"} prefix))]
                   (str " xmlns" (when (seq prefix) ":") prefix "='"
                        (string/escape uri {\& "&amp;", \< "&lt;", \' "&apos;"}) "'"))
        ;; A wrapper makes the text a document, in which the outer namespaces hold.
        events (parsing/from-reader (StringReader. (str "<entity" (string/join bindings) ">" (text-of address)
                                                        "</entity>"))
                                    scope)
        all (vec (take-while #(not= parsing/document-end (parsing/kind %)) (repeatedly #(.take events))))]
    (if-let [failure (some #(when (== parsing/error (parsing/kind %)) %) all)]
      [failure]
      (subvec all (inc (count bindings)) (dec (count all))))))
