(ns javax.xml.stream.cursor
  "Kiln's XMLStreamReader."
  (:require [javax.xml.namespace.scopes :as scopes]
            [javax.xml.parsing :as parsing :refer [attribute-field field]]
            [javax.xml.stream.entities :as entities]
            [javax.xml.stream.xml-stream-constants]
            [kiln.class :refer [defclass]])
  (:import (java.io IOException)
           (java.util NoSuchElementException Objects)
           (javax.xml.namespace QName)
           (javax.xml.parsing Events)
           (javax.xml.stream Location XMLStreamConstants XMLStreamException XMLStreamReader)))

(defn- location ^Location [event system-id]
  (let [line (parsing/line event), column (parsing/column event)]
    (reify Location
      (getLineNumber [_] line)
      (getColumnNumber [_] column)
      (getCharacterOffset [_] -1)
      (getPublicId [_] nil)
      (getSystemId [_] system-id))))

(defn- name-at ^QName [event ^long first-field]
  (QName. (field event first-field) (field event (inc first-field)) (field event (+ 2 first-field))))

(defn- doctype-text [event]
  (let [public-id (not-empty (field event 1)), system-id (not-empty (field event 2))]
    (str "<!DOCTYPE " (field event 0)
         (cond public-id (str " PUBLIC \"" public-id "\"") system-id " SYSTEM")
         (when system-id (str " \"" system-id "\"")) ">")))

