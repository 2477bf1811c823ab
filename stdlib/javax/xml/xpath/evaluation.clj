(ns javax.xml.xpath.evaluation
  "Turns a parsed XPath into a function of a context: a map of a :node, its :position and the :size of its list."
  (:require [javax.xml.dom.part :as part]
            [javax.xml.xpath.syntax :refer [fail]]
            [javax.xml.xpath.values :as values :refer [as-boolean as-nodes as-number in-order]])
  (:import (javax.xml.dom.part Part)
           (javax.xml.namespace NamespaceContext QName)
           (javax.xml.xpath XPathFunctionResolver XPathVariableResolver)
           (org.w3c.dom Attr Node NodeList)))

(defn- chain [step node] (take-while some? (rest (iterate step node))))
(defn- below [^Part node] (when-not (instance? Attr node) (.descendants node)))
(defn- subtree [node] (cons node (below node)))

(defn- axis-named
  "A function that gives the nodes on the axis, the nearest first."
  [axis]
  (case axis
    "self" list
    "child" #(.-children ^Part %)
    "parent" #(some-> (.-parent ^Part %) list)
    "attribute" (fn [^Part node] (remove #(part/declared-prefix (.-label ^Part %)) (.-attributes node)))
    "descendant" below
    "descendant-or-self" subtree
    "ancestor" #(rest (.lineage ^Part %))
    "ancestor-or-self" #(.lineage ^Part %)
    "following-sibling" #(chain Node/.getNextSibling %)
    "preceding-sibling" #(chain Node/.getPreviousSibling %)
    "following" (fn [^Part node]
                  (concat (when (instance? Attr node) (below (.-parent node)))
                          (mapcat subtree (mapcat #(chain Node/.getNextSibling %) (.lineage node)))))
    "preceding" (fn [^Part node]
                  (mapcat (comp reverse subtree) (mapcat #(chain Node/.getPreviousSibling %) (.lineage node))))
    (fail "Kiln's XPath has no axis " axis)))

(defn- visible?
  "XPath has no document type, and takes a run of texts for one node."
  [^Part node]
  (not (or (== part/doctype (.-kind node)) (and (.isText node) (some-> ^Part (.getPreviousSibling node) .isText)))))

(defn- expanded-name ^QName [{:keys [^NamespaceContext namespaces]} label]
  (let [prefix (part/prefix-of label)]
    (QName. ^String (cond (nil? prefix) ""
                          (= prefix "xml") part/xml-uri
                          (nil? namespaces) prefix
                          :else (or (.getNamespaceURI namespaces prefix)
                                    (fail "Prefix must resolve to a namespace: " prefix)))
            (part/local-of label))))

(defn- node-test [settings axis [test-kind label target]]
  (let [kind? (fn [kind] #(== kind (.-kind ^Part %)))
        principal? (kind? (if (= axis "attribute") part/attribute part/element))]
    (cond (= test-kind :kind)
          (case label
            "node" visible?
            "text" #(and (.isText ^Part %) (visible? %))
            "comment" (kind? part/remark)
            (every-pred (kind? part/instruction) #(or (nil? target) (= target (.-label ^Part %)))))

          (= label "*") principal?
          :else (let [wanted (expanded-name settings label)
                      uri (not-empty (.getNamespaceURI wanted)), local (.getLocalPart wanted)]
                  (fn [^Part node]
                    (and (principal? node) (= uri (.-uri node))
                         (or (= local "*") (= local (or (.-local node) (part/local-of (.-label node)))))))))))

(defn- filtered [nodes predicates]
  (reduce (fn [nodes predicate]
            (into [] (keep-indexed (fn [index node]
                                     (let [result (predicate {:node node, :position (inc index), :size (count nodes)})]
                                       (when (if (number? result) (== result (inc index)) (as-boolean result)) node))))
                  nodes))
          nodes predicates))

(defn- operation [operator left right]
  (let [arithmetic (fn [f] #(f (as-number (left %)) (as-number (right %))))]
    (case operator
      "or" #(or (as-boolean (left %)) (as-boolean (right %)))
      "and" #(and (as-boolean (left %)) (as-boolean (right %)))
      "|" #(in-order (concat (as-nodes (left %)) (as-nodes (right %))))
      "+" (arithmetic +)
      "-" (arithmetic -)
      "*" (arithmetic *)
      "div" (arithmetic (fn [^double a ^double b] (/ a b)))
      "mod" (arithmetic #(if (and (not (zero? %2)) (Double/isFinite %1) (Double/isFinite %2))
                           (rem %1 %2)
                           (if (and (Double/isFinite %1) (infinite? %2)) %1 ##NaN)))
      #(values/holds? operator (left %) (right %)))))

(defn- from-java [value]
  (cond (instance? Node value) [value]
        (instance? NodeList value) (in-order (map #(.item ^NodeList value %) (range (.getLength ^NodeList value))))
        (number? value) (double value)
        (boolean? value) value
        :else (str value)))

(defn to-java [value] (if (vector? value) (part/node-list (constantly value)) value))

(defn- call [{:keys [^XPathFunctionResolver functions secure?] :as settings} label arguments]
  (if (part/prefix-of label)
    (let [function (or (when-not secure?
                         (some-> functions (.resolveFunction (expanded-name settings label) (count arguments))))
                       (fail "The extension function " label " is not available"))]
      (fn [context]
        (from-java (.evaluate ^javax.xml.xpath.XPathFunction function (mapv #(to-java (% context)) arguments)))))
    (let [[least most function] (values/function label)]
      (when-not (<= least (count arguments) most) (fail label " does not take " (count arguments) " arguments"))
      (fn [context] (apply function context (map #(% context) arguments))))))

(defn- context-node ^Part [context] (or (:node context) (fail "The expression needs a node as its context")))

(defn evaluator
  "The settings are the :namespaces, the resolvers of :variables and :functions, and :secure?, which forbids
  the latter."
  [settings [kind & [a b c d :as parts]]]
  (let [inner #(evaluator settings %)]
    (case kind
      :constant (constantly a)
      :context #(vector (context-node %))
      :root #(vector (peek (.lineage (context-node %))))
      :variable (let [variable (expanded-name settings a), ^XPathVariableResolver resolver (:variables settings)]
                  (fn [_] (let [value (some-> resolver (.resolveVariable variable))]
                            (if (nil? value) (fail "The variable " a " has no value") (from-java value)))))
      :negate (comp - as-number (inner a))
      :operator (operation a (inner b) (inner c))
      :call (call settings a (mapv inner (rest parts)))
      :filter (let [start (inner a), predicates (mapv inner b)] #(filtered (as-nodes (start %)) predicates))
      :step (let [start (inner a), along (axis-named b), wanted? (node-test settings b c), predicates (mapv inner d)
                  backwards? (re-find #"^(ancestor|preceding)" b)]
              (fn [context]
                (let [origins (as-nodes (start context))
                      found (into [] (mapcat #(filtered (filterv wanted? (along %)) predicates)) origins)]
                  (if (or backwards? (next origins)) (in-order found) found)))))))
