(ns classes.proxy-streams
  "Proxies of the streams of java.io, as the printer, slurp, io/copy and wrapping streams see them."
  (:require [clojure.edn :as edn]
            [clojure.java.io :as io]
            [clojure.string :as string])
  (:import (clojure.lang LineNumberingPushbackReader)
           (java.io BufferedOutputStream BufferedReader BufferedWriter ByteArrayInputStream
                    ByteArrayOutputStream Closeable DataInputStream DataOutputStream File
                    FileInputStream FileOutputStream FilterInputStream FilterOutputStream
                    FilterReader FilterWriter Flushable IOException InputStream InputStreamReader
                    OutputStream OutputStreamWriter PrintStream PrintWriter PushbackReader Reader
                    StringReader StringWriter Writer)))

(defmacro thrown [form]
  `(try ~form :nothing (catch Throwable e# (class e#))))

(defn text-of [x]
  (cond (string? x) x
        (number? x) (str (char x))
        (bytes? x) (String. ^bytes x "UTF-8")
        :else (String. ^chars x)))

(defn part-of [x start length]
  (subs (text-of x) start (+ start length)))

(defn kind-of [x]
  (cond (string? x) :string (number? x) :unit :else :array))

(defn logging-writer ^Writer [log]
  (proxy [Writer] []
    (write
      ([x] (swap! log conj [(kind-of x) (text-of x)]))
      ([x start length] (swap! log conj [(kind-of x) :range (part-of x start length)])))
    (flush [] (swap! log conj :flush))
    (close [] (swap! log conj :close))))

(defn logging-stream ^OutputStream [log]
  (proxy [OutputStream] []
    (write
      ([x] (swap! log conj [(kind-of x) (text-of x)]))
      ([x start length] (swap! log conj [:range (part-of x start length)])))
    (flush [] (swap! log conj :flush))
    (close [] (swap! log conj :close))))

(defn logged [f]
  (let [log (atom [])]
    (f log)
    @log))

(defn writers []
  (prn (logged #(binding [*out* (logging-writer %)] (println :k))))
  (prn (logged #(doto (logging-writer %) (.append "ab") (.append \c) (.append "wxyz" 1 3))))
  (prn (logged #(spit (logging-writer %) "text")))
  (prn (logged #(io/copy (StringReader. "text") (logging-writer %))))
  (prn (logged #(doto (BufferedWriter. (logging-writer %)) (.write "a") .newLine .flush (.write 98) .close)))
  (prn (logged #(doto (PrintWriter. (logging-writer %) true) (.print "a") (.println 1) (.write 98) .close)))
  (prn (logged #(doto ^Writer (proxy [FilterWriter] [(logging-writer %)]) (.write "ab") (.write 99) .close)))
  (prn (thrown (.flush ^Writer (proxy [Writer] []))) (thrown (.close ^Writer (proxy [Writer] [])))
       (thrown (.write ^Writer (proxy [Writer] []) "a")))
  (let [loud (proxy [StringWriter] []
               (write
                 ([x] (let [^StringWriter this this] (proxy-super write (string/upper-case (text-of x)))))
                 ([x start length] (.write ^Writer this ^String (part-of x start length))))
               (toString [] (let [^StringWriter this this] (str "<" (proxy-super toString) ">"))))]
    (binding [*out* loud] (pr {:a "b"} 'c \d))
    (.append ^Writer loud \e)
    (prn (str loud) (str (.getBuffer ^StringWriter loud))))
  (let [text (StringWriter.)
        numbered (proxy [PrintWriter] [text]
                   (println
                     ([] (.write text "|\n"))
                     ([x] (.write text "> ") (.print ^PrintWriter this x) (.println ^PrintWriter this))))]
    (.println ^PrintWriter numbered "one")
    (prn (str text)))
  (let [failing (PrintWriter. ^Writer (proxy [Writer] []
                                        (write [& _] (throw (IOException. "full")))
                                        (flush [])))]
    (.print failing "lost")
    (prn (.checkError failing))))

(defn output-streams []
  (prn (logged #(spit (logging-stream %) "text")))
  (prn (logged #(io/copy (.getBytes "text") (BufferedOutputStream. (logging-stream %) 2))))
  (prn (logged #(doto (OutputStreamWriter. (logging-stream %)) (.write "ab") .flush)))
  (prn (logged #(doto (FilterOutputStream. (logging-stream %)) (.write (.getBytes "ab")) .close)))
  (prn (logged #(doto (DataOutputStream. (logging-stream %)) (.writeByte 65) (.writeShort 0x4243))))
  (prn (thrown (doto ^OutputStream (proxy [OutputStream] []) .flush .close))
       (thrown (.write ^OutputStream (proxy [OutputStream] []) (byte-array 1))))
  (let [lines (atom [])
        sink (proxy [ByteArrayOutputStream] []
               (flush []
                 (let [line (string/trim (str this))]
                   (.reset ^ByteArrayOutputStream this)
                   (when (seq line) (swap! lines conj line)))))]
    (doto (PrintStream. ^OutputStream sink true) (.println "one") (.print "two"))
    (prn @lines))
  (let [bytes (ByteArrayOutputStream.)
        count (atom 0)
        counting (proxy [PrintStream] [bytes]
                   (write [array start length]
                     (swap! count + length)
                     (let [^PrintStream this this] (proxy-super write array start length))))]
    (doto ^PrintStream counting (.print "é") (.println 12) .flush)
    (prn @count (str bytes))))

(defn counting-down ^InputStream [n]
  (let [left (atom n)
        take-one #(if (pos? @left) (+ 48 (swap! left dec)) -1)]
    (proxy [InputStream] []
      (read
        ([] (take-one))
        ([array] (.read ^InputStream this array 0 (count array)))
        ([^bytes array start length]
         (if-let [unit (when (pos? length) (take-one))]
           (if (neg? unit) -1 (do (aset array (int start) (byte unit)) 1))
           0))))))

(defn trickling ^Reader [text]
  (let [source (StringReader. text)]
    (proxy [Reader] []
      (read
        ([] (.read source))
        ([array] (.read ^Reader this array 0 (count array)))
        ([array start length] (.read source array start (min length 2))))
      (close []))))

(defn inputs []
  (prn (slurp (counting-down 4)) (vec (.readAllBytes (counting-down 2))) (vec (.readNBytes (counting-down 5) 2))
       (.readShort (DataInputStream. (counting-down 2))))
  (let [in (counting-down 5)]
    (prn (.skip in 3) (.read in) (.available in) (.markSupported in) (thrown (.mark in 1)) (thrown (.reset in))
         (thrown (.close in)) (thrown (.read ^InputStream (proxy [InputStream] [])))))
  (let [in (trickling "abcdef")]
    (prn (.skip in 3) (.read in) (.ready in) (.markSupported in) (thrown (.mark in 1)) (thrown (.reset in))))
  (prn (slurp (trickling "some text")) (line-seq (io/reader (trickling "one\ntwo")))
       (edn/read (PushbackReader. (trickling "[1 :a]"))) (read (LineNumberingPushbackReader. (trickling "(b)"))))
  (let [closed (atom 0)
        in (proxy [ByteArrayInputStream] [(.getBytes "abc")] (close [] (swap! closed inc)))]
    (prn (slurp in) @closed))
  (let [in (proxy [BufferedReader] [(StringReader. "a\nb")]
             (readLine [] (let [^BufferedReader this this] (some-> (proxy-super readLine) string/upper-case))))]
    (prn (identical? in (io/reader in)) (line-seq in)))
  (let [seen (StringBuilder.)
        in (proxy [PushbackReader] [(StringReader. "12 rest")]
             (read [] (let [^PushbackReader this this
                            unit (proxy-super read)]
                        (.append seen (char unit))
                        unit))
             (unread [unit]
               (.append seen "<")
               (let [^PushbackReader this this] (proxy-super unread (int unit)))))]
    (prn (edn/read in) (str seen)))
  (let [in (proxy [LineNumberingPushbackReader] [(StringReader. "\n(a)")])]
    (prn (:line (meta (read in)))))
  (let [total (atom 0)
        ^InputStream in (proxy [FilterInputStream] [(ByteArrayInputStream. (.getBytes "abcdef"))]
                          (read [array start length]
                            (let [^FilterInputStream this this
                                  n (proxy-super read array start length)]
                              (swap! total + (max n 0))
                              n)))]
    (.mark in 9)
    (prn (.skip in 2) (.available in) (.markSupported in) (slurp (InputStreamReader. in)) @total))
  (let [^Reader in (proxy [FilterReader] [(StringReader. "abc")])]
    (prn (.read in) (.ready in) (slurp in))))

(defn files []
  (let [file (File/createTempFile "proxy" ".txt")
        log (atom [])]
    (spit (proxy [FileOutputStream] [file]
            (close [] (swap! log conj :written) (let [^FileOutputStream this this] (proxy-super close))))
          "saved")
    (prn (slurp (proxy [FileInputStream] [file]
                  (close [] (let [^FileInputStream this this] (proxy-super close)) (swap! log conj (.delete file)))))
         @log)))

(defn other-interfaces []
  (let [list (proxy [java.util.ArrayList Closeable Flushable Appendable] [] (close [] (.add ^java.util.List this 1)))]
    (with-open [^Closeable _ list])
    (prn (vec list) (thrown (.flush ^Flushable list)) (thrown (.append ^Appendable list "a"))))
  (let [in (proxy [StringReader Flushable Appendable] ["a"])]
    (prn (thrown (.flush ^Flushable in)) (thrown (.append ^Appendable in \a)) (slurp in))))

(defn -main []
  (writers)
  (output-streams)
  (inputs)
  (files)
  (other-interfaces))
