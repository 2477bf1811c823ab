(ns javax.xml.stream.xml-output-factory
  (:require [java.nio.charset.charset]
            [javax.xml.namespace.scopes :as scopes]
            [kiln.class :refer [defclass]])
  (:import (java.io IOException OutputStream OutputStreamWriter Writer)
           (java.nio.charset Charset CharsetEncoder)
           (javax.xml.stream XMLStreamException XMLStreamWriter)))

(def ^:private ^:const repairing-property "javax.xml.stream.isRepairingNamespaces")

(defn- fail [^String reason] (throw (XMLStreamException. reason)))

(defn- property [setting repairs?]
  (when-not (= setting repairing-property)
    (throw (IllegalArgumentException. (str "Property " setting " is not supported"))))
  repairs?)

(defn- qualified [prefix local] (if (seq prefix) (str prefix ":" local) local))

(defn- end-of-plain-text ^long [^String text ^long from ^long highest]
  (loop [i from]
    (if (< i (.length text))
      (let [unit (long (.charAt text i))]
        (if (or (> unit highest) (and (<= unit 62) (case unit (34 38 60 62) true false))) i (recur (inc i))))
      i)))

(defn- reference ^String [^long point quotes? ^CharsetEncoder encoder]
  (case point
    38 "&amp;"
    60 "&lt;"
    62 "&gt;"
    34 (if quotes? "&quot;" "\"")
    (let [plain (Character/toString (int point))]
      (if (.canEncode encoder plain) plain (str "&#x" (Long/toHexString point) ";")))))

(defn- escaped
  "A character that the encoder lacks becomes a reference."
  ^String [^String text quotes? encoder]
  (let [highest (if encoder 127 0xFFFF), first-end (end-of-plain-text text 0 highest)]
    (if (== first-end (.length text))
      text
      (let [out (StringBuilder.)]
        (loop [start 0, end first-end]
          (.append out text (int start) (int end))
          (if (< end (.length text))
            (let [point (.codePointAt text end), after (+ end (Character/charCount point))]
              (.append out (reference point quotes? encoder))
              (recur after (end-of-plain-text text after highest)))
            (.toString out)))))))

