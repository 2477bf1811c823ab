(ns javax.xml.stream.event-reader
  "Kiln's XMLEventReader, which makes an object of each state of an XMLStreamReader."
  (:require [javax.xml.stream.xml-stream-constants]
            [kiln.class :refer [defclass]])
  (:import (java.util NoSuchElementException)
           (javax.xml.namespace NamespaceContext QName)
           (javax.xml.stream XMLEventReader XMLStreamConstants XMLStreamException XMLStreamReader)
           (javax.xml.stream.events Attribute Characters Comment DTD EndDocument EndElement EntityReference Namespace
                                    ProcessingInstruction StartDocument StartElement XMLEvent)))

(defclass ^:abstract Event [^long kind place]
  XMLEvent
  (getEventType [_] kind)
  (getLocation [_] place)
  (getSchemaType [_] nil)
  (isStartElement [_] (== kind XMLStreamConstants/START_ELEMENT))
  (isEndElement [_] (== kind XMLStreamConstants/END_ELEMENT))
  (isCharacters [_] (== kind XMLStreamConstants/CHARACTERS))
  (isStartDocument [_] (== kind XMLStreamConstants/START_DOCUMENT))
  (isEndDocument [_] (== kind XMLStreamConstants/END_DOCUMENT))
  (isProcessingInstruction [_] (== kind XMLStreamConstants/PROCESSING_INSTRUCTION))
  (isEntityReference [_] (== kind XMLStreamConstants/ENTITY_REFERENCE))
  (isAttribute [_] (== kind XMLStreamConstants/ATTRIBUTE))
  (isNamespace [_] (== kind XMLStreamConstants/NAMESPACE))
  (asStartElement [this] (cast StartElement this))
  (asEndElement [this] (cast EndElement this))
  (asCharacters [this] (cast Characters this)))

(defn- attribute [^XMLStreamReader in index]
  (let [attribute-name (.getAttributeName in index), value (.getAttributeValue in index)]
    (proxy [Event Attribute] [XMLStreamConstants/ATTRIBUTE (.getLocation in)]
      (getName [] attribute-name)
      (getValue [] value)
      (getDTDType [] "CDATA"))))

(defn- declaration [^XMLStreamReader in index]
  (let [prefix (or (.getNamespacePrefix in index) ""), uri (.getNamespaceURI in (int index))]
    (proxy [Event Namespace] [XMLStreamConstants/NAMESPACE (.getLocation in)]
      (getName [] (QName. "http://www.w3.org/2000/xmlns/" prefix "xmlns"))
      (getValue [] uri)
      (getPrefix [] prefix)
      (getNamespaceURI [] uri)
      (isDefaultNamespaceDeclaration [] (empty? prefix)))))

(defn- tag [^XMLStreamReader in kind place]
  (let [tag-name (.getName in), ^Iterable declared (mapv #(declaration in %) (range (.getNamespaceCount in)))]
    (if (.isEndElement in)
      (proxy [Event EndElement] [kind place]
        (getName [] tag-name)
        (getNamespaces [] (.iterator declared)))
      (let [^Iterable attributes (mapv #(attribute in %) (range (.getAttributeCount in)))
            ^NamespaceContext context (.getNamespaceContext in)]
        (proxy [Event StartElement] [kind place]
          (getName [] tag-name)
          (getNamespaces [] (.iterator declared))
          (getAttributes [] (.iterator attributes))
          (getAttributeByName [wanted] (some #(when (= wanted (.getName ^Attribute %)) %) attributes))
          (getNamespaceContext [] context)
          (getNamespaceURI [prefix] (.getNamespaceURI context prefix)))))))

(defn- current-event [^XMLStreamReader in]
  (let [kind (long (.getEventType in)), place (.getLocation in), text (when (.hasText in) (.getText in))]
    (condp == kind
      XMLStreamConstants/CHARACTERS (let [blank? (.isWhiteSpace in)]
                                      (proxy [Event Characters] [kind place]
                                        (getData [] text)
                                        (isWhiteSpace [] blank?)
                                        (isCData [] false)
                                        (isIgnorableWhiteSpace [] false)
                                        (toString [] text)))
      XMLStreamConstants/COMMENT (proxy [Event Comment] [kind place] (getText [] text))
      XMLStreamConstants/DTD (proxy [Event DTD] [kind place] (getDocumentTypeDeclaration [] text))
      XMLStreamConstants/ENTITY_REFERENCE (proxy [Event EntityReference] [kind place] (getName [] text))
      XMLStreamConstants/END_DOCUMENT (proxy [Event EndDocument] [kind place])
      XMLStreamConstants/PROCESSING_INSTRUCTION (let [target (.getPITarget in), data (.getPIData in)]
                                                  (proxy [Event ProcessingInstruction] [kind place]
                                                    (getTarget [] target)
                                                    (getData [] data)))
      XMLStreamConstants/START_DOCUMENT (proxy [Event StartDocument] [kind place]
                                          (getVersion [] (.getVersion in))
                                          (getSystemId [] (or (.getSystemId place) ""))
                                          (encodingSet [] (some? (.getCharacterEncodingScheme in)))
                                          (getCharacterEncodingScheme [] (.getCharacterEncodingScheme in))
                                          (standaloneSet [] (.standaloneSet in))
                                          (isStandalone [] (.isStandalone in)))
      (tag in kind place))))

;; `ahead` is the event that comes next, once it has been read.
(defclass ^:final EventReader [^XMLStreamReader in ^:unsynchronized-mutable ahead]
  XMLEventReader
  (new [_ ^XMLStreamReader in] (set! ahead (current-event in)))
  (hasNext [_] (or (some? ahead) (.hasNext in)))
  (peek [_]
    (when (and (nil? ahead) (.hasNext in))
      (.next in)
      (set! ahead (current-event in)))
    ahead)
  (nextEvent [this]
    (let [event (or (.peek this) (throw (NoSuchElementException.)))]
      (set! ahead nil)
      event))
  (next [this]
    (try (.nextEvent this) (catch XMLStreamException e (throw (NoSuchElementException. (ex-message e) e)))))
  (nextTag [this]
    (let [^XMLEvent event (.nextEvent this)]
      (cond (or (.isStartElement event) (.isEndElement event)) event
            (and (.isCharacters event) (not (.isWhiteSpace ^Characters event)))
            (throw (XMLStreamException. "expected the start or the end of an element" (.getLocation event)))
            :else (.nextTag this))))
  (getElementText [this]
    (loop [text ""]
      (let [^XMLEvent event (.nextEvent this)]
        (cond (.isEndElement event) text
              (.isStartElement event) (throw (XMLStreamException. "expected only text" (.getLocation event)))
              :else (recur (if (.isCharacters event) (str text (.getData ^Characters event)) text))))))
  (getProperty [_ setting] (.getProperty in setting))
  (close [_] (.close in)))
