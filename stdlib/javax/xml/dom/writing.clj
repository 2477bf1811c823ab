(ns javax.xml.dom.writing
  "Writes a DOM as text, in the layout of the JDK's Transformer."
  (:require [clojure.string :as string]
            [java.nio.charset.charset]
            [javax.xml.dom.part :as part]
            [javax.xml.namespace.scopes :as scopes])
  (:import (java.io Writer)
           (java.nio.charset Charset CharsetEncoder)
           (javax.xml.dom.part Part)))

(defn- escaped ^String [^String text in-attribute? ^CharsetEncoder encoder]
  (string/replace text (if in-attribute? #"[&<>\"]|[^ -~]" #"[&<>]|[^ -~\t\n]")
                  (fn [^String found]
                    (let [point (.codePointAt found 0)]
                      (cond (< 32 point 127) (case found "&" "&amp;", "<" "&lt;", ">" "&gt;", "\"" "&quot;")
                            (and (< (if in-attribute? 126 159) point 0x10000) (.canEncode encoder found)) found
                            :else (str "&#" point ";"))))))

(defn- cdata-text [text] (str "<![CDATA[" (string/replace text "]]>" "]]]]><![CDATA[>") "]]>"))

(defn- attributes-of
  "Gives the scope within an element, and the [name value] pairs to write, with the declarations that it needs."
  [^Part element scope]
  (let [declare (fn [[scope pairs :as state] prefix uri]
                  (if (= uri (or (scopes/uri-of scope prefix) ""))
                    state
                    [(conj scope [prefix uri]) (conj pairs [(if (empty? prefix) "xmlns" (str "xmlns:" prefix)) uri])]))
        add (fn [[scope :as state] ^Part attribute]
              (let [uri (.-uri attribute)
                    prefix (when uri
                             (or (.getPrefix attribute)
                                 (first (remove #(scopes/uri-of scope %) (map #(str "ns" %) (range))))))]
                (update (if uri (declare state prefix uri) state) 1
                        conj [(if uri (str prefix ":" (.-local attribute)) (.-label attribute)) (.-value attribute)])))
        {declarations true, others false} (group-by #(some? (part/declared-prefix (.-label ^Part %)))
                                                    (.-attributes element))
        declared (reduce #(declare %1 (part/declared-prefix (.-label ^Part %2)) (.-value ^Part %2))
                         [scope []] declarations)]
    (cond-> (reduce add declared others)
      (.-local element) (declare (or (.getPrefix element) "") (or (.-uri element) "")))))

(defn- pieces
  "The children, with each run of texts as one string."
  [^Part parent]
  (mapcat (fn [run]
            (if (== part/text (.-kind ^Part (first run)))
              (some-> (not-empty (string/join (map #(.-value ^Part %) run))) vector)
              (remove #(== part/doctype (.-kind ^Part %)) run)))
          (partition-by #(== part/text (.-kind ^Part %)) (.-children parent))))

(declare write-node)

(defn- new-line [{:keys [^Writer out step depth]}]
  (when step (.write out (str "\n" (.repeat " " (int (* step depth)))))))

(defn- write-element [{:keys [^Writer out encoder cdata-elements] :as style} ^Part element]
  (let [[scope pairs] (attributes-of element (:scope style))
        space (some #(when (= "xml:space" (first %)) (second %)) pairs)
        style (cond-> (assoc style :scope scope) space (assoc :step (when (not= space "preserve") (:full-step style))))
        inner (assoc style :depth (inc (:depth style))
                     :in-cdata? (cdata-elements [(.-uri element) (part/local-of (.-label element))]))
        content (pieces element)
        text? #(or (string? %) (.isText ^Part %))]
    (.write out (str "<" (.-label element)))
    (doseq [[label value] pairs] (.write out (str " " label "=\"" (escaped value true encoder) "\"")))
    (if (empty? content)
      (.write out "/>")
      (let [in-lines? (and (:step style) (not-every? text? content))]
        (.write out ">")
        (doseq [piece content]
          (when in-lines? (new-line inner))
          (write-node inner (if (and in-lines? (string? piece)) (string/replace piece #"^\n+" "") piece)))
        (when in-lines? (new-line style))
        (.write out (str "</" (.-label element) ">"))))))

(defn- write-node [{:keys [^Writer out encoder in-cdata?] :as style} node]
  (if (string? node)
    (.write out ^String (if in-cdata? (cdata-text node) (escaped node false encoder)))
    (let [^Part node node, value (.-value node)]
      (condp == (.-kind node)
        part/element (write-element style node)
        part/text (write-node style value)
        part/cdata (.write out ^String (cdata-text value))
        part/remark (.write out (str "<!--" (string/replace value #"-(?=-|$)" "- ") "-->"))
        part/instruction (.write out (str "<?" (.-label node) (when (seq value) " ") value "?>"))
        nil))))

(defn- write-doctype [^Writer out ^Part root {:strs [doctype-public doctype-system]}]
  (when doctype-system
    (.write out (str "<!DOCTYPE " (.-label root) (if doctype-public (str " PUBLIC \"" doctype-public "\"") " SYSTEM")
                     " \"" doctype-system "\">\n"))))

(defn write-xml
  "`properties` are those of OutputKeys. `step` is the indentation of each level, or nil for none."
  [^Writer out ^Part node {:strs [encoding version standalone doctype-public doctype-system] :as properties} step]
  (let [style {:out out, :encoder (.newEncoder (Charset/forName encoding)), :step step, :full-step step, :depth 0
               :scope scopes/outermost
               :cdata-elements (set (for [[_ uri local] (re-seq #"(?:\{(.*?)\})?(\S+)"
                                                                (properties "cdata-section-elements" ""))]
                                      [uri local]))}]
    (when-not (= "yes" (properties "omit-xml-declaration"))
      (.write out (str "<?xml version=\"" version "\" encoding=\"" encoding "\""
                       (when standalone (str " standalone=\"" standalone "\"")) "?>"))
      (when (or standalone doctype-public doctype-system) (new-line style)))
    (doseq [piece (if (or (== part/document (.-kind node)) (== part/fragment (.-kind node))) (pieces node) [node])
            :let [element? (and (not (string? piece)) (== part/element (.-kind ^Part piece)))]]
      (when element? (write-doctype out piece properties))
      (write-node style piece))
    (when-not (.isText node) (new-line style))))
