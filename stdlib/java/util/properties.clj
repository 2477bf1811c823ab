(ns java.util.properties
  (:require [java.io.print-writer :refer [charset-named]]
            [java.util.hashtable :refer [keep-entries-in!]]
            [java.util.properties-xml :as xml]
            [kiln.class :refer [defclass extend-class]])
  (:import (java.io InputStream InputStreamReader OutputStream PrintStream PrintWriter Reader Writer)
           (java.nio.charset Charset StandardCharsets)
           (java.util Collections Date Enumeration HashMap Hashtable Map Objects Set)
           (java.util.concurrent ConcurrentHashMap)
           (kiln.lang Clones)))

;;; Reading

(defmacro ^:private blank? [c] `(case ~c (\space \tab \formfeed) true false))
(defmacro ^:private line-break? [c] `(let [code# (int ~c)] (and (<= code# 13) (or (== code# 10) (== code# 13)))))

(defn- skip-blanks ^long [^String text ^long from]
  (if (and (< from (.length text)) (blank? (.charAt text from))) (recur text (inc from)) from))

(defn- end-of-line ^long [^String text ^long from]
  (if (and (< from (.length text)) (not (line-break? (.charAt text from)))) (recur text (inc from)) from))

(defn- continued? [^String text ^long start ^long end]
  (loop [i end]
    (if (and (> i start) (= \\ (.charAt text (dec i)))) (recur (dec i)) (odd? (- end i)))))

(defn- each-logical-line
  "Calls `take-line` with each line that is no comment, joined with those that continue it."
  [^String text take-line]
  (loop [from 0, begun ""]
    (let [start (skip-blanks text from)
          end (end-of-line text start)
          after (+ end (if (.startsWith text "\r\n" end) 2 1))
          comment? (and (.isEmpty ^String begun) (< start end) (case (.charAt text start) (\# \!) true false))
          continues? (and (not comment?) (continued? text start end))
          piece (if comment? "" (.substring text start (if continues? (dec end) end)))
          ^String line (if (.isEmpty ^String begun) piece (str begun piece))]
      (if (and continues? (< after (.length text)))
        (recur after line)
        (do (when (or continues? (not (.isEmpty line))) (take-line line))
            (when (< after (.length text)) (recur after "")))))))

(defn- escaped-unit [^String text ^long from]
  (let [digits (subs text from (min (+ from 4) (.length text)))]
    (when-not (and (== 4 (count digits)) (every? #(>= (.indexOf "0123456789abcdefABCDEF" (int %)) 0) digits))
      (throw (IllegalArgumentException. "Malformed \\uxxxx encoding.")))
    (char (Integer/parseInt digits 16))))

(defn- unescape [^String text]
  (if (neg? (.indexOf text (int \\)))
    text
    (let [plain (StringBuilder.)]
      (loop [i 0]
        (cond (>= i (.length text)) (.toString plain)
              (not= \\ (.charAt text i)) (do (.append plain (.charAt text i)) (recur (inc i)))
              :else (let [c (.charAt text (inc i))]
                      (.append plain (char (case c
                                             \t \tab, \n \newline, \r \return, \f \formfeed
                                             \u (escaped-unit text (+ i 2))
                                             c)))
                      (recur (+ i (if (= \u c) 6 2)))))))))

(defn- put-line! [^Map properties ^String line]
  (let [n (.length line)
        key-end (long (loop [i 0]
                        (if (< i n)
                          (case (.charAt line i) \\ (recur (+ i 2)), (\= \: \space \tab \formfeed) i, (recur (inc i)))
                          n)))
        gap-end (skip-blanks line key-end)
        separated? (and (< gap-end n) (case (.charAt line gap-end) (\= \:) true false))]
    (.put properties
          (unescape (subs line 0 key-end))
          (unescape (subs line (if separated? (skip-blanks line (inc gap-end)) gap-end))))))

;;; Writing

(defn- append-code! [^StringBuilder out ^long code]
  (.append (.append out "\\u") (.toUpperCase (subs (Long/toHexString (+ 0x10000 code)) 1) java.util.Locale/ROOT)))

(defn- append-escaped! [^StringBuilder out ^String text key? ascii?]
  (dotimes [i (.length text)]
    (let [c (.charAt text i)]
      (case c
        \tab (.append out "\\t"), \newline (.append out "\\n"), \return (.append out "\\r")
        \formfeed (.append out "\\f")
        \space (.append out (if (or key? (zero? i)) "\\ " " "))
        (\\ \= \: \# \!) (.append (.append out \\) c)
        (if (and ascii? (not (<= 0x20 (int c) 0x7E))) (append-code! out (int c)) (.append out c))))))

(defn- append-comment! [^StringBuilder out ^String comment]
  (.append out \#)
  (let [text (.replace (.replace comment "\r\n" "\n") \return \newline)]
    (dotimes [i (.length text)]
      (let [c (.charAt text i)]
        (if (> (int c) 0xFF) (append-code! out (int c)) (.append out c))
        (when (and (= \newline c) (not (.startsWith text "#" (inc i))) (not (.startsWith text "!" (inc i))))
          (.append out \#)))))
  (.append out \newline))

(defn- stored-text ^String [^Map properties comment ascii?]
  (let [out (StringBuilder.)]
    (when comment (append-comment! out comment))
    (append-comment! out (.toString (Date.)))
    (doseq [[k v] (sort-by #(cast String (key %)) (locking properties (vec (.entrySet properties))))]
      (append-escaped! out k true ascii?)
      (.append out \=)
      (append-escaped! out (cast String v) false ascii?)
      (.append out \newline))
    (.toString out)))

(defn- listed-lines [^Map all]
  (cons "-- listing properties --"
        (for [[k ^String v] all]
          (str k "=" (if (> (.length v) 40) (str (subs v 0 37) "...") v)))))

(defclass java.util.Properties [^Properties defaults] :extends Hashtable
  (new [this] (keep-entries-in! this (ConcurrentHashMap. 8)))
  (new [this ^int capacity] (keep-entries-in! this (ConcurrentHashMap. capacity)))
  (new [this ^Properties defaults] (keep-entries-in! this (ConcurrentHashMap. 8)))

  (^String getProperty [this ^String k]
    (let [value (super/.get this k)]
      (cond (string? value) value
            defaults (.getProperty defaults k))))
  (^String getProperty [this ^String k ^String fallback] (or (.getProperty this k) fallback))
  (setProperty [this ^String k ^String value] (.put this k value))

  (^:private ^Map gather [this ^Map all keep?]
    (when defaults (.gather defaults all keep?))
    (doseq [[k v] (.entrySet this) :when (keep? k v)] (.put all (cast String k) v))
    all)
  (^Enumeration propertyNames [this] (.keys ^Hashtable (.gather this (Hashtable.) (constantly true))))
  (^Set stringPropertyNames [this]
    (Collections/unmodifiableSet (.keySet (.gather this (HashMap.) #(and (string? %1) (string? %2))))))
  (^void list [this ^PrintStream out]
    (run! #(.println out ^String %) (listed-lines (.gather this (HashMap.) (constantly true)))))
  (^void list [this ^PrintWriter out]
    (run! #(.println out ^String %) (listed-lines (.gather this (HashMap.) (constantly true)))))

  (^void load [this ^Reader in]
    (let [text (.readAllAsString ^Reader (Objects/requireNonNull in "reader parameter is null"))]
      (locking this (each-logical-line text #(put-line! this %)))))
  (^void load [this ^InputStream in]
    (Objects/requireNonNull in "inStream parameter is null")
    (.load this (InputStreamReader. in StandardCharsets/ISO_8859_1)))
  (^void store [this ^Writer out ^String comment] (doto out (.write (stored-text this comment false)) .flush))
  (^void store [this ^OutputStream out ^String comment]
    (doto out (.write (.getBytes (stored-text this comment true) StandardCharsets/ISO_8859_1)) .flush))
  (^void save [this ^OutputStream out ^String comment]
    (try (.store this out comment) (catch java.io.IOException _)))

  (clone [this] (locking this (doto (Clones/shallowCopy this) (keep-entries-in! (ConcurrentHashMap. ^Map this))))))

;; Outside the class, so that only a program that calls them links the XML parser.
(extend-class Properties
  (^void loadFromXML [this ^InputStream in]
    (locking this (xml/read-into! this (Objects/requireNonNull in)))
    (.close in))
  (^void storeToXML [this ^OutputStream out ^String comment] (.storeToXML this out comment StandardCharsets/UTF_8))
  (^void storeToXML [this ^OutputStream out ^String comment ^String encoding]
    (.storeToXML this out comment (charset-named encoding)))
  (^void storeToXML [this ^OutputStream out ^String comment ^Charset charset]
    (doto out (.write (xml/document (locking this (vec (.entrySet this))) comment charset)) .flush)))
