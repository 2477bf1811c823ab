(ns java.util.properties-xml
  "The XML form of Properties."
  (:require [javax.xml.parsing :as xml])
  (:import (java.io InputStream)
           (java.nio.charset Charset)
           (java.util InvalidPropertiesFormatException Map)))

;; It only names the format, and is never fetched.
(def ^:private ^:const dtd "http://java.sun.com/dtd/properties.dtd")

(defn- encodes? [^Charset charset ^String text] (= text (String. (.getBytes text charset) charset)))

(defn- append-escaped! [^StringBuilder out ^String text charset attribute?]
  (loop [i 0]
    (when (< i (.length text))
      (let [c (.charAt text i), code (.codePointAt text i)]
        (case c
          \& (.append out "&amp;"), \< (.append out "&lt;"), \> (.append out "&gt;")
          \" (.append out (if attribute? "&quot;" "\""))
          (if (encodes? charset (str c)) (.append out c) (.append out (str "&#x" (Long/toHexString code) ";"))))
        (recur (+ i (Character/charCount code)))))))

(defn document ^bytes [entries ^String comment ^Charset charset]
  (let [out (StringBuilder.)]
    (.append out (str "<?xml version=\"1.0\" encoding=\"" (.name charset) "\"?>\n"
                      "<!DOCTYPE properties SYSTEM \"" dtd "\">\n<properties>\n"))
    (when (seq comment)
      (doto out (.append "<comment>") (append-escaped! comment charset false) (.append "</comment>\n")))
    (doseq [[k v] entries]
      (doto out
        (.append "<entry key=\"") (append-escaped! (cast String k) charset true) (.append "\">")
        (append-escaped! (cast String v) charset false) (.append "</entry>\n")))
    (.getBytes (.toString (.append out "</properties>\n")) charset)))

(defn- refuse [^String message] (throw (InvalidPropertiesFormatException. message)))

(defn- key-of [event]
  (or (some #(when (= "key" (xml/qualified-name event %)) (xml/field event (+ % 3)))
            (map xml/attribute-field (range (xml/attribute-count event))))
      (refuse "An entry has no key")))

(defn- enter
  "The open elements after the start of another, innermost first. An entry stands there as [key value]."
  [open event]
  (let [element (xml/qualified-name event 0)]
    (conj open (case [(peek open) element]
                 [:document "properties"] :properties
                 [:properties "comment"] :comment
                 [:properties "entry"] [(key-of event) (StringBuilder.)]
                 (refuse (if open
                           (str "The element " element " is out of place")
                           (str "The document must begin with the DOCTYPE " dtd)))))))

(defn read-into! [^Map properties ^InputStream in]
  (let [events (xml/from-stream in nil false)]
    (loop [open nil]
      (let [event (.take events), inner (peek open)]
        (condp == (xml/kind event)
          xml/document-end nil
          xml/error (refuse (xml/field event 0))
          xml/doctype (if (and (= dtd (xml/field event 2)) (empty? (xml/field event 3)))
                        (recur (list :document))
                        (refuse (str "The DOCTYPE must be " dtd ", with no declarations of its own")))
          xml/skipped-entity (refuse (xml/refusal-of-entity event))
          xml/element-start (recur (enter open event))
          xml/element-end (do (when (vector? inner) (.put properties (inner 0) (str (inner 1))))
                              (recur (pop open)))
          (do (when (and (vector? inner) (#{xml/text xml/cdata} (xml/kind event)))
                (.append ^StringBuilder (inner 1) (xml/field event 0)))
              (recur open)))))))
