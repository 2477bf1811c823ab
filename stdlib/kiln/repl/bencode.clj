(ns kiln.repl.bencode
  "Bencode, in which nREPL's messages travel. Its strings are UTF-8 here."
  (:import (java.io ByteArrayOutputStream EOFException IOException InputStream)))

;;; Reading

(def ^:private most-levels 64)
(def ^:private most-digits 19)
(def ^:private most-string-bytes (* 64 1024 1024))

(defn- malformed [complaint]
  (throw (new IOException (str "Malformed bencode: " complaint))))

(defn- cut-short []
  (throw (new EOFException "The connection ended inside a message")))

(defn- next-char [^InputStream in]
  (let [unit (.read in)]
    (if (neg? unit) (cut-short) (char unit))))

(defn- read-number
  "The number that begins with the character given, and goes up to the terminator."
  [in first-char terminator]
  (loop [text "", c first-char]
    (cond (= c terminator) (or (parse-long text) (malformed (str (pr-str text) " is no number")))
          (or (not (or (<= 48 (int c) 57) (= c \-))) (> (count text) most-digits))
          (malformed (str "unexpected " (pr-str (str text c))))
          :else (recur (str text c) (next-char in)))))

(defn- read-text [^InputStream in first-char]
  (let [length (read-number in first-char \:)]
    (when-not (<= 0 length most-string-bytes)
      (malformed (str "a string must have from 0 to " most-string-bytes " bytes, not " length)))
    (let [bytes (.readNBytes in (int length))]
      (if (< (alength bytes) length) (cut-short) (new String bytes "UTF-8")))))

(defn- as-dictionary [items]
  (when-not (and (even? (count items)) (every? string? (take-nth 2 items)))
    (malformed "a dictionary needs pairs of a string and a value"))
  (into {} (map (fn [[k v]] [(keyword k) v])) (partition 2 items)))

(defn- read-value [in first-char level]
  (when (> level most-levels)
    (malformed (str "more than " most-levels " levels of nesting")))
  (let [items #(loop [found [], c (next-char in)]
                 (if (= c \e) found (recur (conj found (read-value in c (inc level))) (next-char in))))]
    (case first-char
      \i (read-number in (next-char in) \e)
      \l (items)
      \d (as-dictionary (items))
      (read-text in first-char))))

(defn read-message
  "The next dictionary, with keywords as its keys, or nil at the end. Throws IOException."
  [^InputStream in]
  (let [unit (.read in)]
    (cond (neg? unit) nil
          (= (char unit) \d) (read-value in \d 1)
          :else (malformed "a message must be a dictionary"))))

;;; Writing

(defn- text-of [x]
  (if (keyword? x) (subs (str x) 1) (str x)))

(defn- write-value [^ByteArrayOutputStream out x]
  (let [write #(.writeBytes out (.getBytes ^String % "UTF-8"))
        write-all (fn [opening items] (write opening) (run! #(write-value out %) items) (write "e"))]
    (cond (int? x) (write (str "i" x "e"))
          (map? x) (write-all "d" (->> (update-keys x text-of) (remove (comp nil? val)) (sort-by key) (apply concat)))
          (coll? x) (write-all "l" x)
          :else (let [bytes (.getBytes ^String (text-of x) "UTF-8")]
                  (write (str (alength bytes) ":"))
                  (.writeBytes out bytes)))))

(defn encode
  "The bytes for a value. Entries whose value is nil are left out, and an unknown type goes as text."
  ^bytes [x]
  (.toByteArray (doto (new ByteArrayOutputStream) (write-value x))))
