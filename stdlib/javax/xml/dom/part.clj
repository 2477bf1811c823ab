(ns javax.xml.dom.part
  "What all the nodes of Kiln's DOM share: a name, a value and a place in a tree."
  (:require [clojure.string :as string]
            [kiln.class :refer [defclass]])
  (:import (java.util ArrayList List)
           (org.w3c.dom DOMException Document Node NodeList)))

;; The kinds of node, as Node numbers them.
(def ^:const element 1)
(def ^:const attribute 2)
(def ^:const text 3)
(def ^:const cdata 4)
(def ^:const instruction 7)
(def ^:const remark 8)
(def ^:const document 9)
(def ^:const doctype 10)
(def ^:const fragment 11)

(def ^:const xml-uri "http://www.w3.org/XML/1998/namespace")
(def ^:const xmlns-uri "http://www.w3.org/2000/xmlns/")

(defn fail [code ^String reason] (throw (DOMException. (short code) reason)))

(defn prefix-of [^String label]
  (let [colon (.indexOf label ":")] (when (pos? colon) (subs label 0 colon))))

(defn local-of ^String [^String label] (subs label (inc (.indexOf label ":"))))

(defn declared-prefix
  "The prefix that an attribute of this name binds, which is empty for the default namespace. Nil if it binds none."
  [^String label]
  (cond (= label "xmlns") "", (.startsWith label "xmlns:") (subs label 6)))