;; `open` has [name scope-outside] for each open element, and `unfinished` is what must end the tag that is being written.
;; A repairing writer declares each namespace that a name needs; `written` has the prefixes declared in the current tag.
(defclass ^:final XmlWriter
  [^Writer out ^CharsetEncoder encoder ^boolean repairs ^:unsynchronized-mutable scope ^:unsynchronized-mutable open
   ^:unsynchronized-mutable unfinished ^:unsynchronized-mutable written ^:unsynchronized-mutable outer-context]
  XMLStreamWriter
  (new [_ ^Writer out ^boolean repairs]
    (when (instance? OutputStreamWriter out)
      (let [charset (Charset/forName (.getEncoding ^OutputStreamWriter out))]
        (when-not (.startsWith (.name charset) "UTF-") (set! encoder (.newEncoder charset)))))
    (set! scope scopes/outermost)
    (set! open ()))

  (^:private ^void emit [_ ^String text] (try (.write out text) (catch IOException e (throw (XMLStreamException. e)))))
  (^:private leave [_]
    (let [[element outside] (or (peek open) (fail "No element is open"))]
      (set! open (pop open))
      (set! scope outside)
      element))
  (^:private ^void emitContent [this ^String text]
    (when-let [ending unfinished]
      (set! unfinished nil)
      (.emit this ending)
      (when (= ending "/>") (.leave this)))
    (when-not (and text (.isEmpty text)) (.emit this text)))
  (^:private ^void emitAttribute [this ^String attribute ^String value]
    (when-not unfinished (fail "An attribute must follow the start of an element"))
    (.emit this (str " " attribute "=\"" (escaped value true encoder) "\"")))
  (^:private prefixFor [this ^String uri]
    (or (.getPrefix this uri)
        (if repairs
          (first (remove #(scopes/uri-of scope %) (map #(str "ns" %) (iterate inc 1))))
          (fail (str "The namespace " uri " has no prefix")))))
  (^:private ^void bindName [this ^String prefix ^String uri]
    (cond (= uri (or (scopes/uri-of scope prefix) "")) nil
          repairs (.writeNamespace this prefix uri)
          (seq prefix) (.setPrefix this prefix uri)))
  (^:private ^void begin [this ^String prefix ^String local ^String uri ^String ending]
    (let [element (qualified prefix local)]
      (.emitContent this (str "<" element))
      (set! open (conj open [element scope]))
      (set! unfinished ending)
      (set! written #{})
      (when uri (.bindName this prefix uri))))

  (writeStartElement [this local] (.begin this nil local nil ">"))
  (writeStartElement [this uri local] (.begin this (.prefixFor this uri) local uri ">"))
  (writeStartElement [this prefix local uri] (.begin this prefix local uri ">"))
  (writeEmptyElement [this local] (.begin this nil local nil "/>"))
  (writeEmptyElement [this uri local] (.begin this (.prefixFor this uri) local uri "/>"))
  (writeEmptyElement [this prefix local uri] (.begin this prefix local uri "/>"))
  (writeEndElement [this] (.emitContent this "") (.emit this (str "</" (.leave this) ">")))
  (writeAttribute [this local value] (.emitAttribute this local value))
  (writeAttribute [this uri local value]
    (.writeAttribute this (if (empty? uri) "" (.prefixFor this uri)) uri local value))
  (writeAttribute [this prefix uri local value]
    (when (and (empty? prefix) (seq uri) (not repairs)) (fail "An attribute in a namespace needs a prefix"))
    (let [prefix (if (and (empty? prefix) (seq uri)) (.prefixFor this uri) prefix)]
      (when (seq prefix) (.bindName this prefix uri))
      (.emitAttribute this (qualified prefix local) value)))
  (writeDefaultNamespace [this uri] (.writeNamespace this "" uri))
  (writeNamespace [this prefix uri]
    (let [prefix (if (contains? #{nil "xmlns"} prefix) "" prefix), uri (or uri "")]
      (when-not (or (= prefix "xml") (and repairs (contains? written prefix)))
        (.emitAttribute this (if (empty? prefix) "xmlns" (str "xmlns:" prefix)) uri)
        (set! written (conj written prefix))
        (.setPrefix this prefix uri))))

  (writeCharacters [this text] (.emitContent this (escaped text false encoder)))
  (writeCharacters [this units start length] (.writeCharacters this (String. ^chars units (int start) (int length))))
  (writeCData [this text] (.emitContent this (str "<![CDATA[" text "]]>")))
  (writeComment [this text] (.emitContent this (str "<!--" text "-->")))
  (writeDTD [this text] (.emitContent this text))
  (writeEntityRef [this entity] (.emitContent this (str "&" entity ";")))
  (writeProcessingInstruction [this target] (.emitContent this (str "<?" target "?>")))
  (writeProcessingInstruction [this target data] (.emitContent this (str "<?" target " " data "?>")))
  (writeStartDocument [this] (.emit this "<?xml version=\"1.0\" ?>"))
  (writeStartDocument [this version] (.writeStartDocument this nil version))
  (writeStartDocument [this encoding version]
    (when (and (seq encoding) (instance? OutputStreamWriter out)
               (not= (Charset/forName encoding) (Charset/forName (.getEncoding ^OutputStreamWriter out))))
      (fail (str "The stream's encoding is not " encoding)))
    (.emit this (str "<?xml version=\"" (or (not-empty version) "1.0") "\""
                     (when (seq encoding) (str " encoding=\"" encoding "\"")) "?>")))
  (writeEndDocument [this]
    (.emitContent this "")
    (while (seq open) (.writeEndElement this))
    (.flush this))

  (getPrefix [_ uri]
    (or (first (scopes/prefixes-of scope uri))
        (some-> ^javax.xml.namespace.NamespaceContext outer-context (.getPrefix uri))))
  (setPrefix [_ prefix uri] (set! scope (conj scope [prefix uri])))
  (setDefaultNamespace [this uri] (.setPrefix this "" uri))
  (setNamespaceContext [_ context] (set! outer-context context))
  (getNamespaceContext [_] (scopes/context (fn [] scope)))
  (getProperty [_ setting] (property setting repairs))
  (flush [_] (try (.flush out) (catch IOException e (throw (XMLStreamException. e)))))
  (close [this] (.flush this)))

(defclass javax.xml.stream.XMLOutputFactory [^:volatile-mutable ^boolean repairs]
  (^:private new [_])
  (def ^String IS_REPAIRING_NAMESPACES repairing-property)
  (^:static ^XMLOutputFactory newInstance [] (XMLOutputFactory.))
  (^:static ^XMLOutputFactory newFactory [] (XMLOutputFactory.))
  (^:static ^XMLOutputFactory newDefaultFactory [] (XMLOutputFactory.))
  (^boolean isPropertySupported [_ ^String setting] (= setting repairing-property))
  (^Object getProperty [_ ^String setting] (property setting repairs))
  (^void setProperty [this ^String setting value]
    (.getProperty this setting)
    (set! repairs (boolean value)))
  (^XMLStreamWriter createXMLStreamWriter [_ ^Writer out] (XmlWriter. out repairs))
  (^XMLStreamWriter createXMLStreamWriter [this ^OutputStream out] (.createXMLStreamWriter this out "UTF-8"))
  (^XMLStreamWriter createXMLStreamWriter [_ ^OutputStream out ^String encoding]
    (XmlWriter. (try (OutputStreamWriter. out encoding) (catch IOException e (throw (XMLStreamException. e)))) repairs)))