(defn- split-attribute-names
  "Even without namespaces the JDK's reader gives an attribute a prefix, and knows those that XML itself binds."
  [event]
  (doseq [at (map attribute-field (range (parsing/attribute-count event)))
          :let [[_ prefix local] (re-matches #"([^:]+):(.+)" (field event (inc at)))]
          :when prefix]
    (parsing/set-name event at (or (scopes/uri-of scopes/outermost prefix) "") local prefix)))

(defn- wrong-state [needed] (throw (IllegalStateException. (str "The current event is not " needed))))

;; `start` is the event that began the innermost element, and `declared` has its own [prefix namespace] pairs.
(deftype Element [start declared scope parent])

(defclass ^:final Cursor
  [^Events events settings ^String system-id ^:unsynchronized-mutable heading ^:unsynchronized-mutable ^long state
   ^:unsynchronized-mutable event ^:unsynchronized-mutable ^String text ^:unsynchronized-mutable ^Element element]
  XMLStreamReader
  (new [this ^Events events settings ^String system-id]
    (set! state (long XMLStreamConstants/START_DOCUMENT))
    (set! event (object-array [state 1 1]))
    (set! element (Element. nil [] scopes/outermost nil))
    (when (== parsing/declaration (parsing/kind (.upcoming this))) (set! heading (.take events))))

  (^:private upcoming [_] (try (.peek events) (catch IOException e (throw (XMLStreamException. e)))))
  (^:private fail [this ^String reason] (throw (XMLStreamException. reason (.getLocation this))))
  (^:private ^boolean isOn [_ ^String setting] (boolean (settings setting)))
  (^:private heads [_ ^long index] (some-> heading (field index) not-empty))
  (^:private ^long attributeAt [this ^int index]
    (attribute-field (Objects/checkIndex index (.getAttributeCount this))))
  (^:private declaredHere [this] (if (.hasName this) (.-declared element) (wrong-state "the start or the end of an element")))

  (^:private ^long readText [this]
    (set! text (field event 0))
    (let [joins? #(let [kind (parsing/kind (.upcoming this))]
                    (if (.isOn this "javax.xml.stream.isCoalescing")
                      (or (== kind parsing/text) (== kind parsing/cdata))
                      (== kind parsing/text (parsing/kind event))))]
      (when (joins?)
        (let [joined (StringBuilder. text)]
          (while (joins?) (.append joined (field (.take events) 0)))
          (set! text (str joined)))))
    XMLStreamConstants/CHARACTERS)

  (^:private ^void readEntity [this]
    (when-not (:reads-entities? settings) (.fail this (parsing/refusal-of-entity event)))
    (try (.insert events (entities/events-of (field event 0) system-id (:allowed-schemes settings)
                                             (when (.isOn this "javax.xml.stream.isNamespaceAware") (.-scope element))))
         (catch IOException e (.fail this (str e)))
         (catch IllegalArgumentException e (.fail this (str e)))))

  (^:private ^long advance [this]
    (loop [declared []]
      (set! event (.upcoming this))
      (let [kind (parsing/kind event)]
        ;; An error stays, so that each later call throws too.
        (when (== kind parsing/error) (.fail this (field event 0)))
        (.take events)
        (cond (== kind parsing/element-start)
              (do (when-not (.isOn this "javax.xml.stream.isNamespaceAware") (split-attribute-names event))
                  (set! element (Element. event declared (into (.-scope element) declared) element))
                  kind)

              (or (== kind parsing/text) (== kind parsing/cdata)) (.readText this)
              (== kind parsing/namespace-start) (recur (conj declared [(field event 0) (field event 1)]))
              (or (== kind parsing/remark) (== kind parsing/skipped-entity)) (do (set! text (field event 0)) kind)

              (== kind parsing/doctype)
              (if (and (not (.isOn this "javax.xml.stream.supportDTD")) (= "subset" (field event 3)))
                (.fail this "The document has declarations of its own, and the property supportDTD is false")
                (do (set! text (doctype-text event)) kind))

              (== kind parsing/external-entity)
              (do (when (.isOn this "javax.xml.stream.isSupportingExternalEntities") (.readEntity this))
                  (recur declared))

              :else kind))))

  (hasNext [_] (not (== state parsing/document-end)))
  (next [this]
    (when-not (.hasNext this) (throw (NoSuchElementException. "The document has ended")))
    (when (== state parsing/element-end) (set! element (.-parent element)))
    (set! text nil)
    (set! state parsing/error)
    (set! state (.advance this))
    state)
  (nextTag [this]
    (loop []
      (let [kind (long (.next this))]
        (cond (.hasName this) kind
              (or (.isWhiteSpace this) (== kind parsing/remark) (== kind parsing/instruction)) (recur)
              :else (.fail this "expected the start or the end of an element")))))
  (getElementText [this]
    (when-not (.isStartElement this) (.fail this "parser must be on START_ELEMENT to read next text"))
    (let [joined (StringBuilder.)]
      (while (not (== parsing/element-end (.next this)))
        (cond (.isStartElement this) (.fail this "expected only text, but found an element")
              (.isCharacters this) (.append joined text)))
      (str joined)))
  (require [this kind uri local]
    (when-not (and (== kind state) (or (nil? uri) (= uri (.getNamespaceURI this))) (or (nil? local) (= local (.getLocalName this))))
      (.fail this "the current event is not the one that was required")))
  ;; The source stays open, and the collector frees the parser.
  (close [_] nil)
  (getProperty [_ setting] (settings setting))
  (getLocation [_] (location event system-id))

  (getEventType [_] state)
  (isStartElement [_] (== state parsing/element-start))
  (isEndElement [_] (== state parsing/element-end))
  (isCharacters [_] (== state parsing/text))
  (isWhiteSpace [_] (and (== state parsing/text) (.isEmpty (.trim text))))
  (hasName [_] (or (== state parsing/element-start) (== state parsing/element-end)))
  (hasText [_] (some? text))

  (getName [this] (.declaredHere this) (name-at (.-start element) 0))
  (getLocalName [this] (if (== state parsing/skipped-entity) text (do (.declaredHere this) (field (.-start element) 1))))
  (getPrefix [this] (when (.hasName this) (field (.-start element) 2)))
  (getNamespaceURI [this] (when (.hasName this) (not-empty (field (.-start element) 0))))
  (^String getNamespaceURI [this ^String prefix] (.getNamespaceURI (.getNamespaceContext this) prefix))
  (^String getNamespaceURI [this ^int index] (not-empty (second (nth (.declaredHere this) index))))
  (getNamespacePrefix [this index] (not-empty (first (nth (.declaredHere this) index))))
  (getNamespaceCount [this] (count (.declaredHere this)))
  (getNamespaceContext [_] (scopes/context (constantly (.-scope element))))

  (getAttributeCount [this] (if (.isStartElement this) (parsing/attribute-count event) (wrong-state "the start of an element")))
  (getAttributeName [this index] (name-at event (.attributeAt this index)))
  (getAttributeNamespace [this index] (not-empty (field event (.attributeAt this index))))
  (getAttributeLocalName [this index] (field event (inc (.attributeAt this index))))
  (getAttributePrefix [this index] (field event (+ 2 (.attributeAt this index))))
  (getAttributeValue [this index] (field event (+ 3 (.attributeAt this index))))
  (getAttributeValue [this uri local]
    (some #(let [at (attribute-field %)]
             (when (and (= local (field event (inc at))) (or (nil? uri) (= uri (field event at)))) (field event (+ at 3))))
          (range (.getAttributeCount this))))
  (getAttributeType [this index] (.attributeAt this index) "CDATA")

  (getText [_] (or text (wrong-state "a text, a comment or a DTD")))
  (getTextCharacters [this] (.toCharArray (.getText this)))
  (getTextCharacters [this from target to length]
    (let [n (min length (- (.getTextLength this) from))]
      (.getChars text from (int (+ from n)) target to)
      n))
  (getTextStart [this] (.getText this) 0)
  (getTextLength [this] (.length (.getText this)))
  (getPITarget [_] (if (== state parsing/instruction) (field event 0) (wrong-state "a processing instruction")))
  (getPIData [this] (.getPITarget this) (field event 1))

  (getVersion [this] (.heads this 0))
  (getCharacterEncodingScheme [this] (.heads this 1))
  (getEncoding [this] (when-let [fallback (settings :encoding)] (or (.heads this 1) fallback)))
  (standaloneSet [this] (some? (.heads this 2)))
  (isStandalone [this] (= "yes" (.heads this 2))))