(defn checked-name ^String [label]
  (if (and label (re-matches #"[\p{L}_:][\p{L}\p{M}\p{Nd}_:.\u00B7-]*" label))
    label
    (fail DOMException/INVALID_CHARACTER_ERR (str "Not a name of XML: " (pr-str label)))))

(defn check-namespace [uri label]
  (let [prefix (prefix-of (checked-name label))]
    (when (or (not (re-matches #"[^:]+(:[^:]+)?" label)) (and prefix (empty? uri))
              (and (= prefix "xml") (not= uri xml-uri)) (not= (some? (declared-prefix label)) (= uri xmlns-uri)))
      (fail DOMException/NAMESPACE_ERR (str "The name " label " cannot be in the namespace " (pr-str uri))))))

(defn node-list
  "`current` is a function that gives the nodes, so that the list follows changes."
  ^NodeList [current]
  (reify NodeList
    (getLength [_] (count (current)))
    (item [_ index] (let [^List nodes (current)] (when (< -1 index (.size nodes)) (.get nodes index))))))

(defn- may-hold? [^long parent-kind ^long kind]
  (cond (== parent-kind document) (contains? #{element instruction remark doctype} kind)
        (or (== parent-kind element) (== parent-kind fragment))
        (contains? #{element text cdata instruction remark} kind)

        :else false))

;; `local` is nil for a node that was made without namespaces. An attribute's `parent` is its element, and a document
;; is its own `owner`. A document counts the `changes` to its trees; a root notes at which count its nodes were
;; `numbered`.
(defclass ^:abstract Part
  [^:public ^long kind ^:public ^:unsynchronized-mutable ^Part owner ^:public ^:unsynchronized-mutable ^String label
   ^:public ^:unsynchronized-mutable ^String uri ^:public ^:unsynchronized-mutable ^String local
   ^:public ^:unsynchronized-mutable ^String value ^:public ^:unsynchronized-mutable ^Part parent
   ^:public ^:unsynchronized-mutable ^long position ^:public ^:unsynchronized-mutable ^List children
   ^:public ^:unsynchronized-mutable ^List attributes ^:public ^:unsynchronized-mutable ^long changes
   ^:unsynchronized-mutable ^long numbered ^:unsynchronized-mutable ^long order]
  Node
  (new [_ ^long kind ^Part owner ^String label ^String value]
    (set! children (if (or (== kind element) (== kind document) (== kind fragment)) (ArrayList.) []))
    (set! attributes (if (== kind element) (ArrayList.) []))
    (set! numbered -1))
  ;; A node of the same class, name and value, which has no children or attributes.
  (^:abstract ^Part blank [_ ^Part new-owner])

  (^:final ^Part named [this ^String new-uri ^String new-local]
    (set! uri (not-empty new-uri))
    (set! local new-local)
    this)
  (^:final ^boolean isText [_] (or (== kind text) (== kind cdata)))
  (^:final ^void noteChange [_] (when owner (set! (.-changes owner) (inc (.-changes owner)))))
  (^:final ^List lineage [this] (vec (take-while some? (iterate #(.-parent ^Part %) this))))
  (^:final ^List descendants [this]
    (let [found (ArrayList.)]
      (loop [^Part node (.getFirstChild this)]
        (when node
          (.add found node)
          (recur (or (.getFirstChild node)
                     (loop [^Part done node]
                       (when-not (identical? done this) (or (.getNextSibling done) (recur (.-parent done)))))))))
      found))
  ;; A number that grows in the order of the document.
  (^:final ^long rank [this]
    (let [^Part root (loop [^Part node this] (if-let [above (.-parent node)] (recur above) node))]
      (when-not (== (.-numbered root) (.-changes owner))
        (reduce (fn [^long n ^Part node] (set! (.-order node) n) (inc n))
                0 (mapcat #(cons % (.-attributes ^Part %)) (cons root (.descendants root))))
        (set! (.-numbered root) (.-changes owner)))
      order))
  (^:final ^Part copy [this ^Part new-owner ^boolean deep?]
    (let [made (.named (.blank this new-owner) uri local), new-owner (.-owner made)]
      (doseq [^Part each attributes :let [copied (.copy each new-owner false)]]
        (set! (.-parent copied) made)
        (.add (.-attributes made) copied))
      (when deep? (run! #(.attach made (.copy ^Part % new-owner true)) children))
      made))
  ;; Adds a last child, unchecked.
  (^:final ^Part attach [this ^Part child]
    (set! (.-parent child) this)
    (set! (.-position child) (long (.size children)))
    (.add children child)
    child)
  (^:private ^void renumber [this ^long from]
    (loop [i from]
      (when (< i (.size children))
        (set! (.-position ^Part (.get children (int i))) i)
        (recur (inc i))))
    (.noteChange this))
  (^:private ^Part childAt [_ ^long index] (when (< -1 index (.size children)) (.get children (int index))))
  (^:private ^Part ownChild [this ^Node child]
    (if (and child (identical? this (.getParentNode child)))
      child
      (fail DOMException/NOT_FOUND_ERR (str "The node is not a child of " label))))
  (^:private ^void checkChild [this ^Part child replaced]
    (when (and (.-owner child) (not (identical? owner (.-owner child))))
      (fail DOMException/WRONG_DOCUMENT_ERR "The node belongs to another document: import it first"))
    (when (or (not (may-hold? kind (.-kind child)))
              (loop [^Part node this] (and node (or (identical? node child) (recur (.-parent node)))))
              (and (== kind document) (contains? #{element doctype} (.-kind child))
                   (some #(and (== (.-kind ^Part %) (.-kind child)) (not= % child) (not= % replaced)) children)))
      (fail DOMException/HIERARCHY_REQUEST_ERR (str label " cannot hold " (.-label child)))))
  (^:private ^void insert [this ^Part given ^Part before replaced]
    (let [added (if (== fragment (.-kind given)) (vec (.-children given)) [given])]
      (run! #(.checkChild this % replaced) added)
      (doseq [^Part child added :when (not (identical? child before))]
        (some-> (.-parent child) (.removeChild child))
        (let [index (if before (.-position before) (long (.size children)))]
          (.add children (int index) child)
          (set! (.-parent child) this)
          (set! (.-owner child) owner)
          (.renumber this index)))))
  ;; The [prefix namespace] pairs that hold here, the innermost first.
  (^:private bindings [this]
    (for [^Part node (.lineage (or (when (== kind document) ^Part (.getDocumentElement ^Document this)) this))
          :when (== element (.-kind node))
          pair (cons (when (.-uri node) [(or (.getPrefix node) "") (.-uri node)])
                     (for [^Part each (.-attributes node)] [(declared-prefix (.-label each)) (.-value each)]))
          :when (first pair)]
      pair))

  (getNodeType [_] kind)
  (getNodeName [_] label)
  (getNodeValue [_] value)
  (setNodeValue [_ given] (when value (set! value (or given ""))))
  (getNamespaceURI [_] uri)
  (getLocalName [_] local)
  (getPrefix [_] (when local (prefix-of label)))
  (setPrefix [this prefix]
    (let [renamed (if (empty? prefix) (or local label) (str prefix ":" (or local label)))]
      (check-namespace uri renamed)
      (set! label renamed)
      (.noteChange this)))
  (getOwnerDocument [_] (when-not (== kind document) owner))
  (getAttributes [_] nil)
  (hasAttributes [_] (not (.isEmpty attributes)))

  (getParentNode [_] (when-not (== kind attribute) parent))
  (hasChildNodes [this] (some? (.getFirstChild this)))
  (getChildNodes [_] (node-list (fn [] children)))
  (getFirstChild [this] (.childAt this 0))
  (getLastChild [this] (.childAt this (dec (.size children))))
  (getNextSibling [this] (when (.getParentNode this) (.childAt parent (inc position))))
  (getPreviousSibling [this] (when (.getParentNode this) (.childAt parent (dec position))))
  (appendChild [this child] (.insertBefore this child nil))
  (insertBefore [this child before] (.insert this child (when before (.ownChild this before)) nil) child)
  (replaceChild [this child old]
    (.insert this child (.ownChild this old) old)
    (if (identical? child old) old (.removeChild this old)))
  (removeChild [this child]
    (let [removed (.ownChild this child)]
      (.remove children (int (.-position removed)))
      (set! (.-parent removed) nil)
      (.renumber this (.-position removed))
      removed))

  (getTextContent [this]
    (or value
        (when-not (or (== kind document) (== kind doctype))
          (string/join (keep #(when (.isText ^Part %) (.-value ^Part %)) (.descendants this))))))
  (setTextContent [this given]
    (cond value (.setNodeValue this given)
          (may-hold? kind text) (do (while (.hasChildNodes this) (.removeChild this (.getLastChild this)))
                                    (when (seq given) (.appendChild this (.createTextNode ^Document owner given))))))
  (normalize [this]
    (doseq [^Part child (vec children) :let [^Part before (.getPreviousSibling child)]]
      (cond (not (== text (.-kind child))) (.normalize child)
            (.isEmpty (.-value child)) (.removeChild this child)
            (and before (== text (.-kind before))) (do (.setNodeValue before (str (.-value before) (.-value child)))
                                                       (.removeChild this child)))))
  (cloneNode [this deep?] (.copy this owner deep?))

  (lookupNamespaceURI [this prefix]
    (not-empty (some (fn [[bound found]] (when (= bound (or prefix "")) found)) (.bindings this))))
  (lookupPrefix [this wanted]
    (some (fn [[prefix found]] (when (and (seq prefix) (= wanted found (.lookupNamespaceURI this prefix))) prefix))
          (.bindings this)))
  (isDefaultNamespace [this wanted] (= wanted (.lookupNamespaceURI this nil)))
  (isSupported [_ feature version] (.hasFeature (.getImplementation ^Document owner) feature version))
  (isSameNode [this other] (identical? this other))
  (isEqualNode [this other]
    (letfn [(facts [^Part node]
              [(.-kind node) (.-label node) (.-uri node) (.-local node) (.-value node)
               (set (map facts (.-attributes node))) (map facts (.-children node))])]
      (and (instance? Part other) (= (facts this) (facts other)))))
  (compareDocumentPosition [this other]
    (let [mine (.lineage this), theirs (.lineage ^Part other)]
      (cond (identical? this other) 0
            (not (identical? (peek mine) (peek theirs)))
            (bit-or Node/DOCUMENT_POSITION_DISCONNECTED Node/DOCUMENT_POSITION_IMPLEMENTATION_SPECIFIC
                    (if (< (hash (peek mine)) (hash (peek theirs)))
                      Node/DOCUMENT_POSITION_FOLLOWING
                      Node/DOCUMENT_POSITION_PRECEDING))

            (.contains mine other) (bit-or Node/DOCUMENT_POSITION_CONTAINS Node/DOCUMENT_POSITION_PRECEDING)
            (.contains theirs this) (bit-or Node/DOCUMENT_POSITION_CONTAINED_BY Node/DOCUMENT_POSITION_FOLLOWING)
            (< (.rank this) (.rank ^Part other)) Node/DOCUMENT_POSITION_FOLLOWING
            :else Node/DOCUMENT_POSITION_PRECEDING)))
  (toString [_] (str "[" label ": " (or value "null") "]")))
