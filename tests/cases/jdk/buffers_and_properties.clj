(ns jdk.buffers-and-properties
  (:import (java.io ByteArrayInputStream ByteArrayOutputStream PrintWriter StringReader StringWriter)
           (java.nio ByteBuffer ByteOrder CharBuffer DoubleBuffer FloatBuffer IntBuffer LongBuffer ShortBuffer)
           (java.text FieldPosition Format ParsePosition)
           (java.util Hashtable Properties)))

(defmacro show [& forms]
  `(do ~@(for [form forms]
           `(prn (try ~form (catch Exception e# (symbol (.getName (class e#)))))))))

(defn counting ^ByteBuffer [n] (ByteBuffer/wrap (byte-array (range n))))

(defn buffers []
  (show (str (.asIntBuffer (counting 18)))
        (let [b (.asIntBuffer (counting 18))] [(.get b) (.get b 3) (.remaining b) (.hasArray b) (str (.order b))])
        (let [b (.asShortBuffer (.order (counting 6) ByteOrder/LITTLE_ENDIAN)), a (short-array 3)]
          (.get b a)
          [(vec a) (str b)])
        (let [bytes (ByteBuffer/allocate 16)]
          (.put (.asLongBuffer bytes) (long-array [1 -2]))
          (vec (.array bytes)))
        (let [bytes (ByteBuffer/allocateDirect 8), view (.asFloatBuffer bytes)]
          (.put view (FloatBuffer/wrap (float-array [1.5 -2])))
          [(.getFloat bytes 4) (str view) (str (.asReadOnlyBuffer view)) (.isDirect view)])
        (let [b (IntBuffer/wrap (int-array (range 8)) 2 4), s (.slice b)]
          [(str b) (str s) (.arrayOffset s) (.get s 0) (= b s) (hash b) (compare b (IntBuffer/allocate 4))])
        (-> (DoubleBuffer/allocate 3) (.put 1.5) (.put ##NaN) .flip .duplicate .compact str)
        (.mismatch (DoubleBuffer/wrap (double-array [0.0 ##NaN 1])) (DoubleBuffer/wrap (double-array [-0.0 ##NaN 2])))
        (.hashCode (LongBuffer/wrap (long-array [Long/MAX_VALUE 7])))
        (.get (ShortBuffer/allocate 0))
        (.put (IntBuffer/allocate 1) (int-array 2))
        (.put (.asReadOnlyBuffer (IntBuffer/allocate 1)) (int 1))
        (.array (.asIntBuffer (counting 4)))
        (.reset (LongBuffer/allocate 1))
        (IntBuffer/allocate -1)
        (IntBuffer/wrap (int-array 2) 1 2)
        (vec (.array (.put (counting 6) 1 (counting 4) 2 2)))
        (str (.alignedSlice (.position (counting 20) 1) 8))
        (str (.position (ByteBuffer/allocateDirect 4) 1))
        (.isLoaded ^java.nio.MappedByteBuffer (ByteBuffer/allocateDirect 4))))

(defn char-buffers []
  (show (let [b (CharBuffer/allocate 12)]
          (.append ^Appendable b "ab")
          (-> b (.append \c) (.put "d€f") (.append "xyz" 1 2) .flip .get)
          [(str b) (count b) (.charAt b 1) (str (.subSequence b 1 3)) (re-find #"d.f" b) (seq b)])
        (let [b (CharBuffer/wrap "hello" 1 4)] [(str b) (.position b) (.capacity b) (.isReadOnly b) (.hasArray b)])
        (.put (CharBuffer/wrap "a") \b)
        (.put (CharBuffer/allocate 1) "ab")
        (let [bytes (ByteBuffer/allocate 4)] (.put (.asCharBuffer bytes) "a€") [(vec (.array bytes)) (str (.asCharBuffer bytes))])
        (let [from (CharBuffer/wrap "abc"), to (CharBuffer/allocate 2)]
          [(.read from to) (.read from to) (.read ^Readable from (.clear to)) (.read from to)])
        (let [to (CharBuffer/allocate 5)] [(.read (StringReader. "abc") to) (str (.flip to))])
        [(= (CharBuffer/wrap "ab") (CharBuffer/wrap (char-array "ab"))) (compare (CharBuffer/wrap "a") (CharBuffer/wrap "d"))]))

(defn loaded ^Properties [text] (doto (Properties.) (.load (StringReader. text))))

(defn undated [out] (.replaceFirst (str out) "#\\w{3} \\w{3} \\d\\d .*" "#date"))

(defn properties []
  (show (loaded "a=1\nb : 2\r\n  c 3\n# no\\\nd\n! no\ne = x\\\n   y\\\\\nf\\ g=\\u00e9\\t\\q\nh==i\n\\\n\nj=\\")
        (loaded "a=\\u12")
        (loaded "a=b\\\n#c\n\\\n#d\ne=f\\\n")
        (doto (Properties.) (.load (ByteArrayInputStream. (byte-array [97 61 -23]))))
        (let [out (StringWriter.)] (.store (loaded "b\\ =\\ é€ #\na=\\n") out "x\ny€\n#z") (undated out))
        (let [out (ByteArrayOutputStream.)] (.store (loaded "k=é€:") out nil) (undated out))
        (.store (doto (Properties.) (.put "a" 1)) (StringWriter.) nil)
        (let [p (doto (Properties. (loaded "a=1\nb=2")) (.setProperty "b" "3") (.put "c" 4))]
          [(.getProperty p "a") (.getProperty p "b") (.getProperty p "c" "none") (get p "a") (count p) (str p)
           (.stringPropertyNames p) (enumeration-seq (.propertyNames p)) (.getProperty ^Properties (.clone p) "a")])
        (let [out (StringWriter.)] (.list (loaded (apply str "k=" (repeat 50 "x"))) (PrintWriter. out true)) (str out))
        (into {} (loaded "x=1\ny=2"))
        [(= (loaded "x=1") {"x" "1"}) (= {"x" "1"} (loaded "x=1")) (keys (loaded "x=1")) (contains? (loaded "x=1") "x")]
        (.put (Properties.) "a" nil)
        (let [table (Hashtable.)]
          (dotimes [i 30] (.put table (str "k" i) i))
          (.remove table "k7")
          (.merge table "k1" 5 +)
          [(str table) (str (.clone table)) (take 3 (enumeration-seq (.keys table))) (.contains table 3)])
        (do (.setProperty (System/getProperties) "one" "1")
            (System/setProperty "two" "2")
            [(System/getProperty "one") (get (System/getProperties) "two") (System/clearProperty "one")])
        (let [before (System/getProperties)]
          (System/setProperties (doto (Properties. before) (.put "three" "3")))
          (let [seen (mapv #(System/getProperty %) ["two" "three"])]
            (System/setProperties before)
            (conj seen (System/getProperty "three"))))))

(defn formats []
  (let [^Format upper (proxy [Format] []
                        (format [value ^StringBuffer out _] (.append out (.toUpperCase (str value))))
                        (parseObject [text ^ParsePosition at] (.setIndex at (count text)) text))]
    (show (str (.format upper :a (StringBuffer.) (FieldPosition. 0)))
          (.parseObject upper "a" (ParsePosition. 0))
          [(str (ParsePosition. 3)) (str (FieldPosition. 1)) (= (ParsePosition. 1) (ParsePosition. 1))])))

(defn- properties-in-xml []
  (doseq [encoding ["UTF-8" "ISO-8859-1" "utf-16"]]
    (let [out (ByteArrayOutputStream.)]
      (.storeToXML (doto (Properties.) (.put "a<\"" "é&>😀'€") (.put "b" "")) out "c<" ^String encoding)
      (prn (.toString out ^String encoding)
           (into (sorted-map) (doto (Properties.) (.loadFromXML (ByteArrayInputStream. (.toByteArray out))))))))
  (let [doctype "<!DOCTYPE properties SYSTEM 'http://java.sun.com/dtd/properties.dtd'>"]
    (doseq [text (list* "<" "<properties/>"
                        (for [body ["<entry/>" "<other/>" "<entry key='a'> <![CDATA[<]]></entry>"]]
                          (str doctype "<properties>" body "</properties>")))]
      (prn (try (doto (Properties.) (.loadFromXML (ByteArrayInputStream. (.getBytes ^String text))))
                (catch java.io.IOException e (class e)))))))

(defn- date-names []
  (let [symbols (java.text.DateFormatSymbols/getInstance java.util.Locale/US)]
    (prn (map vec [(.getMonths symbols) (.getShortMonths symbols) (.getWeekdays symbols) (.getShortWeekdays symbols)
                   (.getAmPmStrings symbols) (.getEras symbols)])
         (= symbols (.clone symbols)))))

(defn -main []
  (buffers)
  (char-buffers)
  (properties)
  (properties-in-xml)
  (date-names)
  (formats))
