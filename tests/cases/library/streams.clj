(ns library.streams
  "Streams in memory, encodings, and paths."
  (:require [clojure.java.io :as io])
  (:import (java.io BufferedReader BufferedWriter ByteArrayInputStream ByteArrayOutputStream
                    DataOutputStream File InputStreamReader OutputStreamWriter PrintStream PrintWriter
                    PushbackReader StringReader StringWriter)))

(defn show [label & xs] (println (str label ":") (apply pr-str xs)))
(defmacro thrown [& body] `(try ~@body (catch Throwable e# (symbol (.getSimpleName (class e#))))))

(defn written [write]
  (let [out (ByteArrayOutputStream.)]
    (write out)
    (vec (.toByteArray out))))

(defn encodings []
  (let [text (apply str (repeat 5000 "aé日😀"))]
    (doseq [encoding ["UTF-8" "UTF-16" "UTF-16LE" "ISO-8859-1" "US-ASCII"]
            :let [encoded (byte-array (written #(spit % text :encoding encoding)))
                  decoded (slurp encoded :encoding encoding)]]
      (show encoding (count encoded) (count decoded) (= text decoded))))
  (show "cut short" (map int (slurp (byte-array [97 -30 -126]))) (written #(spit % "a\ud83d")))
  (show "unknown" (thrown (InputStreamReader. (ByteArrayInputStream. (byte-array 0)) "nope"))))

(defn readers []
  (let [in (PushbackReader. (StringReader. "abcdef") 2) room (char-array 4)]
    (show "pushback" (.read in) (.unread in (char-array "xy")) (thrown (.unread in 1))
          (.read in room 1 3) (map int room) (.skip in 9) (.read in) (.read in room)
          (thrown (.read in room 2 3)) (.close in) (thrown (.read in))))
  (let [in (BufferedReader. (StringReader. (str "a\r\n" (apply str (repeat 20000 "b")) "\rc")))]
    (show "mark" (.readLine in) (.mark in 30000) (count (.readLine in)) (.reset in) (.read in)
          (count (.readLine in)) (.readLine in) (.readLine in)))
  (let [in (ByteArrayInputStream. (byte-array [1 2 -1 4 5]) 1 9)]
    (show "bytes" (.available in) (vec (.readNBytes in 1)) (.read in) (vec (.readAllBytes in)) (.read in))))

(defn writers []
  (let [text (StringWriter.) out (BufferedWriter. text)]
    (.write out "abcd" 1 2)
    (.append out "wxyz" 2 3)
    (show "buffered" (str text) (do (.flush out) (str text)) (.close out) (thrown (.write out "a"))))
  (let [text (StringWriter.)]
    (doto (PrintWriter. text) (.print 1.5) (.print \c) (.println [1 "a"]) (.println) (.printf "%03d" (to-array [7])))
    (show "PrintWriter" (str text)))
  (show "PrintStream" (written #(doto (PrintStream. ^ByteArrayOutputStream %) (.print "é") (.write 300) .flush)))
  (show "data" (written #(doto (DataOutputStream. %) (.writeInt -2) (.writeShort 258) (.writeBytes "IH"))))
  (show "Appendable" (for [^Appendable out [(StringBuilder.) (StringWriter.)]]
                       (str (doto out (.append "a") (.append \b) (.append "cde" 1 2)))))
  (show "copy" (with-out-str (io/copy "a" *out*) (io/copy (byte-array [98]) *out*) (io/copy (char-array "c") *out*))
        (written #(io/copy (StringReader. "é") %)) (written #(io/copy (byte-array [1]) %)))
  (show "cannot open" (thrown (io/reader nil)) (thrown (io/writer 1)) (thrown (slurp (apply str (repeat 9000 "x"))))))

(defn paths []
  (doseq [path ["a//b/" "/" "/a" "a" "" ".x/.y"] :let [file (io/file path)]]
    (show (pr-str path) (str file) (.getName file) (.getParent file) (.isAbsolute file) (.isHidden file) (hash file)))
  (show "children" (map str [(io/file "a" "b" "c") (File. "" "b") (File. "/" "b") (io/file nil "b")])
        (thrown (io/file "a" "/b")) (= (io/file "a") (io/file "a/")) (compare (io/file "a") (io/file "c")))
  (show "canonical" (.getCanonicalPath (io/file "/no-such/../none/./x"))))

(defn -main [& _]
  (encodings)
  (readers)
  (writers)
  (paths)
  (.println System/out "System/out"))
