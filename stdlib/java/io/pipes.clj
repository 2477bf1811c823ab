(ns java.io.pipes
  "The streams that connect two threads: PipedInputStream, PipedOutputStream, PipedReader and PipedWriter."
  (:require [java.io.stream-parts :refer [read-one write-one]]
            [kiln.class :refer [defclass defclasses]])
  (:import (java.io IOException InputStream InterruptedIOException OutputStream Reader Writer)
           (java.util Objects)))

(def ^:private ^:const default-size 1024)
(def ^:private ^:const patience "How often a waiting thread looks whether the other has died, in milliseconds." 1000)

(defn- fail [^String message] (throw (IOException. message)))
(defn- dead? [^Thread thread] (and thread (not (.isAlive thread))))

(defn- checked-size ^long [^long size]
  (when-not (pos? size) (throw (IllegalArgumentException. "Pipe size <= 0")))
  size)

;; A ring of bytes or characters, which its monitor guards. `reader` and `writer` are the threads that came last.
(defclass ^:final Ring [units ^long capacity
                        ^:unsynchronized-mutable ^long start
                        ^:unsynchronized-mutable ^long size
                        ^:unsynchronized-mutable ^Thread reader
                        ^:unsynchronized-mutable ^Thread writer
                        ^:unsynchronized-mutable ^boolean connected
                        ^:unsynchronized-mutable ^boolean reader-closed
                        ^:unsynchronized-mutable ^boolean writer-closed]
  (new [_ units] (set! capacity (long (count units))))
  (^:private ^void pause [this]
    (try (.wait this patience)
         (catch InterruptedException _ (throw (InterruptedIOException.)))))
  (^void connect [this]
    (locking this
      (when connected (fail "Already connected"))
      (set! connected true)))
  (^void checkReadable [this]
    (locking this
      (cond (not connected) (fail "Pipe not connected")
            reader-closed (fail "Pipe closed")
            (and (zero? size) (not writer-closed) (dead? writer)) (fail "Write end dead"))))
  (^long available [this] (locking this size))

  (^long take [this array ^long offset ^long length]
    (Objects/checkFromIndexSize offset length (long (count array)))
    (if (zero? length)
      0
      (locking this
        (.checkReadable this)
        (set! reader (Thread/currentThread))
        ;; Another thread may yet take the place of a writer that has died.
        (loop [chances 2]
          (when (and (zero? size) (not writer-closed))
            (cond reader-closed (fail "Pipe closed")
                  (and (dead? writer) (zero? chances)) (fail "Pipe broken"))
            (let [chances (if (dead? writer) (dec chances) chances)]
              (.pause this)
              (recur chances))))
        (let [n (min length size), before-wrap (min n (- capacity start))]
          (System/arraycopy units start array offset before-wrap)
          (System/arraycopy units 0 array (+ offset before-wrap) (- n before-wrap))
          (set! start (rem (+ start n) capacity))
          (set! size (- size n))
          (.notifyAll this)
          (if (zero? n) -1 n)))))
  (^void give [this array ^long offset ^long length]
    (Objects/checkFromIndexSize offset length (long (count array)))
    (locking this
      (loop [given 0]
        (when (< given length)
          (cond (or reader-closed writer-closed) (fail "Pipe closed")
                (dead? reader) (fail "Read end dead"))
          (set! writer (Thread/currentThread))
          (let [end (rem (+ start size) capacity), n (min (- length given) (- capacity size) (- capacity end))]
            (System/arraycopy array (+ offset given) units end n)
            (set! size (+ size n))
            (if (zero? n) (.pause this) (.notifyAll this))
            (recur (+ given n)))))))

  (^void closeReader [this]
    (locking this
      (set! reader-closed true)
      (set! size 0)
      (.notifyAll this)))
  (^void closeWriter [this]
    (locking this
      (set! writer-closed true)
      (.notifyAll this))))

(defn- joined "The ring, for a writer that has none yet." [current ^Ring ring]
  (when current (fail "Already connected"))
  (doto ring .connect))

(defn- required ^Ring [ring] (or ring (fail "Pipe not connected")))

(defclasses
  (defclass java.io.PipedInputStream [^Ring ring] :extends InputStream
    (new [_] (this/new default-size))
    (new [_ ^int size] (set! ring (Ring. (byte-array (checked-size size)))))
    (new [_ ^PipedOutputStream source] (this/new source default-size))
    (new [this ^PipedOutputStream source ^int size] (this/new size) (.connect source this))
    (^void connect [this ^PipedOutputStream source] (.connect source this))
    (^int read [this] (read-one this))
    (^int read [_ ^bytes array ^int offset ^int length] (.take ring array offset length))
    (^int available [_] (.available ring))
    (^void close [_] (.closeReader ring)))

  (defclass java.io.PipedOutputStream [^:volatile-mutable ^Ring ring] :extends OutputStream
    (new [_])
    (new [this ^PipedInputStream sink] (.connect this sink))
    (^void connect [_ ^PipedInputStream sink] (set! ring (joined ring (.-ring sink))))
    (^void write [this ^int number] (write-one this number))
    (^void write [_ ^bytes array ^int offset ^int length] (.give (required ring) array offset length))
    (^void close [_] (some-> ring .closeWriter))))

(defclasses
  (defclass java.io.PipedReader [^Ring ring] :extends Reader
    (new [_] (this/new default-size))
    (new [_ ^int size] (set! ring (Ring. (char-array (checked-size size)))))
    (new [_ ^PipedWriter source] (this/new source default-size))
    (new [this ^PipedWriter source ^int size] (this/new size) (.connect source this))
    (^void connect [this ^PipedWriter source] (.connect source this))
    (^int read [_ ^chars array ^int offset ^int length] (.take ring array offset length))
    (^boolean ready [_]
      (.checkReadable ring)
      (pos? (.available ring)))
    (^void close [_] (.closeReader ring)))

  (defclass java.io.PipedWriter [^:volatile-mutable ^Ring ring ^:volatile-mutable ^boolean closed] :extends Writer
    (new [_])
    (new [this ^PipedReader sink] (.connect this sink))
    (^void connect [_ ^PipedReader sink]
      (when (or closed (.-reader-closed ^Ring (.-ring sink))) (fail "Pipe closed"))
      (set! ring (joined ring (.-ring sink))))
    (^void write [_ ^chars array ^int offset ^int length] (.give (required ring) array offset length))
    (^void flush [_] (when (and ring (or closed (.-reader-closed ring))) (fail "Pipe closed")))
    (^void close [_]
      (set! closed true)
      (some-> ring .closeWriter))))
