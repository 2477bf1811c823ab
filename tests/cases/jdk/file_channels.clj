(ns jdk.file-channels
  "FileChannel, RandomAccessFile, descriptors, and the adapters of Channels."
  (:require [clojure.string :as str])
  (:import (java.io ByteArrayInputStream ByteArrayOutputStream File FileDescriptor FileInputStream FileOutputStream
                    FileReader FileWriter RandomAccessFile)
           (java.nio ByteBuffer)
           (java.nio.channels AsynchronousFileChannel Channels CompletionHandler FileChannel FileChannel$MapMode)
           (java.nio.charset StandardCharsets)
           (java.nio.file OpenOption StandardOpenOption)))

(defmacro show [& forms]
  `(do ~@(for [form forms]
           `(println (pr-str '~form)
                     (str/replace (pr-str (try ~form (catch Exception e# [(class e#) (ex-message e#)])))
                                  #"/tmp/channels\d+" "FILE")))))

(defn scratch ^File [text] (doto (File/createTempFile "channels" nil) .deleteOnExit (spit text)))
(defn opening ^OpenOption/1 [names] (into-array OpenOption (map #(StandardOpenOption/valueOf (name %)) names)))
(defn open ^FileChannel [^File file & options] (FileChannel/open (.toPath file) (opening options)))
(defn buffer ^ByteBuffer [^String text] (ByteBuffer/wrap (.getBytes text)))
(defn room ^ByteBuffer [size] (ByteBuffer/allocate size))
(defn filled [^ByteBuffer buffer] (str (.decode StandardCharsets/UTF_8 (.flip buffer))))

(defn reading-and-writing []
  (let [file (scratch "0123456789")]
    (with-open [channel (open file :READ :WRITE)]
      (show (let [b (room 4)] [(.read channel b) (filled b) (.position channel)])
            (let [b (ByteBuffer/allocateDirect 4)] [(.read channel b 8) (filled b) (.position channel)])
            (.read channel (room 1) 10) (.read channel (room 0)) (.read channel (room 1) -1)
            (.read channel (.asReadOnlyBuffer (room 1)))
            (let [all [(room 2) (room 0) (room 9)]]
              [(.read channel ^ByteBuffer/1 (into-array ByteBuffer all)) (map filled all)])
            (.read channel ^ByteBuffer/1 (into-array ByteBuffer [(room 1)]))
            (.write channel (.asReadOnlyBuffer (buffer "ab"))) (.write channel (buffer "X") 1)
            (.write channel (into-array ByteBuffer (map buffer ["no" "c" "de"])) 1 2) (slurp file) (.size channel)
            (.position (.truncate channel 5)) (.size (.truncate channel 50)) (.truncate channel -1)
            (.position channel -1) (.write (.position channel 7) (buffer "z")) (.force channel true)
            (map int (slurp file))))
    (with-open [reading (open file)
                appending (open file :APPEND)]
      (show (.write reading (buffer "a")) (.truncate reading 0) (.read appending (room 1)) (.position appending)
            (.write appending (buffer "!")) (.size reading) (open file :READ :APPEND)
            (.close reading) (.isOpen reading) (.size reading) (.read reading (room 1))
            (do (.interrupt (Thread/currentThread)) (.size appending)) [(Thread/interrupted) (.isOpen appending)]))))

(defn transfers []
  (let [target (scratch "")
        large (apply str (range 30000))]
    (with-open [from (open (scratch large))
                to (open target :READ :WRITE)]
      (show (.transferTo from 2 5 to) (.transferTo from (- (count large) 2) 99 to) (.transferTo from 999999 1 to)
            [(.position from) (.position to) (slurp target)] (.transferTo from -1 1 to) (.transferTo to 0 1 from)
            (.transferFrom to from 1 3)
            (.transferFrom to (Channels/newChannel (ByteArrayInputStream. (.getBytes "xy"))) 7 9)
            [(.position from) (.position to) (slurp target)]
            (let [out (ByteArrayOutputStream.)]
              [(.transferTo from 0 Long/MAX_VALUE (Channels/newChannel out)) (= large (str out))])
            (.transferFrom to (.position from 0) 0 Long/MAX_VALUE) (= large (slurp target))))))

(defn maps-and-locks []
  (let [file (scratch "abcdef")]
    (with-open [channel (open file :READ :WRITE)
                reading (open file)]
      (show (char (.get (.map reading FileChannel$MapMode/READ_ONLY 2 3) 1))
            (.put (.map reading FileChannel$MapMode/READ_ONLY 0 1) (byte 1))
            (.map reading FileChannel$MapMode/READ_WRITE 0 1) (.map reading FileChannel$MapMode/READ_ONLY 0 99)
            (.map channel FileChannel$MapMode/READ_ONLY 0 -1) (.map channel FileChannel$MapMode/READ_ONLY 0 3000000000)
            (do (doto (.map channel FileChannel$MapMode/READ_WRITE 5 3) (.put (.getBytes "XYZ")) .force) (slurp file))
            (do (.put (.map channel FileChannel$MapMode/PRIVATE 0 1) (byte 48)) (slurp file)))
      (let [lock (.lock channel 2 3 false)]
        (show [(.position lock) (.size lock) (.isShared lock) (.isValid lock) (identical? channel (.channel lock))]
              (for [[start size] [[0 2] [0 3] [4 1] [5 1] [0 0] [5 0] [3 -1]]] (.overlaps lock start size))
              (.tryLock channel) (.tryLock reading 4 1 true) (.lock reading) (.lock channel -1 1 false)
              (with-open [other (.tryLock reading 5 0 true)] [(.size other) (.isShared other)])
              (do (.release lock) (.release lock) (.isValid lock))
              (let [whole (.tryLock channel)] (.close channel) [(.isValid whole) (.isValid (.lock reading 0 9 true))])
              (.release lock))))))

(defn random-access []
  (let [file (scratch "one\r\ntwo\rthree\n\nfour")]
    (with-open [data (RandomAccessFile. file "rw")]
      (show (vec (repeatedly 6 (fn [] [(.readLine data) (.getFilePointer data)])))
            (doto data (.setLength 0) (.writeInt -2) (.writeLong 3) (.writeUTF "é€") (.writeDouble 0.5)
                  (.writeFloat 1.5) (.writeShort 65535) (.writeChars "a") (.writeBytes "b") (.writeBoolean true)
                  (.write 200) (.seek 0) (-> .length println) (.seek -1))
            [(.readInt data) (.readLong data) (.readUTF data) (.readDouble data) (.readFloat data)
             (.readUnsignedShort data) (.readChar data) (.readByte data) (.readBoolean data) (.read data) (.read data)]
            (.readInt data) (do (.seek data 30) [(.skipBytes data 99) (.skipBytes data -1) (.read data (byte-array 1))])
            (do (.position (.getChannel data) 3) (.getFilePointer data)) (do (.setLength data 2) (.getFilePointer data))
            (.sync (.getFD data)) (.close (.getChannel data)) (.valid (.getFD data)) (.read data) (.length data)))
    (show (RandomAccessFile. file "w") (RandomAccessFile. (str file "x") "r")
          (with-open [data (RandomAccessFile. (str file) "r")] (.write data 1))
          (with-open [data (RandomAccessFile. file "r")] (.write (.getChannel data) (buffer "a"))))))

(defn streams []
  (let [file (scratch "0123456789")]
    (with-open [in (FileInputStream. file)]
      (show (identical? (.getChannel in) (.getChannel in)) (identical? (.getFD in) (.getFD in))
            [(.skip in 4) (.position (.getChannel in)) (.skip in -2) (.available in)
             (.read (FileInputStream. (.getFD in)))]
            (.read (FileReader. (.getFD in))) (.skip in 99) (.read in)
            (.close in) (.isOpen (.getChannel in)) (.valid (.getFD in)) (.sync (.getFD in))))
    (with-open [out (FileOutputStream. file true)]
      (show (.position (.getChannel out)) (.write (.getChannel out) (buffer "a"))
            (doto (FileWriter. (.getFD out)) (.write "b") .close (-> class println) (.write "c"))
            (.write out 1) (slurp file)))
    (flush)
    (.write (FileOutputStream. FileDescriptor/out) (.getBytes "straight to the descriptor\n"))
    (show (.valid (FileDescriptor.)) (.read (FileInputStream. (FileDescriptor.))) (FileInputStream. (str "a" (char 0)))
          (File/createTempFile "ab" nil) (some? (re-matches #"channels\d+\.tmp" (.getName file))))))

(defn adapters []
  (let [file (scratch "")]
    (with-open [out (Channels/newWriter (open file :WRITE) "UTF-16LE")] (.write out "héllo"))
    (with-open [out (Channels/newOutputStream (open file :APPEND))] (.write out 33) (.write out (byte-array 1)))
    (show (slurp (Channels/newReader (open file) StandardCharsets/UTF_16LE))
          (with-open [in (Channels/newInputStream (open file))]
            [(.read in) (.skip in 1) (.available in) (vec (.readAllBytes in)) (.read in)])
          (let [channel (Channels/newChannel (ByteArrayInputStream. (byte-array 20000)))]
            [(.read channel (room 0)) (.read channel (room 30000)) (.read channel (room 1))])
          (.write (doto (Channels/newChannel (ByteArrayOutputStream.)) .close) (buffer "a")))))

(defn asynchronous []
  (let [channel (AsynchronousFileChannel/open (.toPath (scratch "")) (opening [:READ :WRITE]))
        result (promise)]
    (show @(.write channel (buffer "abc") 1) (.size channel)
          (do (.read channel (room 9) 2 :attached
                     (reify CompletionHandler
                       (completed [_ count attachment] (deliver result [count attachment]))
                       (failed [_ failure _] (deliver result failure))))
              @result)
          (let [^java.nio.channels.FileLock lock @(.lock channel)] [(.channel lock) (= channel (.acquiredBy lock))])
          (.tryLock channel) (.close channel) @(.read channel (room 1) 0))))

(defn -main [] (reading-and-writing) (transfers) (maps-and-locks) (random-access) (streams) (adapters) (asynchronous))
