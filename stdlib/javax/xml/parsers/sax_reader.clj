(ns javax.xml.parsers.sax-reader
  "Kiln's XMLReader."
  (:require [clojure.java.io :as io]
            [javax.xml.parsing :as parsing :refer [attribute-field field qualified-name]]
            [kiln.class :refer [defclass]])
  (:import (java.io Closeable)
           (javax.xml.parsing Events)
           (org.xml.sax Attributes ContentHandler ErrorHandler InputSource Locator SAXNotRecognizedException
                        SAXNotSupportedException SAXParseException XMLReader)
           (org.xml.sax.ext LexicalHandler)
           (org.xml.sax.helpers DefaultHandler)))

(def ^:const namespaces-feature "http://xml.org/sax/features/namespaces")
(def ^:private ^:const entities-feature "http://xml.org/sax/features/external-general-entities")
(def ^:private ^:const no-doctype-feature "http://apache.org/xml/features/disallow-doctype-decl")
(def ^:private ^:const lexical-property "http://xml.org/sax/properties/lexical-handler")

;; With external entities on, a reference to one is an error. With them off, it is skipped.
(def default-features
  {namespaces-feature false, entities-feature true, no-doctype-feature false
   "http://javax.xml.XMLConstants/feature/secure-processing" true})

(def ^:private absent-features
  #{"http://xml.org/sax/features/validation" "http://xml.org/sax/features/external-parameter-entities"
    "http://xml.org/sax/features/namespace-prefixes" "http://apache.org/xml/features/xinclude"
    "http://apache.org/xml/features/nonvalidating/load-external-dtd"})

(def access-properties
  "They limit what is read from outside a document, which is nothing."
  #{"http://javax.xml.XMLConstants/property/accessExternalDTD"
    "http://javax.xml.XMLConstants/property/accessExternalSchema"})

(defn refuse-if [wanted? what]
  (when wanted? (throw (UnsupportedOperationException. (str "Kiln's XML parser has no " what)))))

(defn feature [features ^String feature-name]
  (cond (contains? features feature-name) (features feature-name)
        (absent-features feature-name) false
        :else (throw (SAXNotRecognizedException. feature-name))))

(defn with-feature [features feature-name on?]
  (cond (= on? (feature features feature-name)) features
        (absent-features feature-name) (throw (SAXNotSupportedException. (str "Kiln lacks the feature " feature-name)))
        :else (assoc features feature-name on?)))

