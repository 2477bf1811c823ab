(ns sweep.documents
  "XML and logging."
  (:require [clojure.xml :as xml]
            [sweep.data :refer [people]]
            [sweep.harness :refer [operations]])
  (:import (java.io ByteArrayInputStream ByteArrayOutputStream StringReader StringWriter)
           (java.util.logging Level Logger SimpleFormatter StreamHandler)
           (javax.xml.stream XMLInputFactory XMLOutputFactory)))

(def ^:private ^XMLInputFactory readers (XMLInputFactory/newInstance))
(def ^:private ^XMLOutputFactory writers (XMLOutputFactory/newInstance))

(defn- write-people ^String [people]
  (let [text (StringWriter.), out (.createXMLStreamWriter writers text)]
    (.writeStartElement out "people")
    (doseq [person people]
      (doto out
        (.writeStartElement "person") (.writeAttribute "id" (str (:id person)))
        (.writeCharacters (str (:name person) " & co")) .writeEndElement))
    (.writeEndDocument out)
    (str text)))

(def ^:private ^String large (write-people people))
(def ^:private ^String small (write-people (take 3 people)))

(defn- parse [^String text] (xml/parse (ByteArrayInputStream. (.getBytes text "UTF-8"))))

(defn- new-logger ^Logger [] (doto (Logger/getAnonymousLogger) (.setUseParentHandlers false)))

(def all
  (operations
    xml-tree (count (:content (parse large)))
    xml-small (dotimes [_ 20] (parse small))
    xml-pull (let [in (.createXMLStreamReader readers (StringReader. large))]
               (loop [total 0]
                 (if (.hasNext in)
                   (do (.next in) (recur (+ total (if (.isStartElement in) (count (.getLocalName in)) 0))))
                   total)))
    xml-write (count (write-people people))
    log-disabled (let [log (new-logger)] (dotimes [_ 20000] (.fine log "hidden")))
    log-lines (let [log (doto (new-logger) (.addHandler (StreamHandler. (ByteArrayOutputStream.) (SimpleFormatter.))))]
                (dotimes [i 100] (.log log Level/INFO "item {0}" (str i))))))
