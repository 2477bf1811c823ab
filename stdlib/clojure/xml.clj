(ns clojure.xml
  "Reads XML as maps of :tag, :attrs and :content, and writes such maps."
  (:import (java.io File InputStream)
           (javax.xml.parsers SAXParser SAXParserFactory)
           (org.xml.sax Attributes InputSource)
           (org.xml.sax.helpers DefaultHandler)))

;; What `content-handler` works on: the element being read, those around it, and its text since the last tag.
(def ^:dynamic *current*)
(def ^:dynamic *stack*)
(def ^:dynamic *state*)
(def ^:dynamic *sb*)

(defstruct element :tag :attrs :content)

(def tag (accessor element :tag))
(def attrs (accessor element :attrs))
(def content (accessor element :content))

(defn- with-child [parent child]
  (assoc parent :content (conj (or (:content parent) []) child)))

(defn- keep-text
  "Adds the text since the last tag to the current element, unless it is blank."
  []
  (when (= *state* :chars)
    (let [text (str *sb*)]
      (when-not (.isBlank text) (set! *current* (with-child *current* text))))))

(defn- attribute-map
  "The JVM's keys are in this order."
  [^Attributes attributes]
  (reduce (fn [found ^long i] (assoc found (keyword (.getQName attributes i)) (.getValue attributes (int i))))
          nil
          (range (dec (.getLength attributes)) -1 -1)))

(def content-handler
  (proxy [DefaultHandler] []
    (startElement [_ _ qualified-name attributes]
      (keep-text)
      (set! *stack* (conj *stack* *current*))
      (set! *current* (struct element (keyword qualified-name) (attribute-map attributes)))
      (set! *state* :element))
    (endElement [_ _ _]
      (keep-text)
      (set! *current* (with-child (peek *stack*) *current*))
      (set! *stack* (pop *stack*))
      (set! *state* :between))
    (characters [^chars units start length]
      (when-not (= *state* :chars) (set! *sb* (StringBuilder.)))
      (.append ^StringBuilder *sb* units (int start) (int length))
      (set! *state* :chars))))

(defn sax-parser
  "A new SAXParser."
  ^SAXParser []
  (.newSAXParser (SAXParserFactory/newInstance)))

(defn disable-external-entities
  "Makes the parser skip references to external entities, and returns it."
  ^SAXParser [^SAXParser parser]
  (.setFeature (.getXMLReader parser) "http://xml.org/sax/features/external-general-entities" false)
  parser)

(defn- parse-with [^SAXParser parser source ^DefaultHandler handler]
  (condp instance? source
    InputStream (.parse parser ^InputStream source handler)
    File (.parse parser ^File source handler)
    String (.parse parser ^String source handler)
    InputSource (.parse parser ^InputSource source handler)
    (throw (IllegalArgumentException. (str "Cannot parse XML from " (pr-str (class source)))))))

(defn startparse-sax
  "A startparse for `parse`. A reference to an external entity is an error."
  [s ch]
  (parse-with (sax-parser) s ch))

(defn startparse-sax-safe
  "The default startparse for `parse`. It skips references to external entities."
  [s ch]
  (parse-with (disable-external-entities (sax-parser)) s ch))

(defn parse
  "Reads a File, an InputStream or the URI in a string as a tree of `element`s. startparse is a function of
  the source and a ContentHandler that runs a parser."
  ([s] (parse s startparse-sax-safe))
  ([s startparse]
   (binding [*current* (struct element), *stack* (), *state* :between, *sb* nil]
     (startparse s content-handler)
     (first (:content *current*)))))

(defn emit-element
  "Prints an element or a string, a tag to a line. As on the JVM, nothing is escaped."
  [e]
  (if (string? e)
    (println e)
    (let [tag-name (name (:tag e))
          start (apply str "<" tag-name (for [[k v] (:attrs e)] (str " " (name k) "='" v "'")))]
      (if-let [children (:content e)]
        (do (println (str start ">"))
            (run! emit-element children)
            (println (str "</" tag-name ">")))
        (println (str start "/>"))))))

(defn emit
  "Prints an XML declaration, and then the element."
  [x]
  (println "<?xml version='1.0' encoding='UTF-8'?>")
  (emit-element x))
