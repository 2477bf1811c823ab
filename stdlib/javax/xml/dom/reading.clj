(ns javax.xml.dom.reading
  "Builds a DOM from a document's events."
  (:require [javax.xml.dom.nodes]
            [javax.xml.dom.part :as part]
            [javax.xml.parsers.sax-reader :as sax]
            [javax.xml.parsing :as parsing :refer [attribute-field field qualified-name]])
  (:import (javax.xml.dom.nodes AttrNode CdataNode CommentNode DoctypeNode DocumentNode ElementNode InstructionNode
                                TextNode)
           (javax.xml.dom.part Part)
           (javax.xml.parsing Events)
           (org.xml.sax InputSource)))

(defn- element-of
  "`declared` has the [prefix namespace] pairs that the element binds."
  ^Part [^Part document event declared {:keys [features sorts?]}]
  (let [named (fn [^Part node at]
                (if (features sax/namespaces-feature) (.named node (field event at) (field event (inc at))) node))
        ^Part element (named (ElementNode. document (qualified-name event 0)) 0)
        attributes (concat (for [[prefix uri] declared]
                             (.named (AttrNode. document (if (empty? prefix) "xmlns" (str "xmlns:" prefix)) uri)
                                     part/xmlns-uri (or (not-empty prefix) "xmlns")))
                           (for [at (map attribute-field (range (parsing/attribute-count event)))]
                             (named (AttrNode. document (qualified-name event at) (field event (+ at 3))) at)))]
    (doseq [^Part attribute (if sorts? (sort-by #(.-label ^Part %) attributes) attributes)]
      (set! (.-parent attribute) element)
      (.add (.-attributes element) attribute))
    element))

(defn- build [^Events events ^InputSource source {:keys [features errors coalesces? drops-comments?] :as options}]
  (let [document (doto (DocumentNode.) (.setDocumentURI (.getSystemId source)))
        pending (StringBuilder.)
        end-text (fn [^Part parent]
                   (when-not (.isEmpty pending) (.attach parent (TextNode. document (str pending))))
                   (.setLength pending 0))
        add (fn [^Part parent node] (end-text parent) (.attach parent node))]
    (loop [^Part parent document, declared []]
      (let [event (.take events), kind (parsing/kind event)]
        (sax/check-event event source features errors)
        (cond (== kind parsing/element-start) (recur (add parent (element-of document event declared options)) [])
              (== kind parsing/element-end) (do (end-text parent) (recur (.-parent parent) []))
              (== kind parsing/namespace-start) (recur parent (conj declared [(field event 0) (field event 1)]))
              (== kind parsing/document-end) document
              :else
              (do (condp == kind
                    parsing/text (.append pending (field event 0))
                    parsing/cdata (if coalesces?
                                    (.append pending (field event 0))
                                    (add parent (CdataNode. document (field event 0))))
                    parsing/remark (when-not drops-comments? (add parent (CommentNode. document (field event 0))))
                    parsing/instruction (add parent (InstructionNode. document (field event 0) (field event 1)))
                    parsing/doctype (add parent (DoctypeNode. document (field event 0) (not-empty (field event 1))
                                                              (not-empty (field event 2))))
                    parsing/declaration (doto document
                                          (.setXmlVersion (field event 0))
                                          (.setXmlStandalone (= "yes" (field event 2)))
                                          (-> .-encoding (set! (not-empty (field event 1)))))
                    nil)
                  (recur parent declared)))))))

(defn read-document
  "The options are the :features and the handler of :errors as in SAX, and :coalesces?, :drops-comments? and :sorts?,
  which puts attributes in the order of their names."
  [source options]
  (sax/with-events source (:features options) #(build % source options)))

(defn read-with-namespaces [source sorts?]
  (read-document source {:features (assoc sax/default-features sax/namespaces-feature true), :sorts? sorts?}))
