(ns jdk.xml-parsers
  (:require [clojure.java.io :as io]
            [clojure.xml :as xml])
  (:import (java.io ByteArrayOutputStream File StringReader StringWriter)
           (javax.xml.namespace QName)
           (javax.xml.parsers SAXParserFactory)
           (javax.xml.stream XMLInputFactory XMLOutputFactory XMLStreamConstants XMLStreamException XMLStreamReader
                             XMLStreamWriter)
           (javax.xml.stream.events Attribute XMLEvent)
           (org.xml.sax Attributes InputSource SAXParseException)
           (org.xml.sax.helpers DefaultHandler)))

(def document
  "<?xml version='1.0' encoding='UTF-8' standalone='yes'?>\n<!-- top --><?go now?>
<f:feed xmlns:f='urn:f' xmlns='urn:d' f:id='1' lang='da'>\n <item a='&lt;' b='2' c='3'>Grüße &amp; <![CDATA[<raw>]]> 😀</item><empty/></f:feed>")

(defn stream [^String text ^String charset] (io/input-stream (.getBytes text charset)))

(defn trees []
  (prn (xml/parse (stream document "UTF-8")))
  (xml/emit (xml/parse (stream "<a x='1'>t<b/>u</a>" "UTF-8")))
  (doseq [charset ["ISO-8859-1" "UTF-16" "windows-1252"]]
    (prn (xml/content (xml/parse (stream (str "<?xml version='1.0' encoding='" charset "'?><a>é</a>") charset)))))
  (prn (xml/parse (stream "<!DOCTYPE a [<!ENTITY e 'inner'><!ATTLIST a d CDATA 'default'>]><a>&e;</a>" "UTF-8")))
  (prn (count (xml/content (xml/parse (stream (str "<a>" (apply str (repeat 3000 "<b>é😀</b>")) "</a>") "UTF-8")))))
  (let [secret (doto (File/createTempFile "secret" ".txt") (spit "secret"))
        file (doto (File/createTempFile "document" ".xml")
               (spit (str "<!DOCTYPE a [<!ENTITY e SYSTEM '" (.toURI secret) "'>]><a>[&e;]</a>")))]
    (prn (xml/parse file) (xml/tag (xml/parse (str file))))
    (run! io/delete-file [secret file])))

(defn errors []
  (let [bomb (str "<!DOCTYPE a [<!ENTITY e0 'ha'>"
                  (apply str (for [i (range 1 10)] (str "<!ENTITY e" i " '" (apply str (repeat 10 (str "&e" (dec i) ";"))) "'>")))
                  "]><a>&e9;</a>")]
    (doseq [text ["" "<a>\n<b></a>" "<a/><b/>" "<a>&nope;</a>" "<a x='1' x='2'/>" bomb]]
      (prn (try (xml/parse (stream text "UTF-8")) (catch SAXParseException e [:refused (.getLineNumber e)]))))))

(defn sax []
  (.parse (.newSAXParser (doto (SAXParserFactory/newInstance) (.setNamespaceAware true)))
          (InputSource. (StringReader. document))
          ^DefaultHandler (proxy [DefaultHandler] []
                            (startPrefixMapping [prefix uri] (prn :prefix prefix uri))
                            (endPrefixMapping [prefix] (prn :end-prefix prefix))
                            (processingInstruction [target data] (prn :instruction target data))
                            (startElement [uri local qualified ^Attributes all]
                              (prn :start uri local qualified (.getLength all) (.getValue all "f:id")
                                   (.getValue all "urn:f" "id") (.getIndex all "b") (.getQName all 9)))
                            (endElement [uri local qualified] (prn :end uri local qualified))
                            (endDocument [] (prn :done)))))

(defn describe [^XMLStreamReader in]
  [(.getEventType in)
   (when (.hasName in)
     [(str (.getName in)) (.getPrefix in) (.getNamespaceURI in "f")
      (mapv (fn [i] [(.getNamespacePrefix in i) (.getNamespaceURI in (int i))]) (range (.getNamespaceCount in)))])
   (when (.isStartElement in)
     [(.getAttributeValue in nil "id")
      (mapv (fn [i] [(.getAttributeNamespace in i) (.getAttributePrefix in i) (.getAttributeLocalName in i) (.getAttributeValue in i)])
            (range (.getAttributeCount in)))])
   (when (.hasText in) [(.getText in) (.isWhiteSpace in)])
   (when (= (.getEventType in) XMLStreamConstants/PROCESSING_INSTRUCTION) [(.getPITarget in) (.getPIData in)])])

(defn pulling []
  (let [factory (doto (XMLInputFactory/newInstance) (.setProperty XMLInputFactory/IS_COALESCING true))
        in (.createXMLStreamReader factory ^java.io.InputStream (stream document "UTF-8"))]
    (prn (.getVersion in) (.getCharacterEncodingScheme in) (.getEncoding in) (.isStandalone in))
    (while (.hasNext in) (.next in) (prn (describe in)))
    (let [in (.createXMLStreamReader factory (StringReader. "<a> <b>x<!--c-->y</b>\n<c></a>"))]
      (prn (.nextTag in) (.nextTag in) (.getElementText in) (.nextTag in)
           (try (.next in) (catch XMLStreamException e (.getLineNumber (.getLocation e))))))
    (doseq [^XMLEvent event (iterator-seq (.createXMLEventReader factory (StringReader. "<a k='v'>t</a>")))]
      (prn (.getEventType event)
           (cond (.isStartElement event) (.getValue ^Attribute (.getAttributeByName (.asStartElement event) (QName. "k")))
                 (.isCharacters event) (.getData (.asCharacters event))
                 (.isEndElement event) (str (.getName (.asEndElement event))))))))

(defn write-sample [^XMLStreamWriter out]
  (doto out
    (.writeStartElement "f" "feed" "urn:f") (.writeNamespace "f" "urn:f") (.writeDefaultNamespace "urn:d")
    (.writeAttribute "q" "\"<&>'") (.writeAttribute "urn:f" "id" "1")
    (.writeEmptyElement "urn:f" "empty") (.writeAttribute "a" "b")
    (.writeStartElement "item") (.writeCharacters "é☃😀 \"<&>") (.writeCData "<raw>") (.writeEndElement)
    (.writeComment " c ") (.writeProcessingInstruction "go" "now") (.writeStartElement "open")
    .writeEndDocument .close))

(defn writing []
  (let [factory (XMLOutputFactory/newInstance), text (StringWriter.), latin (ByteArrayOutputStream.)]
    (write-sample (doto (.createXMLStreamWriter factory text) .writeStartDocument))
    (write-sample (doto (.createXMLStreamWriter factory latin "ISO-8859-1") (.writeStartDocument "ISO-8859-1" "1.0")))
    (println (str text))
    (println (.toString latin "ISO-8859-1"))
    (prn (try (.writeAttribute (.createXMLStreamWriter factory (StringWriter.)) "a" "b") (catch XMLStreamException _ :refused)))
    (let [repaired (StringWriter.)]
      (.setProperty factory XMLOutputFactory/IS_REPAIRING_NAMESPACES true)
      (doto (.createXMLStreamWriter factory repaired)
        (.writeStartElement "p" "a" "urn:p") (.writeStartElement "p" "b" "urn:p") .writeEndDocument .close)
      (println (str repaired)))))

(defn -main []
  (prn (str (QName/valueOf "{urn:a}b")) (= (QName. "u" "l" "p") (QName. "u" "l")) (.hashCode (QName. "u" "l")))
  (trees)
  (errors)
  (sax)
  (pulling)
  (writing))
