(ns java.nio.file.raw-path
  "The syntax of paths. A raw path is a String with a character for each byte of the name, and no spare slash.
  So it hashes and sorts as the JVM's paths do, and a name that is not UTF-8 still names its file."
  (:import (java.nio.charset StandardCharsets)
           (java.nio.file InvalidPathException)
           (java.util ArrayList List)
           (kiln.lang FileCalls)))

(defn from-bytes ^String [^bytes bytes] (String. bytes StandardCharsets/ISO_8859_1))
(defn to-bytes ^bytes [^String raw] (.getBytes raw StandardCharsets/ISO_8859_1))
(defn encode ^String [^String text] (from-bytes (.getBytes text StandardCharsets/UTF_8)))
(defn text ^String [^String raw] (when raw (FileCalls/text raw)))

(defn absolute? [^String raw] (and (pos? (.length raw)) (= \/ (.charAt raw 0))))
(defn- root? [^String raw] (and (== 1 (.length raw)) (absolute? raw)))

(defn- name-end ^long [^String raw ^long start]
  (let [slash (.indexOf raw (int \/) (int start))]
    (if (neg? slash) (.length raw) slash)))

(defn name-start
  "Where the name at `index` begins. For the index after the last name it is one past the length."
  ^long [^String raw ^long index]
  (loop [start (if (absolute? raw) 1 0), left index]
    (if (zero? left) start (recur (inc (name-end raw start)) (dec left)))))

(defn name-count ^long [^String raw]
  (if (root? raw)
    0
    (loop [start (name-start raw 0), total 0]
      (if (> start (.length raw)) total (recur (inc (name-end raw start)) (inc total))))))

(defn names
  "The names between the slashes. The empty path has none here, though Path counts one."
  ^ArrayList [^String raw]
  (let [found (ArrayList.)]
    (loop [start 0]
      (if (< start (.length raw))
        (let [end (name-end raw start)]
          (when (< start end) (.add found (.substring raw start end)))
          (recur (inc end)))
        found))))

(defn from-names ^String [rooted? ^List parts]
  (let [out (StringBuilder. (if rooted? "/" ""))]
    (dotimes [i (.size parts)]
      (when (pos? i) (.append out \/))
      (.append out ^String (.get parts i)))
    (.toString out)))

(defn without-spare-slashes ^String [^String path] (from-names (absolute? path) (names path)))

(defn parse ^String [^String input]
  (if (FileCalls/isPlain input)
    input
    (let [raw (encode input)]
      (when (.contains input "\u0000") (throw (InvalidPathException. input "Nul character not allowed")))
      (when-not (.equals input (text raw))
        (throw (InvalidPathException. input "Malformed input or input contains unmappable characters")))
      (without-spare-slashes raw))))

(defn joined-text
  "The arguments of FileSystem.getPath as one text."
  ^String [^String start ^objects more]
  (areduce more i ^String path (.toString start)
           (let [^String part (aget more i)]
             (cond (.isEmpty part) path
                   (.isEmpty path) part
                   :else (str path "/" part)))))

(defn parent ^String [^String raw]
  (let [slash (.lastIndexOf raw (int \/))]
    (cond (pos? slash) (.substring raw 0 slash)
          (and (zero? slash) (> (.length raw) 1)) "/")))

(defn file-name ^String [^String raw]
  (when-not (root? raw) (.substring raw (inc (.lastIndexOf raw (int \/))))))

(defn child ^String [^String base ^String other]
  (cond (.isEmpty other) base
        (or (.isEmpty base) (absolute? other)) other
        (root? base) (str base other)
        :else (str base "/" other)))

(defn starts-with? [^String raw ^String start]
  (let [end (.length start)]
    (and (.startsWith raw start)
         (or (== end (.length raw)) (root? start) (and (pos? end) (= \/ (.charAt raw end)))))))

(defn ends-with? [^String raw ^String end]
  (let [start (- (.length raw) (.length end))]
    (and (.endsWith raw end)
         (or (zero? start) (and (not (.isEmpty end)) (not (absolute? end)) (= \/ (.charAt raw (dec start))))))))

(defn normalize ^String [^String raw] (FileCalls/normalize raw))

(defn- after
  "What follows `start`, with which the path begins."
  ^String [^String raw ^String start]
  (let [end (.length start)]
    (.substring raw (if (and (< 0 end (.length raw)) (not (root? start))) (inc end) end))))

(defn relativize ^String [^String base ^String target]
  (cond
    (.equals base target) ""
    (not= (absolute? base) (absolute? target)) (throw (IllegalArgumentException. "'other' is different type of Path"))
    (.isEmpty base) target
    :else
    (let [to (normalize target)]
      (loop [from (normalize base), way-up ""]
        (cond (or (.isEmpty from) (starts-with? to from)) (child way-up (after to from))
              (.equals ".." (file-name from))
              (throw (IllegalArgumentException.
                      (str "Unable to compute relative  path from " (text base) " to " (text target))))

              :else (recur (str (parent from)) (child way-up "..")))))))

(defn escape
  "As the path of a URI."
  ^String [^String raw]
  (let [out (StringBuilder.)
        digits "0123456789ABCDEF"]
    (dotimes [i (.length raw)]
      (let [unit (.charAt raw i)
            code (int unit)]
        (if (and (< code 128) (or (Character/isLetterOrDigit unit) (>= (.indexOf "/_-!.~'()*:@&=+$,;" code) 0)))
          (.append out unit)
          (-> out (.append \%) (.append (.charAt digits (quot code 16))) (.append (.charAt digits (rem code 16)))))))
    (.toString out)))

(defn unescape
  "From the raw path of a valid URI."
  ^String [^String escaped]
  (let [out (StringBuilder.)]
    (loop [i 0]
      (when (< i (.length escaped))
        (let [unit (.charAt escaped i)
              escape? (= unit \%)
              code (long (if escape? (Integer/parseInt (.substring escaped (+ i 1) (+ i 3)) 16) (int unit)))]
          (when (zero? code) (throw (IllegalArgumentException. "Nul character not allowed")))
          (when (and (not escape?) (>= code 128)) (throw (IllegalArgumentException. "Bad escape")))
          (.append out (char code))
          (recur (+ i (if escape? 3 1))))))
    (without-spare-slashes (.toString out))))
