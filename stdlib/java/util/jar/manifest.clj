(ns java.util.jar.manifest
  "Reading and writing the manifest of a jar."
  (:require [kiln.class :refer [defclass]])
  (:import (java.io ByteArrayOutputStream IOException InputStream OutputStream)
           (java.nio.charset StandardCharsets)
           (java.util LinkedHashMap Map)
           (java.util.jar Attributes Attributes$Name)))

(def ^:private ^:const longest-written "Of a line, in bytes." 72)
(def ^:private ^:const longest-read 512)

(defn- malformed [message line] (throw (IOException. (str message " (line " line ")"))))

;; A line may break inside a character, so lines hold bytes as Latin-1 until they have been joined.

(defn- logical-lines
  "Each line as [number text], joined with its continuations. As on the JVM, a last line without an end is ignored."
  [^InputStream in]
  (let [text (-> (String. (.readAllBytes in) StandardCharsets/ISO_8859_1)
                 (.replace "\r\n" "\n")
                 (.replace \return \newline))]
    (reduce (fn [lines [number ^String line]]
              (cond (>= (.length line) longest-read) (malformed "line too long" number)
                    (not (.startsWith line " ")) (conj lines [number (StringBuilder. line)])
                    (empty? (second (peek lines))) (malformed "misplaced continuation line" number)
                    :else (do (.append ^StringBuilder (second (peek lines)) (subs line 1)) lines)))
            []
            (map vector (iterate inc 1) (butlast (.split ^String text "\n" -1))))))

(defn- header [[number line]]
  (let [text (String. (.getBytes (str line) StandardCharsets/ISO_8859_1) StandardCharsets/UTF_8)
        colon (.indexOf text ":")]
    (when-not (.startsWith text ": " colon) (malformed "invalid header field" number))
    (try [(Attributes$Name. (subs text 0 colon)) (subs text (+ colon 2))]
         (catch IllegalArgumentException _
           (malformed (str "invalid header field name: " (subs text 0 colon)) number)))))

(defn- put-headers [^Attributes attributes lines]
  (doseq [[name value] (map header lines)] (.put attributes name value)))

(defn- write-header [^ByteArrayOutputStream out name value]
  (let [line (.getBytes (str name ": " (or value "null")) StandardCharsets/UTF_8)]
    (loop [from 0, room longest-written]
      (let [to (min (alength line) (+ from room))]
        (.write out line from (- to from))
        (.writeBytes out (.getBytes (if (< to (alength line)) "\r\n " "\r\n")))
        (when (< to (alength line)) (recur to (dec longest-written)))))))

(defn- write-section [^ByteArrayOutputStream out headers]
  (doseq [[name value] headers] (write-header out name value))
  (.writeBytes out (.getBytes "\r\n")))

(defclass java.util.jar.Manifest [^Attributes main ^Map sections]
  Cloneable
  (new [_]
    (set! main (Attributes.))
    (set! sections (LinkedHashMap.)))
  (new [this ^InputStream in] (this/new) (.read this in))
  (new [_ ^Manifest other]
    (this/new)
    (.putAll main (.getMainAttributes other))
    (.putAll sections (.getEntries other)))

  (^Attributes getMainAttributes [_] main)
  (^Map getEntries [_] sections)
  (^Attributes getAttributes [_ ^String name] (.get sections name))
  (^void clear [_]
    (.clear main)
    (.clear sections))

  (^void read [_ ^InputStream in]
    (let [blank? (comp empty? second)
          [main-lines others] (split-with (complement blank?) (logical-lines in))]
      (put-headers main main-lines)
      (doseq [[[number line :as heading] & lines] (partition-by blank? others) :when (seq line)]
        (when-not (.regionMatches (str line) true 0 "Name: " 0 6) (malformed "invalid manifest format" number))
        (put-headers (.computeIfAbsent sections (second (header heading)) (fn [_] (Attributes.))) lines))))
  ;; The version comes first. As on the JVM, the main section is left empty without one.
  (^void write [_ ^OutputStream out]
    (let [text (ByteArrayOutputStream.)
          version (first (filter #(.get main %) [Attributes$Name/MANIFEST_VERSION Attributes$Name/SIGNATURE_VERSION]))]
      (write-section text (when version (cons [version (.get main version)] (remove #(= version (key %)) main))))
      (doseq [[name attributes] sections] (write-section text (cons ["Name" name] attributes)))
      (.writeTo text out)
      (.flush out)))

  (clone [this] (Manifest. this))
  (equals [_ other]
    (and (instance? Manifest other)
         (.equals main (.getMainAttributes ^Manifest other))
         (.equals sections (.getEntries ^Manifest other))))
  (hashCode [_] (unchecked-add-int (.hashCode main) (.hashCode sections))))
