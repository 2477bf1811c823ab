(ns javax.xml.dom.nodes
  "The class of each kind of node."
  (:require [clojure.string :as string]
            [javax.xml.dom.part :as part :refer [check-namespace checked-name fail local-of node-list]]
            [kiln.class :refer [defclass defclasses]])
  (:import (javax.xml.dom.part Part)
           (org.w3c.dom Attr CDATASection CharacterData Comment DOMException DOMImplementation Document
                        DocumentFragment DocumentType Element NamedNodeMap Node NodeList ProcessingInstruction Text)))

(defclass ^:abstract Characters [] :extends Part
  CharacterData
  (new [_ ^long kind ^Part owner ^String label ^String data] (super/new kind owner label (or data "")))
  (getData [_] value)
  (setData [this data] (.setNodeValue this data))
  (getLength [_] (.length value))
  (substringData [_ from length]
    (when (or (neg? length) (not (<= 0 from (.length value))))
      (fail DOMException/INDEX_SIZE_ERR (str "No " length " characters start at " from)))
    (subs value from (min (.length value) (+ from length))))
  (replaceData [this from length data]
    (let [end (+ from (.length (.substringData this from length)))]
      (.setData this (str (subs value 0 from) data (subs value end)))))
  (appendData [this data] (.setData this (str value data)))
  (insertData [this from data] (.replaceData this from 0 data))
  (deleteData [this from length] (.replaceData this from length "")))

