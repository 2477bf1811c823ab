(ns java.lang.child-pipes
  "This process's ends of the pipes to a child, as streams."
  (:require [java.io.stream-parts :refer [read-one write-one]]
            [kiln.class :refer [defclass]])
  (:import (java.io BufferedInputStream BufferedOutputStream ByteArrayInputStream IOException InputStream OutputStream)
           (kiln.lang Subprocesses)))

(defn- refuse [] (throw (IOException. "Stream closed")))

;; Closing never waits. A descriptor that is in use is closed afterwards, so that its number cannot come to mean
;; another file in the middle of a call. A negative one stands for a stream that has been redirected.
(defclass ^:final PipeEnd [^:unsynchronized-mutable ^long descriptor
                           ^:unsynchronized-mutable ^long users
                           ^:unsynchronized-mutable ^boolean closed]
  (new [_ ^long descriptor] (set! closed (neg? descriptor)))
  ;; The result of (f descriptor), or nil if it is closed.
  (use [this f]
    (when (locking this (when-not closed (set! users (inc users))))
      (try (f descriptor)
           (finally (locking this
                      (set! users (dec users))
                      (.releaseIfIdle this))))))
  (^void close [this]
    (locking this
      (set! closed true)
      (.releaseIfIdle this)))
  (^:private ^void releaseIfIdle [_]
    (when (and closed (zero? users) (not (neg? descriptor)))
      (Subprocesses/close descriptor)
      (set! descriptor -1))))

(defclass ^:final PipeWriter [^PipeEnd end] :extends OutputStream
  (^void write [this ^int number] (write-one this number))
  (^void write [_ ^bytes array ^int offset ^int length]
    (or (.use end #(do (Subprocesses/write (long %) array offset length) true)) (refuse)))
  (^void close [_] (.close end)))

;; `reading` is held during a read. Once the child has exited, `leftover` takes the place of the pipe.
(defclass ^:final PipeReader [^PipeEnd end reading ^:volatile-mutable ^InputStream leftover
                              ^:volatile-mutable ^boolean closed] :extends InputStream
  (new [_ ^PipeEnd end] (set! reading (Object.)))
  (^int read [this] (read-one this))
  (^int read [_ ^bytes array ^int offset ^int length]
    (locking reading
      (cond closed (refuse)
            leftover (.read leftover array offset length)
            :else (let [n (long (or (.use end #(Subprocesses/read (long %) array offset length)) (refuse)))]
                    (if (and (zero? n) (pos? length)) -1 n)))))
  (^int available [_]
    (or (.use end #(Subprocesses/available (long %)))
        (if (and leftover (not closed)) (.available leftover) (refuse))))
  (^void close [_]
    (set! closed true)
    (.close end))
  ;; Frees the descriptor, though the program may never close the stream, and a grandchild may keep the pipe open.
  (^void drain [_]
    (locking reading
      (let [array (byte-array (long (or (.use end #(Subprocesses/available (long %))) 0)))
            n (if (zero? (alength array)) 0 (.use end #(Subprocesses/read (long %) array 0 (alength array))))]
        (set! leftover (ByteArrayInputStream. array 0 (int (or n 0))))
        (.close end)))))

;; A plain BufferedInputStream could not be closed while another thread waits in a read.
(defclass ^:final ChildOutput [^PipeReader source] :extends BufferedInputStream
  (new [_ ^PipeReader source] (super/new source))
  (^int read [this] (if (.-closed source) (refuse) (super/.read this)))
  (^int read [this ^bytes array ^int offset ^int length]
    (if (.-closed source) (refuse) (super/.read this array offset length)))
  (^void close [_] (.close source)))

(defn input-of
  "The stream that writes to a child. A redirected one rejects every write at once."
  ^OutputStream [^PipeEnd end]
  (if (.-closed end) (PipeWriter. end) (BufferedOutputStream. (PipeWriter. end))))

(defn output-of
  "The stream that reads from a child. A redirected one is empty."
  ^InputStream [^long descriptor]
  (if (neg? descriptor)
    (ByteArrayInputStream. (byte-array 0))
    (ChildOutput. (PipeReader. (PipeEnd. descriptor)))))

(defn drain [output]
  (when (instance? ChildOutput output) (.drain ^PipeReader (.-source ^ChildOutput output))))
