(ns javax.xml.stream.xml-input-factory
  (:require [javax.xml.parsing :as parsing]
            [javax.xml.stream.cursor]
            [javax.xml.stream.event-reader]
            [kiln.class :refer [defclass]])
  (:import (java.io IOException InputStream Reader)
           (javax.xml.stream XMLEventReader XMLStreamException XMLStreamReader)
           (javax.xml.stream.cursor Cursor)
           (javax.xml.stream.event_reader EventReader)))

(def ^:private ^:const access-property "http://javax.xml.XMLConstants/property/accessExternalDTD")

(def ^:private defaults
  {"javax.xml.stream.isNamespaceAware" true, "javax.xml.stream.isCoalescing" false
   "javax.xml.stream.isSupportingExternalEntities" true, "javax.xml.stream.supportDTD" true
   access-property "", "http://javax.xml.XMLConstants/property/accessExternalSchema" ""})

(def ^:private fixed
  {"javax.xml.stream.isValidating" false, "javax.xml.stream.isReplacingEntityReferences" true
   "javax.xml.stream.reporter" nil, "javax.xml.stream.resolver" nil, "javax.xml.stream.allocator" nil})

(defn- namespaces? [settings] (settings "javax.xml.stream.isNamespaceAware"))

(defn- read-stream [settings system-id in encoding]
  (try (Cursor. (parsing/from-stream in encoding (namespaces? settings))
                (assoc settings :encoding (or encoding "UTF-8")) system-id)
       (catch IOException e (throw (XMLStreamException. e)))))

(defclass javax.xml.stream.XMLInputFactory [^:volatile-mutable settings]
  (^:private new [_] (set! settings (merge defaults fixed)))
  (def ^String IS_NAMESPACE_AWARE "javax.xml.stream.isNamespaceAware")
  (def ^String IS_VALIDATING "javax.xml.stream.isValidating")
  (def ^String IS_COALESCING "javax.xml.stream.isCoalescing")
  (def ^String IS_REPLACING_ENTITY_REFERENCES "javax.xml.stream.isReplacingEntityReferences")
  (def ^String IS_SUPPORTING_EXTERNAL_ENTITIES "javax.xml.stream.isSupportingExternalEntities")
  (def ^String SUPPORT_DTD "javax.xml.stream.supportDTD")
  (def ^String REPORTER "javax.xml.stream.reporter")
  (def ^String RESOLVER "javax.xml.stream.resolver")
  (def ^String ALLOCATOR "javax.xml.stream.allocator")
  (^:static ^XMLInputFactory newInstance [] (XMLInputFactory.))
  (^:static ^XMLInputFactory newFactory [] (XMLInputFactory.))
  (^:static ^XMLInputFactory newDefaultFactory [] (XMLInputFactory.))

  (^boolean isPropertySupported [_ ^String setting] (contains? settings setting))
  (^Object getProperty [this ^String setting]
    (if (contains? settings setting)
      (settings setting)
      (throw (IllegalArgumentException. (str "Property " setting " is not supported")))))
  (^void setProperty [this ^String setting value]
    (when (and (not= value (.getProperty this setting)) (contains? fixed setting))
      (throw (IllegalArgumentException. (str "Kiln cannot set the property " setting " to " value))))
    ;; The JDK reads external entities by default, which lets a document read any file. Kiln waits to be asked.
    (set! settings (cond-> (assoc settings setting value)
                     (= setting XMLInputFactory/IS_SUPPORTING_EXTERNAL_ENTITIES) (assoc :reads-entities? value)
                     (= setting access-property) (assoc :allowed-schemes value))))

  (^XMLStreamReader createXMLStreamReader [_ ^InputStream in] (read-stream settings nil in nil))
  (^XMLStreamReader createXMLStreamReader [_ ^InputStream in ^String encoding] (read-stream settings nil in encoding))
  (^XMLStreamReader createXMLStreamReader [_ ^String system-id ^InputStream in] (read-stream settings system-id in nil))
  (^XMLStreamReader createXMLStreamReader [this ^Reader in] (.createXMLStreamReader this nil in))
  (^XMLStreamReader createXMLStreamReader [_ ^String system-id ^Reader in]
    (Cursor. (parsing/from-reader in (namespaces? settings)) settings system-id))

  (^XMLEventReader createXMLEventReader [_ ^XMLStreamReader in] (EventReader. in))
  (^XMLEventReader createXMLEventReader [this ^InputStream in] (EventReader. (.createXMLStreamReader this in)))
  (^XMLEventReader createXMLEventReader [this ^Reader in] (EventReader. (.createXMLStreamReader this in)))
  (^XMLEventReader createXMLEventReader [this ^InputStream in ^String encoding]
    (EventReader. (.createXMLStreamReader this in encoding)))
  (^XMLEventReader createXMLEventReader [this ^String system-id ^InputStream in]
    (EventReader. (.createXMLStreamReader this system-id in)))
  (^XMLEventReader createXMLEventReader [this ^String system-id ^Reader in]
    (EventReader. (.createXMLStreamReader this system-id in))))
