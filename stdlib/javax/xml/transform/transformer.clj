(ns javax.xml.transform.transformer
  "The identity transform, by which programs write a DOM or indent a document."
  (:require [clojure.java.io :as io]
            [java.util.properties]
            [javax.xml.dom.nodes]
            [javax.xml.dom.reading :refer [read-with-namespaces]]
            [javax.xml.dom.writing :refer [write-xml]]
            [kiln.class :refer [defclass]])
  (:import (java.io IOException OutputStreamWriter Writer)
           (java.util Properties)
           (javax.xml.dom.nodes DocumentNode)
           (javax.xml.transform Result Source TransformerException)
           (javax.xml.transform.dom DOMResult DOMSource)
           (javax.xml.transform.stream StreamResult StreamSource)
           (org.w3c.dom Document DocumentType Node)
           (org.xml.sax InputSource SAXException)))

(def ^:private defaults
  {"method" "xml", "version" "1.0", "encoding" "UTF-8", "omit-xml-declaration" "no", "standalone" "no", "indent" "no"
   "media-type" "text/xml", "doctype-public" nil, "doctype-system" nil, "cdata-section-elements" nil})

(defn- checked-property [^String property]
  (if (or (contains? defaults property) (.startsWith property "{"))
    property
    (throw (IllegalArgumentException. (str "No output property is called " property)))))

(defn- refuse [what] (throw (TransformerException. (str "Kiln's Transformer does not support " what))))

(defn- tree-of ^Node [source sorts?]
  (condp instance? source
    DOMSource (or (.getNode ^DOMSource source) (DocumentNode.))
    StreamSource (let [^StreamSource source source]
                   (read-with-namespaces (doto (InputSource. (.getSystemId source))
                                           (.setByteStream (.getInputStream source))
                                           (.setCharacterStream (.getReader source)))
                                         sorts?))
    (refuse (str "the source " (class source)))))

(defn- implied-properties
  "What a DOM's own declaration says. The JDK takes nothing from that of a stream."
  [source ^Node tree]
  (when (and (instance? DOMSource source) (instance? Document tree))
    (let [^Document tree tree]
      (cond-> {"version" (.getXmlVersion tree)}
        (not (.getXmlStandalone tree)) (assoc "standalone" "no")
        (.getXmlEncoding tree) (assoc "encoding" (.getXmlEncoding tree))))))

(defn- write-tree [^Writer out ^Node tree {:strs [method indent] :as properties} indentation]
  (let [amount (some properties
                     ["{http://xml.apache.org/xslt}indent-amount" "{http://xml.apache.org/xalan}indent-amount"])
        root (if (instance? Document tree) (.getDocumentElement ^Document tree) tree)]
    (case (or method (if (and root (.equalsIgnoreCase "html" (.getNodeName root)) (nil? (.getNamespaceURI root)))
                       "html"
                       "xml"))
      "xml" (write-xml out tree properties (when (= indent "yes") (or (some-> amount parse-long) indentation 4)))
      "text" (.write out (str (some-> root .getTextContent)))
      (refuse "output as HTML: set the property method to xml"))
    (.flush out)))

(defn- write-to-stream [^StreamResult result tree properties indentation]
  (let [write #(write-tree % tree properties indentation)
        encode #(OutputStreamWriter. ^java.io.OutputStream % ^String (properties "encoding"))]
    (cond (.getWriter result) (write (.getWriter result))
          (.getOutputStream result) (write (encode (.getOutputStream result)))
          (.getSystemId result) (with-open [out (io/output-stream (.getSystemId result))] (write (encode out)))
          :else (throw (TransformerException. "The result has no writer, stream or system id")))))

(defn- copy-to-dom [^DOMResult result ^Node tree]
  (when-not (.getNode result) (.setNode result (DocumentNode.)))
  (let [target (.getNode result), ^Document owner (or (.getOwnerDocument target) target)]
    (doseq [node (if (instance? Document tree) (take-while some? (iterate Node/.getNextSibling (.getFirstChild tree)))
                     [tree])
            :when (not (instance? DocumentType node))]
      (.insertBefore target (.importNode owner node true) (.getNextSibling result)))))

(defclass javax.xml.transform.Transformer [indentation ^:unsynchronized-mutable properties]
  (^:private new [this indentation] (.reset this))
  (^void reset [_] (set! properties {}))
  (^String getOutputProperty [_ ^String property] (get properties (checked-property property) (defaults property)))
  (^void setOutputProperty [_ ^String property ^String value]
    (set! properties (assoc properties (checked-property property) value)))
  (^Properties getOutputProperties [_]
    (let [fill (fn [^Properties made pairs] (doseq [[k v] pairs :when v] (.setProperty made k v)) made)]
      (fill (Properties. ^Properties (fill (Properties.) defaults)) properties)))
  (^void setOutputProperties [this ^Properties given]
    (if given
      (doseq [property (.stringPropertyNames given)] (.setOutputProperty this property (.getProperty given property)))
      (.reset this)))
  (^void transform [_ ^Source source ^Result result]
    (try (let [tree (tree-of source (instance? DOMResult result))]
           (condp instance? result
             DOMResult (copy-to-dom result tree)
             StreamResult (write-to-stream result tree
                                           (merge (select-keys defaults ["version" "encoding"])
                                                  (implied-properties source tree) properties)
                                           indentation)
             (refuse (str "the result " (class result)))))
         (catch SAXException e (throw (TransformerException. e)))
         (catch IOException e (throw (TransformerException. e))))))

(defn new-transformer ^Transformer [indentation] (Transformer. indentation))
