(ns jdk.io-and-lang
  "The smaller streams of java.io, and the smaller classes and members of java.lang."
  (:import (java.io ByteArrayInputStream ByteArrayOutputStream CharArrayReader CharArrayWriter DataInputStream
                    DataOutputStream InputStream LineNumberReader OutputStream PipedInputStream PipedOutputStream
                    PipedReader PipedWriter PrintStream PrintWriter PushbackInputStream Reader SequenceInputStream
                    StreamTokenizer StringReader Writer)
           (java.lang Character$UnicodeBlock Runtime$Version)
           (java.lang.ref Cleaner PhantomReference Reference ReferenceQueue)
           (java.lang.reflect Array Modifier)
           (java.util Collections Locale)))

(defmacro show [label & body]
  `(println ~label (try (pr-str (do ~@body)) (catch Throwable e# (str "threw " (.getName (class e#)))))))

(defmacro each [& forms]
  (mapv (fn [form] `(try ~form (catch Exception e# (symbol (.getSimpleName (class e#)))))) forms))
(defn source ^InputStream [^String text] (ByteArrayInputStream. (.getBytes text)))
(defn on-thread ^Thread [f] (doto (Thread. ^Runnable f) .start))
(defn message [f] (try (f) (catch java.io.IOException e (ex-message e))))

(defn pipes []
  (show "bytes" (let [out (PipedOutputStream.), in (PipedInputStream. out 700)]
                  (on-thread #(spit out (range 300)))
                  (= (slurp in) (str (range 300)))))
  (show "text" (let [in (PipedReader.), out (PipedWriter. in)]
                 (each (.ready in) (.write out "é!") (.read in) (.ready in) (.close out) (slurp in) (.flush out))))
  (show "failures" (mapv message [#(.read (PipedInputStream.)) #(.write (PipedOutputStream.) 1)
                                  #(PipedOutputStream. (PipedInputStream. (PipedOutputStream.)))
                                  #(.write (PipedOutputStream. (doto (PipedInputStream.) .close)) 1)
                                  #(let [in (PipedInputStream.), out (PipedOutputStream. in)]
                                     (.join (on-thread (fn [] (.write out 1))))
                                     [(.read in) (.read in)])]))
  (show "interrupted" (.interrupt (Thread/currentThread)) (.read (PipedInputStream. (PipedOutputStream.)))))

(defn readers []
  (let [r (LineNumberReader. (StringReader. "a\r\nb\rc\n\nd"))]
    (show "lines"
          (each (.read r) (.read r) (.getLineNumber r) (.mark r 9) (.readLine r) (.readLine r) (.getLineNumber r)
                (.reset r) (.getLineNumber r) (.skip r 3) (.getLineNumber r) (vec (line-seq r))
                (.getLineNumber r))))
  (show "last line" (for [text ["" "a" "a\n" "a\r\n\r"]]
                      (.getLineNumber (doto (LineNumberReader. (StringReader. text)) (.skip 9)))))
  (let [in (PushbackInputStream. (source "abc") 2)]
    (show "pushback" (each (.read in) (.unread in (.getBytes "xy")) (.unread in 1) (.available in) (.skip in 1)
                           (.markSupported in) (slurp in) (.read in))))
  (show "sequence" [(slurp (SequenceInputStream. (Collections/enumeration (map source ["a" "" "bc"]))))
                    (.read (doto (SequenceInputStream. (source "a") (source "b")) .close))])
  (let [r (CharArrayReader. (char-array "abcdef") 1 9)]
    (show "array" (each (.read r) (.mark r 0) (.skip r 2) (.read r) (.reset r) (slurp r) (.ready r))))
  (let [in (DataInputStream. (source "a\r\nb\rc\rd"))]
    (show "data lines"
          (each (.readLine in) (.readLine in) (.available in) (.readLine in) (.readByte in) (.readLine in))))
  (show "bad UTF" (.readUTF (DataInputStream. (ByteArrayInputStream. (byte-array [0 1 -1])))))
  (show "token fields" (let [t (doto (StreamTokenizer. (source "1.5")) .nextToken)] [(.ttype t) (.-nval t) (.sval t)]))
  (show "nothing" (each (.read (InputStream/nullInputStream)) (slurp (Reader/nullReader)) (spit (Writer/nullWriter) 1)
                        (.write (doto (OutputStream/nullOutputStream) .close) 1) (.readAllLines (Reader/of "a\nb"))))
  (let [t (doto (StreamTokenizer. (StringReader. "Ab1 -2.5.5 - 'q\\t\\101' /* c\n */ + // d\r\n\"open\né€ / x"))
            (.slashStarComments true) (.slashSlashComments true) (.eolIsSignificant true) (.lowerCaseMode true))]
    (show "tokens" (into [(str t)] (for [type (repeatedly #(.nextToken t)) :while (not= type -1)] (str t))))))

(defn writers []
  (let [w (doto (CharArrayWriter.) (.write 97) (.append "bcd" 1 2) (.write (char-array "xy")) .close (.write "z"))]
    (show "array" [(str w) (.size w) (with-out-str (.writeTo w *out*)) (count (.toCharArray (doto w .reset)))]))
  (show "data size"
        (.size (doto (DataOutputStream. (ByteArrayOutputStream.)) (.writeInt 1) (.writeUTF "é") (.write 1))))
  (doseq [charset ["UTF-8" "ISO-8859-1" "UTF-16" "none"]]
    (show charset (let [out (ByteArrayOutputStream.), stream (PrintStream. out true ^String charset)]
                    (doto stream
                      (.print "é") (.println 1) (.print \é) (.println "é") (.print 2.5) (.append "é") (.println)
                      (.writeBytes (byte-array [7])) (.printf Locale/US "é%d" (object-array [1])))
                    [(str (.charset stream)) (vec (.toByteArray out))])))
  (show "writer" (let [out (ByteArrayOutputStream.)]
                   (.format (PrintWriter. out true java.nio.charset.StandardCharsets/ISO_8859_1) Locale/US "é"
                            (object-array 0))
                   (vec (.toByteArray out))))
  (show "console" (System/console)))

(defn versions []
  (show "release" [(.feature (Runtime/version)) (System/getProperty "java.specification.version")
                   (re-find #"^\d+" (System/getProperty "java.version")) (System/getProperty "java.class.version")])
  (let [parsed (map #(Runtime$Version/parse %) ["17.0.1+12-LTS" "17" "17-ea" "17+-x" "17-2" "9.1" "17+1" "17-ea-x"])]
    (show "versions" [(map str (sort parsed)) (map hash parsed) (.version ^Runtime$Version (first parsed))]))
  (show "bad versions" (for [text ["" "1.0" "01" "9+" "9-ea+" "9-ea+-x"]] (first (each (Runtime$Version/parse text))))))

(defn members []
  (show "blocks" (each (mapv #(str (Character$UnicodeBlock/of (int %))) [0 0x7F 0x3B1 0x2FE0 0x1F600 0x10FFFF])
                       (identical? Character$UnicodeBlock/GREEK (Character$UnicodeBlock/forName "GreekandCoptic"))
                       (Character$UnicodeBlock/forName "none") (Character$UnicodeBlock/of (int -1))))
  (let [text (char-array "a😀b")]
    (show "code points"
          (each (Character/codePointAt text 1 2) (Character/codePointAt text 1 3) (Character/codePointAt text 1 1)
                (Character/codePointBefore text 3) (Character/codePointCount text 1 3)
                (Character/offsetByCodePoints text 1 3 1 2))))
  (show "split" (for [[regex limit] [[":+" 0] [":+" -1] [":+" 2] ["" 0] ["x" 0]]]
                  (vec (.splitWithDelimiters "a::b:" regex limit))))
  (show "floats" [(mapv #(Float/toHexString (float %)) [1.5 1e-40 0])
                  (mapv #(Float/floatToFloat16 (float %)) [1 -0.1 65519 65520 1e-7 1e-9 2049])
                  (mapv #(Float/float16ToFloat (short %)) [1 15360 -1024 31743 -32768])])
  (show "unsigned" (each (Math/unsignedMultiplyExact (int 65535) (int 65537)) (Math/unsignedPowExact 2 (int 63))
                         (Math/unsignedPowExact 2 (int 64)) (StrictMath/unsignedPowExact (int 1) (int 999))))
  (show "distributions" (let [random (java.util.Random. 1)]
                          [(Math/round (* 1e6 (reduce + (repeatedly 20000 #(.nextGaussian random 1.0 2.0)))))
                           (Math/round (* 1e6 (reduce + (repeatedly 20000 #(.nextExponential random)))))]))
  (show "signature" (method-sig (.getMethod String "charAt" (into-array [Integer/TYPE]))))
  (show "classes" (each (str (.getPackage String)) (.getImplementationVersion (.getPackage String)) (.getPackage int/1)
                        (mapv Class/.descriptorString [Long/TYPE String String/2]) (Class/forPrimitiveName "int")
                        (.asSubclass String Number) (.getResource String "none") (Modifier/methodModifiers)
                        (enumeration-seq (.getResources (ClassLoader/getSystemClassLoader) "none"))))
  (show "reflection"
        (each (Array/getLong (int-array [3]) 0) (Array/getInt (long-array [3]) 0) (Array/getInt (to-array [3]) 0)
              (vec (doto (double-array 1) (Array/setInt 0 2)))
              (mapv vec (Array/newInstance Long/TYPE (int-array [2 1])))
              (.getDouble (.getField Integer "SIZE") nil)))
  (show "exceptions" (mapv ex-message [(IndexOutOfBoundsException. 3) (ArrayIndexOutOfBoundsException. (int 3))
                                       (TypeNotPresentException. "T" nil) (java.io.IOError. (InternalError. "x"))])))

(defn references []
  (let [queue (ReferenceQueue.), object (Object.), phantom (PhantomReference. object queue)]
    (show "phantom"
          [(.get phantom) (.refersTo phantom object) (.remove queue 5) (.enqueue phantom) (= phantom (.remove queue))])
    (Reference/reachabilityFence object))
  (let [cleaner (Cleaner/create), runs (atom 0), cleaned (promise)]
    (show "cleaned once" (doto (.register cleaner runs #(swap! runs inc)) .clean .clean) @runs)
    (dotimes [_ 20] (.register cleaner (Object.) #(deliver cleaned true)))
    (show "cleaned when collected" (some (fn [_] (System/gc) (deref cleaned 100 nil)) (range 200))))
  (let [hook (Thread. #(println "a removed hook ran")), runtime (Runtime/getRuntime)]
    (show "hooks" (each (.addShutdownHook runtime hook) (.addShutdownHook runtime hook)
                        (.removeShutdownHook runtime hook) (.removeShutdownHook runtime hook)))))

(defn -main []
  (pipes)
  (readers)
  (writers)
  (versions)
  (members)
  (references))
