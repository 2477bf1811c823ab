(ns build-files.resolver.xml
  "Reads Maven's XML files, with the tolerance of Maven's own parser."
  (:require [build-files.resolver.session :refer [fail]]
            [clojure.string :as str]
            [clojure.xml :as xml])
  (:import (java.io StringReader)
           (org.xml.sax InputSource SAXParseException)))

(defn- decode [^bytes content]
  (let [start (String. content 0 (int (min 200 (alength content))) "ISO-8859-1")]
    (String. content (cond (re-find #"^(\xFE\xFF|\xFF\xFE)" start) "UTF-16"
                           (re-find #"(?i)encoding\s*=\s*.(iso-8859|windows-|cp1)" start) "ISO-8859-1"
                           :else "UTF-8"))))

(defn- well-formed
  "Published POMs have text before their declaration or after their end, and HTML's entities in people's names."
  [text]
  (let [end (str/last-index-of text "</project>")]
    (-> (cond-> text end (subs 0 (+ end (count "</project>"))))
        (str/replace-first #"^\uFEFF?(\s*<\?xml[^>]*>)?" "")
        (str/replace #"(?s)(<!\[CDATA\[.*?]]>)|&(?!(?:amp|lt|gt|quot|apos);)\w+;" #(or (second %) "?")))))

(defn parse
  "The root element of a document. `label` names it in an error."
  [label content]
  (try
    (xml/parse (InputSource. (StringReader. (well-formed (decode content)))))
    (catch SAXParseException e
      (fail label " is not valid XML: line " (.getLineNumber e) ": " (ex-message e)))))

(defn children [element]
  (filter map? (:content element)))

(defn all
  "The elements at a path of tags below an element."
  [element & tags]
  (reduce (fn [elements tag] (filter #(= tag (:tag %)) (mapcat children elements))) [element] tags))

(defn content [element]
  (str/trim (str/join (filter string? (:content element)))))

(defn text
  "The text of the first element at a path, unless it is empty."
  [element & tags]
  (not-empty (content (first (apply all element tags)))))
