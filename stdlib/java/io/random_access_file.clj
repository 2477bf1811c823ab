(ns java.io.random-access-file
  "A file that is read and written at a position of the program's choice."
  (:require [java.io.file-descriptor :refer [descriptor-of]]
            [java.nio.channels.descriptor-channel :refer [channel-of]]
            [kiln.class :refer [defclass]])
  (:import (java.io Closeable DataInput DataInputStream DataOutput DataOutputStream File FileDescriptor IOException
                    InputStream OutputStream)
           (java.nio.channels FileChannel)
           (java.util Objects)
           (kiln.lang OpenFiles)))

(defn- open-letters ^String [mode]
  (case (Objects/requireNonNull mode)
    "r" "r"
    "rw" "rwc"
    "rws" "rwcs"
    "rwd" "rwcd"
    (throw (IllegalArgumentException.
            (str "Illegal mode \"" mode "\" must be one of \"r\", \"rw\", \"rws\", or \"rwd\"")))))

(defn- read-line-of
  "Reads ahead, and then goes back to the end of the line."
  [file]
  (let [line (StringBuilder.)
        chunk (byte-array 128)
        start (OpenFiles/position file)
        finish (fn [ending] (OpenFiles/seek file (+ start (.length line) (long ending))) (.toString line))]
    (loop [i 0, size 0, after-return? false]
      (if (< i size)
        (let [unit (char (bit-and 0xFF (aget chunk i)))]
          (cond after-return? (finish (if (= unit \newline) 2 1))
                (= unit \newline) (finish 1)
                (= unit \return) (recur (inc i) size true)
                :else (do (.append line unit) (recur (inc i) size false))))
        (let [size (OpenFiles/read file chunk 0 (alength chunk) -1)]
          (cond (pos? size) (recur 0 size after-return?)
                (or after-return? (pos? (.length line))) (.toString line)))))))

;; All the streams share one descriptor, and none has a buffer.
(defclass java.io.RandomAccessFile
  [^InputStream file ^DataInputStream in ^DataOutputStream out ^boolean writable?]
  DataOutput
  DataInput
  Closeable
  (new [this ^String name ^String mode] (this/new (when name (File. name)) mode))
  (new [_ ^File location ^String mode]
    (let [letters (open-letters mode)]
      (set! file (OpenFiles/openFile (Objects/requireNonNull location) letters))
      (set! in (DataInputStream. file))
      (set! out (DataOutputStream. ^OutputStream (OpenFiles/share file true)))
      (set! writable? (not= mode "r"))))
  (^void close [_] (.close file))
  (^:final ^FileDescriptor getFD [_] (descriptor-of file))
  (^:final ^FileChannel getChannel [_] (channel-of file true writable?))

  (^long getFilePointer [_] (OpenFiles/position file))
  (^void seek [_ ^long position]
    (when (neg? position) (throw (IOException. "Negative seek offset")))
    (OpenFiles/seek file position))
  (^long length [_] (OpenFiles/size file))
  (^void setLength [_ ^long length]
    (OpenFiles/resize file length)
    (when (> (OpenFiles/position file) length) (OpenFiles/seek file length)))
  (^int skipBytes [this ^int count]
    (if (pos? count)
      (let [start (.getFilePointer this)
            end (min (+ start count) (.length this))]
        (.seek this end)
        (unchecked-int (- end start)))
      0))

  (^int read [_] (.read file))
  (^int read [_ ^bytes bytes] (.read file bytes))
  (^int read [_ ^bytes bytes ^int offset ^int length] (.read file bytes offset length))
  (^:final ^void readFully [_ ^bytes bytes] (.readFully in bytes))
  (^:final ^void readFully [_ ^bytes bytes ^int offset ^int length] (.readFully in bytes offset length))
  (^:final ^boolean readBoolean [_] (.readBoolean in))
  (^:final ^byte readByte [_] (.readByte in))
  (^:final ^int readUnsignedByte [_] (.readUnsignedByte in))
  (^:final ^short readShort [_] (.readShort in))
  (^:final ^int readUnsignedShort [_] (.readUnsignedShort in))
  (^:final ^char readChar [_] (.readChar in))
  (^:final ^int readInt [_] (.readInt in))
  (^:final ^long readLong [_] (.readLong in))
  (^:final ^float readFloat [_] (.readFloat in))
  (^:final ^double readDouble [_] (.readDouble in))
  (^:final ^String readUTF [_] (.readUTF in))
  (^:final ^String readLine [_] (read-line-of file))

  (^void write [_ ^int unit] (.write out unit))
  (^void write [_ ^bytes bytes] (.write out bytes))
  (^void write [_ ^bytes bytes ^int offset ^int length] (.write out bytes offset length))
  (^:final ^void writeBoolean [_ ^boolean value] (.writeBoolean out value))
  (^:final ^void writeByte [_ ^int value] (.writeByte out value))
  (^:final ^void writeShort [_ ^int value] (.writeShort out value))
  (^:final ^void writeChar [_ ^int value] (.writeChar out value))
  (^:final ^void writeInt [_ ^int value] (.writeInt out value))
  (^:final ^void writeLong [_ ^long value] (.writeLong out value))
  (^:final ^void writeFloat [_ ^float value] (.writeFloat out value))
  (^:final ^void writeDouble [_ ^double value] (.writeDouble out value))
  (^:final ^void writeBytes [_ ^String text] (.writeBytes out text))
  (^:final ^void writeChars [_ ^String text] (.writeChars out text))
  (^:final ^void writeUTF [_ ^String text] (.writeUTF out text)))

(defn read-at
  "Reads at a position that is not negative, and leaves the file's own as it is. Gives 0 at the end."
  [^RandomAccessFile source position array offset length]
  (OpenFiles/read (.-file source) array (long offset) (long length) (long position)))
