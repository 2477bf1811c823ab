(ns ecosystem.xml-trees
  "The DOM, its writing and indenting by a Transformer, XPath, and what data.xml asks of StAX."
  (:require [clojure.java.io :as io])
  (:import (java.io ByteArrayOutputStream File StringReader StringWriter)
           (javax.xml.namespace NamespaceContext)
           (javax.xml.parsers DocumentBuilderFactory)
           (javax.xml.stream XMLInputFactory XMLStreamReader)
           (javax.xml.transform OutputKeys TransformerFactory)
           (javax.xml.transform.dom DOMResult DOMSource)
           (javax.xml.transform.stream StreamResult StreamSource)
           (javax.xml.xpath XPath XPathConstants XPathFactory XPathFunction XPathFunctionResolver XPathVariableResolver)
           (org.w3c.dom DOMException Document Element Node NodeList Text)
           (org.xml.sax InputSource)
           (org.xml.sax.helpers DefaultHandler)))

(defmacro show [& forms]
  `(do ~@(for [form forms]
           `(prn (try ~form
                      (catch DOMException e# [:dom (.-code e#)])
                      (catch Exception e# (.getSimpleName (class e#))))))))

(def shelf
  (str "<?xml version='1.0' encoding='UTF-8'?><!-- top --><shelf xmlns:m='urn:money' z='1' a='2' xml:lang='en-GB'>"
       "<book id='b1' year='1851'><title>Moby <i>Dick</i></title><m:price>9.5</m:price></book>"
       "<book id='b2' year='1922'><title>Ulysses<![CDATA[ <&> ]]>!</title><m:price m:unit='EUR'>12</m:price></book>"
       "<?sort by year?><empty xmlns='urn:inner'><leaf/></empty></shelf>"))

(defn parse ^Document [^DocumentBuilderFactory factory text]
  (.parse (doto (.newDocumentBuilder factory) (.setErrorHandler (DefaultHandler.)))
          (InputSource. (StringReader. text))))

(defn items [^NodeList nodes] (map #(.item nodes %) (range (.getLength nodes))))

(defn outline [^Node node]
  [(.getNodeType node) (.getNodeName node) (.getNamespaceURI node) (.getLocalName node) (.getNodeValue node)
   (when-let [attributes (.getAttributes node)] (map #(str (.item attributes %)) (range (.getLength attributes))))
   (map outline (items (.getChildNodes node)))])

(defn written [source & properties]
  (let [transformer (.newTransformer (TransformerFactory/newInstance)), out (ByteArrayOutputStream.)]
    (doseq [[property value] (partition 2 properties)] (.setOutputProperty transformer property value))
    (.transform transformer (if (string? source) (StreamSource. (StringReader. source)) (DOMSource. source))
                (StreamResult. out))
    (.toString out "UTF-8")))

(defn reading []
  (show (outline (parse (DocumentBuilderFactory/newNSInstance) shelf))
        (outline (parse (doto (DocumentBuilderFactory/newInstance) (.setCoalescing true) (.setIgnoringComments true))
                        shelf))
        (parse (DocumentBuilderFactory/newInstance) "<a><b></a>")
        (parse (doto (DocumentBuilderFactory/newInstance)
                 (.setFeature "http://apache.org/xml/features/disallow-doctype-decl" true))
               "<!DOCTYPE a><a/>")
        (.getTextContent (.getDocumentElement (parse (DocumentBuilderFactory/newInstance)
                                                     "<!DOCTYPE a [<!ENTITY e 'in'>]><a>&e;side</a>")))))

(defn editing []
  (let [document (parse (DocumentBuilderFactory/newNSInstance) shelf)
        other (.newDocument (.newDocumentBuilder (DocumentBuilderFactory/newInstance)))
        root (.getDocumentElement document)
        books (.getElementsByTagName document "book")
        ^Element book (.item books 0)
        ^Text text (.getFirstChild (.getFirstChild book))]
    (show [(.getLength books) (.getAttribute book "year") (.getAttribute book "none") (.getTextContent book) (str book)]
          [(.lookupNamespaceURI book "m") (.lookupPrefix book "urn:money") (.isDefaultNamespace book "urn:money")]
          (map #(.compareDocumentPosition book %) [book root text (.item books 1)])
          (do (.insertBefore root (.cloneNode book true) book) [(.getLength books) (.isEqualNode book (.item books 0))])
          [(str (.splitText text 2)) (.getWholeText text) (.getLength (.getChildNodes (.getParentNode text)))]
          (do (.normalize root) (.replaceData text 1 2 "--") (.getData text))
          (do (.setIdAttribute book "id" true) (identical? book (.getElementById document "b1")))
          (.appendChild book root)
          (.appendChild document (.createElement document "second"))
          (.appendChild book (.createElement other "foreign"))
          (.removeChild book root)
          (.createElement document "a b")
          (.createElementNS document nil "p:a")
          (.substringData text 50 1)
          (do (doto book
                (.setAttributeNS "urn:new" "n:kind" "a\"b\n<")
                (.setAttribute "added" "yes")
                (.removeAttribute "year")
                (.replaceChild (doto (.createElementNS document "urn:x" "x") (.setTextContent "1 < 2"))
                               (.getLastChild book)))
              (.renameNode document book nil "novel")
              (written book))
          (do (.appendChild other (.importNode other (.item books 1) true)) (written other))
          (do (.appendChild (.getDocumentElement other) (.adoptNode other book))
              [(.getLength (.getChildNodes root)) (identical? other (.getOwnerDocument text))]))))

(defn writing []
  (let [document (parse (DocumentBuilderFactory/newNSInstance) shelf)
        indent [OutputKeys/INDENT "yes" "{http://xml.apache.org/xslt}indent-amount" "2"]]
    (show (written document) (written shelf) (apply written document indent)
          (apply written shelf OutputKeys/DOCTYPE_PUBLIC "yes" indent)
          (written "<a>\n  <b>x</b>\n  <c> </c><!--r--><d><!--s--></d>tail</a><!--end-->" OutputKeys/INDENT "yes")
          (apply written "<a><b xml:space='preserve'><c/> <c/></b><b><![CDATA[x]]></b><b><?p?></b></a>" indent)
          (apply written "<!DOCTYPE html><a><b/></a>" OutputKeys/DOCTYPE_PUBLIC "yes" indent)
          (written "<a/>" OutputKeys/DOCTYPE_SYSTEM "a.dtd" OutputKeys/DOCTYPE_PUBLIC "-//A" OutputKeys/STANDALONE
                   "yes")
          (written "<a b='\u00e9&#9;&#133;'>\u00e9\u4e2d\ud83d\ude00&#13;&#133;\"'</a>" OutputKeys/OMIT_XML_DECLARATION
                   "yes")
          (written "<a>\u00e9\ud83d\ude00<b>]]&gt;</b></a>" OutputKeys/ENCODING "US-ASCII"
                   OutputKeys/CDATA_SECTION_ELEMENTS "b")
          (written document OutputKeys/METHOD "text")
          (written "<a/>" "colour" "red")
          (let [result (DOMResult.)]
            (.transform (.newTransformer (TransformerFactory/newInstance))
                        (StreamSource. (StringReader. "<a y='1' x='2'>t</a>"))
                        result)
            (outline (.getNode result))))))

(defn querying []
  (let [document (parse (DocumentBuilderFactory/newNSInstance) shelf)
        ^XPath xpath (doto (.newXPath (XPathFactory/newInstance))
                       (.setNamespaceContext (reify NamespaceContext
                                               (getNamespaceURI [_ prefix]
                                                 ({"p" "urn:money", "in" "urn:inner"} prefix))))
                       (.setXPathVariableResolver (reify XPathVariableResolver (resolveVariable [_ _] 1900)))
                       (.setXPathFunctionResolver
                        (reify XPathFunctionResolver
                          (resolveFunction [_ _ _] (reify XPathFunction (evaluate [_ values] (* 2 (first values))))))))]
    (doseq [path ["/" "/*/*" "//title/text()" "//book[2]/@*" "//book[@year > $limit]/p:price" "//i/ancestor::*"
                  "//i/ancestor::*[1]" "//in:leaf/preceding::*[position() <= 2]" "//i/following::node()" "//leaf"
                  "(//title | //i)[last()]" "//p:*[@p:unit]/.." "//comment() | //processing-instruction('sort')"
                  "//book[1]/following-sibling::*" "//*[lang('en')][not(*)]" "//book[" "//q:a" "1 + 1"]]
      (show (mapv str (items (.evaluate xpath ^String path document XPathConstants/NODESET)))))
    (doseq [text ["sum(//p:price) div count(//book)" "//book[2]/title" "//book[2]/title/text()" "-7 mod 3 * 2" "1 div 0"
                  "//@year = 1922 and //@year != 1922" "concat(name(//p:price), local-name(//p:price), 0.5, true())"
                  "substring('12345', 1.5, 2.6)" "translate(normalize-space(' a  b-c '), 'ab-', 'AB')" "number('x')"
                  "substring-after('a=b', '=')" "round(-2.5) + floor(1.9) + ceiling(0.1)" "p:twice(21)" "nothing()"
                  "string-length(namespace-uri(/*/*[3]))" "count()" "1000000 * 1000000"]]
      (show (.evaluate xpath ^String text document)))
    (show (.evaluate xpath "count(//a)" (InputSource. (StringReader. "<a><a/></a>")) XPathConstants/NUMBER))))

(defn stream-reader ^XMLStreamReader [text & properties]
  (let [factory (XMLInputFactory/newInstance)]
    (doseq [[property value] (partition 2 properties)] (.setProperty factory property value))
    (.createXMLStreamReader factory (StringReader. text))))

(defn streaming []
  (let [in (stream-reader "<a><b/>\n<b\n c='\u00e9'></b><!-- x --></a>")]
    (show (vec (for [_ (range 8) :when (not= 4 (.next in))]
                 [(.getLineNumber (.getLocation in)) (.getColumnNumber (.getLocation in))]))))
  (let [in (doto (stream-reader "<p:a xmlns='u' xmlns:p='v' p:x='1' xml:y='2'/>" XMLInputFactory/IS_NAMESPACE_AWARE
                                false)
             .next)]
    (show (mapv (juxt #(.getAttributeNamespace in %) #(.getAttributePrefix in %) #(.getAttributeLocalName in %))
                (range 4))))
  (let [file (doto (File/createTempFile "entity" ".xml")
               (spit "<?xml version='1.0' encoding='UTF-8'?>one <p:b>two</p:b>"))
        text (str "<!DOCTYPE a [<!ENTITY e SYSTEM '" (.toURI file) "'>]><a xmlns:p='u'>&e;</a>")
        events (fn [^XMLStreamReader in]
                 (vec (for [_ (take-while (fn [_] (.hasNext in)) (iterate inc 0)) :let [kind (.next in)] :when (< kind
                                                                                                                  5)]
                        (if (.hasName in) (str (.getName in)) (.getText in)))))]
    (show (events (stream-reader text XMLInputFactory/IS_SUPPORTING_EXTERNAL_ENTITIES true))
          (events (stream-reader text XMLInputFactory/IS_SUPPORTING_EXTERNAL_ENTITIES false))
          (events (stream-reader text XMLInputFactory/IS_SUPPORTING_EXTERNAL_ENTITIES true
                                 "http://javax.xml.XMLConstants/property/accessExternalDTD" "")))
    (io/delete-file file)))

(defn -main []
  (reading)
  (editing)
  (writing)
  (querying)
  (streaming))