(defclass ^:final EventAttributes [event]
  Attributes
  (^:private part [this ^int index ^long offset]
    (when (< -1 index (.getLength this)) (field event (+ (attribute-field index) offset))))
  (^:private ^int indexWhere [this wanted?] (or (first (filter wanted? (range (.getLength this)))) -1))
  (getLength [_] (parsing/attribute-count event))
  (getURI [this index] (.part this index 0))
  (getLocalName [this index] (.part this index 1))
  (getQName [this index] (when (.part this index 1) (qualified-name event (attribute-field index))))
  (getIndex [this wanted] (.indexWhere this #(= wanted (.getQName this %))))
  (getIndex [this uri local] (.indexWhere this #(and (= uri (.getURI this %)) (= local (.getLocalName this %)))))
  (^String getValue [this ^int index] (.part this index 3))
  (^String getValue [this ^String wanted] (.part this (.getIndex this wanted) 3))
  (getValue [this uri local] (.part this (.getIndex this uri local) 3))
  (^String getType [this ^int index] (when (.part this index 3) "CDATA"))
  (^String getType [this ^String wanted] (when (.getValue this wanted) "CDATA"))
  (getType [this uri local] (when (.getValue this uri local) "CDATA")))

(defn check-event
  "Tells the handler of errors and throws, if the event is an error or one that the features forbid."
  [event ^InputSource source features ^ErrorHandler errors]
  (let [kind (parsing/kind event)]
    (when-let [^String reason (cond (== kind parsing/error) (field event 0)
                                    (== kind parsing/external-entity)
                                    (when (features entities-feature) (parsing/refusal-of-entity event))

                                    (not (== kind parsing/doctype)) nil
                                    (features no-doctype-feature) "DOCTYPE is disallowed"
                                    (and (:refuses-declarations features) (= "subset" (field event 3)))
                                    "The document has declarations of its own, and its entities must not be expanded")]
      (let [failure (SAXParseException. reason (.getPublicId source) (.getSystemId source)
                                        (int (parsing/line event)) (int (parsing/column event)))]
        (some-> errors (.fatalError failure))
        (throw failure)))))

(defn with-events
  "Calls `read` with the Events of a source, which it then closes."
  [^InputSource source features read]
  (let [reader (.getCharacterStream source), namespaces? (features namespaces-feature)]
    (with-open [^Closeable in (or reader (.getByteStream source) (io/input-stream (.getSystemId source)))]
      (read (if reader
              (parsing/from-reader in namespaces?)
              (parsing/from-stream in (.getEncoding source) namespaces?))))))

(defn- send-events
  "`open` has [uri local qualified prefixes] for each open element."
  [^Events events ^InputSource source features ^ContentHandler content ^LexicalHandler lexical ^ErrorHandler errors]
  (let [current (volatile! (object-array [0 1 1]))
        locator (reify Locator
                  (getLineNumber [_] (parsing/line @current))
                  (getColumnNumber [_] (parsing/column @current))
                  (getPublicId [_] (.getPublicId source))
                  (getSystemId [_] (.getSystemId source)))
        namespaces? (features namespaces-feature)
        send-text #(.characters content (.toCharArray ^String %) 0 (.length ^String %))]
    (.setDocumentLocator content locator)
    (.startDocument content)
    (loop [open (), prefixes ()]
      (let [event (vreset! current (.take events)), kind (parsing/kind event)]
        (cond
          (== kind parsing/element-start)
          (let [uri (field event 0), local (if namespaces? (field event 1) ""), qualified (qualified-name event 0)]
            (.startElement content uri local qualified (EventAttributes. event))
            (recur (conj open [uri local qualified prefixes]) ()))

          (== kind parsing/element-end)
          (let [[uri local qualified declared] (peek open)]
            (.endElement content uri local qualified)
            (run! #(.endPrefixMapping content %) (reverse declared))
            (recur (pop open) ()))

          (== kind parsing/namespace-start)
          (do (.startPrefixMapping content (field event 0) (field event 1))
              (recur open (conj prefixes (field event 0))))

          (== kind parsing/document-end) (.endDocument content)

          :else
          (do (check-event event source features errors)
              (condp == kind
                parsing/text (send-text (field event 0))
                parsing/cdata (do (some-> lexical .startCDATA) (send-text (field event 0)) (some-> lexical .endCDATA))
                parsing/remark (some-> lexical (.comment (.toCharArray (field event 0)) 0 (count (field event 0))))
                parsing/instruction (.processingInstruction content (field event 0) (field event 1))
                parsing/skipped-entity (.skippedEntity content (field event 0))
                parsing/doctype (when lexical
                                  (.startDTD lexical (field event 0) (not-empty (field event 1))
                                             (not-empty (field event 2)))
                                  (.endDTD lexical))
                nil)
              (recur open prefixes)))))))

(defclass ^:final SaxReader [^:unsynchronized-mutable features ^:unsynchronized-mutable parts]
  XMLReader
  (new [_ features] (set! parts {}))
  (^:private ^void put [_ part value] (set! parts (assoc parts part value)))
  (getFeature [_ feature-name] (boolean (feature features feature-name)))
  (setFeature [_ feature-name on?] (set! features (with-feature features feature-name on?)))
  (getProperty [_ property]
    (if (or (= property lexical-property) (access-properties property))
      (parts property)
      (throw (SAXNotRecognizedException. property))))
  (setProperty [this property value] (.getProperty this property) (.put this property value))
  (getContentHandler [_] (parts :content))
  (setContentHandler [this handler] (.put this :content handler))
  (getErrorHandler [_] (parts :errors))
  (setErrorHandler [this handler] (.put this :errors handler))
  ;; These two concern only external entities, which are never read.
  (getEntityResolver [_] (parts :resolver))
  (setEntityResolver [this resolver] (.put this :resolver resolver))
  (getDTDHandler [_] (parts :dtd))
  (setDTDHandler [this handler] (.put this :dtd handler))
  (^void parse [this ^String system-id] (.parse this (InputSource. system-id)))
  (^void parse [_ ^InputSource source]
    (with-events source features
      #(send-events % source features (or (parts :content) (DefaultHandler.)) (parts lexical-property)
                    (parts :errors)))))