(defclass TextNode [] :extends Characters
  Text
  (new [_ ^Part owner ^String data] (super/new part/text owner "#text" data))
  (new [_ ^long kind ^Part owner ^String label ^String data] (super/new kind owner label data))
  (blank [this new-owner] (TextNode. new-owner (.getData this)))
  (getWholeText [this]
    (let [run (fn [step] (take-while #(and % (.isText ^Part %)) (iterate step this)))]
      (string/join (map Node/.getNodeValue (concat (reverse (rest (run Node/.getPreviousSibling)))
                                                   (run Node/.getNextSibling))))))
  ;; Only a validating parser knows of such white space.
  (isElementContentWhitespace [_] false)
  (splitText [this from]
    (let [^Text tail (doto ^Text (.cloneNode this false) (.setData (.substringData this from (.getLength this))))]
      (.deleteData this from (.getLength this))
      (some-> (.getParentNode this) (.insertBefore tail (.getNextSibling this)))
      tail)))

(defclass ^:final CdataNode [] :extends TextNode
  CDATASection
  (new [_ ^Part owner ^String data] (super/new part/cdata owner "#cdata-section" data))
  (blank [this new-owner] (CdataNode. new-owner (.getData this))))

(defclass ^:final CommentNode [] :extends Characters
  Comment
  (new [_ ^Part owner ^String data] (super/new part/remark owner "#comment" data))
  (blank [this new-owner] (CommentNode. new-owner (.getData this))))

(defclass ^:final InstructionNode [] :extends Part
  ProcessingInstruction
  (new [_ ^Part owner ^String target ^String data] (super/new part/instruction owner target (or data "")))
  (blank [_ new-owner] (InstructionNode. new-owner label value))
  (getTarget [_] label)
  (getData [_] value)
  (setData [this data] (.setNodeValue this data)))

(defclass ^:final DoctypeNode [^String public-id ^String system-id] :extends Part
  DocumentType
  (new [_ ^Part owner ^String root ^String public-id ^String system-id] (super/new part/doctype owner root nil))
  (blank [_ new-owner] (DoctypeNode. new-owner label public-id system-id))
  (getName [_] label)
  (getPublicId [_] public-id)
  (getSystemId [_] system-id))

(defclass ^:final FragmentNode [] :extends Part
  DocumentFragment
  (new [_ ^Part owner] (super/new part/fragment owner "#document-fragment" nil))
  (blank [_ new-owner] (FragmentNode. new-owner)))

(defclass ^:final AttrNode [^:public ^:unsynchronized-mutable ^boolean identifies] :extends Part
  Attr
  (new [_ ^Part owner ^String attribute ^String data] (super/new part/attribute owner attribute (or data "")))
  (blank [_ new-owner] (AttrNode. new-owner label value))
  (getName [_] label)
  (getValue [_] value)
  (setValue [this data] (.setNodeValue this data))
  (getOwnerElement [_] parent)
  (isId [_] identifies)
  ;; The child is a copy of the value.
  (getFirstChild [_] (TextNode. owner value))
  (getLastChild [this] (.getFirstChild this))
  (getChildNodes [this] (node-list #(vector (.getFirstChild this))))
  (toString [_] (str label "=\"" value "\"")))

(defn- elements-within
  "A list that follows changes. It searches again only after one."
  ^NodeList [^Part root wanted?]
  (let [known (volatile! nil)]
    (node-list (fn []
                 (let [changes (.-changes (.-owner root))]
                   (when-not (= changes (first @known))
                     (vreset! known [changes (filterv #(and (instance? Element %) (wanted? %)) (.descendants root))]))
                   (second @known))))))

(defn- elements-named [root label] (elements-within root #(or (= label "*") (= label (.-label ^Part %)))))

(defn- elements-in [root uri local]
  (elements-within root #(and (or (= uri "*") (= (not-empty uri) (.-uri ^Part %)))
                              (or (= local "*") (= local (.-local ^Part %))))))

(defn- existing [attribute] (or attribute (fail DOMException/NOT_FOUND_ERR "The element has no such attribute")))

(defclass ^:final ElementNode [] :extends Part
  Element
  (new [_ ^Part owner ^String tag] (super/new part/element owner tag nil))
  (blank [_ new-owner] (ElementNode. new-owner label))
  ;; As in the JDK, attributes are kept in the order of their names.
  (^:private ^Attr put [this ^Part given ^Attr replaced]
    (cond (not (identical? owner (.-owner given)))
          (fail DOMException/WRONG_DOCUMENT_ERR "The attribute belongs to another document: import it first")

          (identical? given replaced) replaced
          (.-parent given) (fail DOMException/INUSE_ATTRIBUTE_ERR "The attribute belongs to another element")
          :else (do (some->> replaced (.removeAttributeNode this))
                    (.add attributes (count (take-while #(neg? (compare (.-label ^Part %) (.-label given))) attributes))
                          given)
                    (set! (.-parent given) this)
                    (.noteChange this)
                    replaced)))
  (getTagName [_] label)
  (getElementsByTagName [this tag] (elements-named this tag))
  (getElementsByTagNameNS [this in tag] (elements-in this in tag))

  (getAttributeNode [_ wanted] (some #(when (= wanted (.-label ^Part %)) %) attributes))
  (getAttributeNodeNS [_ in wanted]
    (some (fn [^Part each]
            (when (and (= (not-empty in) (.-uri each)) (= wanted (or (.-local each) (.-label each)))) each))
          attributes))
  (getAttribute [this wanted] (or (some-> (.getAttributeNode this wanted) .getValue) ""))
  (getAttributeNS [this in wanted] (or (some-> (.getAttributeNodeNS this in wanted) .getValue) ""))
  (hasAttribute [this wanted] (some? (.getAttributeNode this wanted)))
  (hasAttributeNS [this in wanted] (some? (.getAttributeNodeNS this in wanted)))
  (setAttributeNode [this given] (.put this given (.getAttributeNode this (.getName given))))
  (setAttributeNodeNS [this given]
    (.put this given (.getAttributeNodeNS this (.getNamespaceURI given) (or (.getLocalName given) (.getName given)))))
  (setAttribute [this wanted data]
    (if-let [known (.getAttributeNode this wanted)]
      (.setValue known data)
      (.setAttributeNode this (AttrNode. owner (checked-name wanted) data))))
  (setAttributeNS [this in wanted data]
    (let [made (.createAttributeNS ^Document owner in wanted)]
      (if-let [known (.getAttributeNodeNS this in (.getLocalName made))]
        (doto known (.setPrefix (.getPrefix made)) (.setValue data))
        (.setAttributeNodeNS this (doto made (.setValue data))))))
  (removeAttributeNode [this given]
    (existing (.remove attributes ^Object given))
    (set! (.-parent ^Part given) nil)
    (.noteChange this)
    given)
  (removeAttribute [this wanted] (some->> (.getAttributeNode this wanted) (.removeAttributeNode this)))
  (removeAttributeNS [this in wanted] (some->> (.getAttributeNodeNS this in wanted) (.removeAttributeNode this)))
  (setIdAttributeNode [_ given id?] (set! (.-identifies ^AttrNode (existing (some #{given} attributes))) id?))
  (setIdAttribute [this wanted id?] (.setIdAttributeNode this (.getAttributeNode this wanted) id?))
  (setIdAttributeNS [this in wanted id?] (.setIdAttributeNode this (.getAttributeNodeNS this in wanted) id?))
  (getAttributes [this]
    (reify NamedNodeMap
      (getLength [_] (.size attributes))
      (item [_ index] (nth attributes index nil))
      (getNamedItem [_ wanted] (.getAttributeNode this wanted))
      (getNamedItemNS [_ in wanted] (.getAttributeNodeNS this in wanted))
      (setNamedItem [_ given] (.setAttributeNode this given))
      (setNamedItemNS [_ given] (.setAttributeNodeNS this given))
      (removeNamedItem [_ wanted] (.removeAttributeNode this (existing (.getAttributeNode this wanted))))
      (removeNamedItemNS [_ in wanted] (.removeAttributeNode this (existing (.getAttributeNodeNS this in wanted)))))))

(defn- in-namespace [^Part node uri]
  (check-namespace uri (.-label node))
  (.named node uri (local-of (.-label node))))

(defn- movable ^Part [node]
  (if (or (instance? Document node) (instance? DocumentType node))
    (fail DOMException/NOT_SUPPORTED_ERR "A document or its type cannot move to another document")
    node))

(defclasses
  (defclass ^:final DocumentNode
    [^:unsynchronized-mutable ^String version ^:public ^:unsynchronized-mutable ^String encoding
     ^:unsynchronized-mutable ^boolean standalone ^:unsynchronized-mutable ^String address]
    :extends Part
    Document
    (new [this] (super/new part/document nil "#document" nil) (set! owner this) (set! version "1.0"))
    (blank [_ _] (doto (DocumentNode.) (.setXmlVersion version) (.setXmlStandalone standalone)))
    (getImplementation [_] (Implementation.))
    (getDoctype [_] (some #(when (instance? DocumentType %) %) children))
    (getDocumentElement [_] (some #(when (instance? Element %) %) children))
    (getElementsByTagName [this tag] (elements-named this tag))
    (getElementsByTagNameNS [this in tag] (elements-in this in tag))
    (getElementById [this id]
      (first (for [^Part node (.descendants this), ^Attr each (.-attributes node)
                   :when (and (.isId each) (= id (.getValue each)))]
               node)))
    (normalizeDocument [this] (.normalize this))
    (getXmlEncoding [_] encoding)
    (getXmlVersion [_] version)
    (setXmlVersion [_ given]
      (set! version (or (#{"1.0" "1.1"} given) (fail DOMException/NOT_SUPPORTED_ERR (str "No XML " given)))))
    (getXmlStandalone [_] standalone)
    (setXmlStandalone [_ given] (set! standalone given))
    (getDocumentURI [_] address)
    (setDocumentURI [_ given] (set! address given))

    (createElement [this tag] (ElementNode. this (checked-name tag)))
    (createElementNS [this in tag] (in-namespace (.createElement this tag) in))
    (createAttribute [this attribute] (AttrNode. this (checked-name attribute) ""))
    (createAttributeNS [this in attribute] (in-namespace (.createAttribute this attribute) in))
    (createTextNode [this data] (TextNode. this data))
    (createCDATASection [this data] (CdataNode. this data))
    (createComment [this data] (CommentNode. this data))
    (createProcessingInstruction [this target data] (InstructionNode. this (checked-name target) data))
    (createDocumentFragment [this] (FragmentNode. this))
    (importNode [this node deep?] (.copy (movable node) this deep?))
    (adoptNode [this node]
      (let [moved (movable node)]
        (when-let [holder (.-parent moved)]
          (if (instance? Attr moved) (.removeAttributeNode ^Element holder node) (.removeChild holder moved)))
        (doseq [^Part each (if (instance? Attr moved) [moved] (cons moved (.descendants moved)))
                ^Part owned (cons each (.-attributes each))]
          (set! (.-owner owned) this))
        (.noteChange this)
        moved))
    (renameNode [this node in new-name]
      (when-not (or (instance? Element node) (instance? Attr node))
        (fail DOMException/NOT_SUPPORTED_ERR "Only an element or an attribute can be renamed"))
      (check-namespace in new-name)
      (let [holder (when (instance? Attr node) (.getOwnerElement ^Attr node))]
        (some-> holder (.removeAttributeNode node))
        (set! (.-label ^Part node) new-name)
        (in-namespace node in)
        (some-> holder (.setAttributeNodeNS node))
        (.noteChange this)
        node)))

  (defclass ^:final Implementation []
    DOMImplementation
    (hasFeature [_ feature version]
      (boolean (and (re-matches #"(?i)\+?(core|xml)" feature) (contains? #{nil "" "1.0" "2.0" "3.0"} version))))
    (createDocumentType [_ root public-id system-id] (DoctypeNode. nil (checked-name root) public-id system-id))
    (createDocument [_ in tag doctype]
      (let [made (DocumentNode.)]
        (when doctype (.appendChild made doctype))
        (when tag (.appendChild made (.createElementNS made in tag)))
        made))))
