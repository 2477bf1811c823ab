(ns java.net.internal.http-messages
  "Reading HTTP/1 requests and responses, with llhttp.

  A client makes one `(responses in)` for each connection, and then for each response:

    (let [head (read-head responses)]     ; nil if the connection ended before the response began
      (.-status head) (.-reason head) (.-version head) (fields head) (.-content-length head) (.-keeps-alive? head)
      (body responses head-request? (fn [reusable?] ...)))

  An interim response (1xx) is a head like any other: call read-head again. After 101, or the answer to CONNECT,
  `(remainder responses)` gives the bytes of the other protocol that have been read already.

  A malformed or oversized message gives a ProtocolException, and one that is cut off an EOFException.
  The server does not block, so it fills and advances an Inbox itself."
  (:require [kiln.class :refer [defclass]])
  (:import (java.io EOFException IOException InputStream)
           (java.net ProtocolException)
           (java.util Arrays Objects)
           (kiln.lang HttpParser)))

;; What the parser has come to. http_parser.cc has the same numbers.
(def ^:const more 0)
(def ^:const head 1)
(def ^:const end 2)
(def ^:const malformed 3)
(def ^:const long-target 4)
(def ^:const large-head 5)

;; `version` is 11 for HTTP/1.1. `content-length` is -1 if the head gives none. `parts` holds the target of a request
;; or the reason of a response, and then each field's name and value.
(defclass ^:final Head
  [^:public ^String method ^:public ^long status ^:public ^String reason ^:public ^long version
   ^:public ^String/1 parts ^:public ^long content-length ^:public ^boolean chunked? ^:public ^boolean keeps-alive?]
  (^String target [_] (aget parts 0))
  ;; The first value, or nil.
  (^String field [_ ^String label]
    (loop [i 1]
      (when (< i (alength parts))
        (if (.equalsIgnoreCase label (aget parts i)) (aget parts (inc i)) (recur (+ i 2)))))))

(defn fields "A vector of [name value], as they were sent." [^Head message]
  (let [^String/1 parts (.-parts message)]
    (mapv (fn [i] [(aget parts (long i)) (aget parts (inc (long i)))]) (range 1 (alength parts) 2))))

;; What has come from the peer. The buffer holds content from `content-start` to `content-end`, and then from
;; `position` to `limit` what is yet to be parsed. One thread uses it at a time.
(defclass ^:final Inbox
  [parser ^boolean requests? ^long usual-size
   ^:public ^:unsynchronized-mutable ^bytes buffer
   ^:unsynchronized-mutable ^long content-start ^:unsynchronized-mutable ^long content-end
   ^:unsynchronized-mutable ^long position ^:public ^:unsynchronized-mutable ^long limit
   ^:public ^:unsynchronized-mutable ^long state]
  (new [_ ^boolean requests? ^long usual-size ^long most-head-bytes ^long most-fields]
    (set! parser (HttpParser/create requests? most-head-bytes most-fields))
    (set! buffer (byte-array usual-size))
    (set! state end))

  (^long contentSize [_] (- content-end content-start))
  (^long unparsedSize [_] (- limit position))
  ;; Makes room after `limit`, and gives its size. Whoever fills it calls `filled`.
  (^long room [this]
    (let [content (.contentSize this), held (+ content (.unparsedSize this))]
      (when (or (zero? held) (== limit (alength buffer)))
        (let [^bytes target (if (> (* 2 held) (alength buffer)) (byte-array (* 2 (alength buffer))) buffer)]
          (when (pos? held)
            (System/arraycopy buffer content-start target 0 content)
            (System/arraycopy buffer position target content (- held content)))
          (set! buffer target)
          (set! content-start 0)
          (set! content-end content)
          (set! position content)
          (set! limit held)))
      (- (alength buffer) limit)))
  (^void filled [_ ^long size] (set! limit (+ limit size)))
  ;; An empty buffer takes this size: a large one for a long body, or the usual one, for 0, between messages.
  (^void resize [this ^long size]
    (let [size (max size usual-size)]
      (when (and (not (== size (alength buffer))) (zero? (+ (.contentSize this) (.unparsedSize this))))
        (set! buffer (byte-array size))
        (.room this))))

  ;; Parses up to the end of a head, of a message, or of what has come, and gives the new state.
  (^long advance [_]
    (when (== content-start content-end)
      (set! content-start position)
      (set! content-end position))
    (set! state (HttpParser/parse parser buffer content-end position limit))
    (when (< state malformed)
      (set! position (HttpParser/position parser))
      (set! content-end (+ content-end (HttpParser/contentSize parser))))
    state)
  (^long take [this ^bytes target ^long offset ^long length]
    (let [size (min length (.contentSize this))]
      (System/arraycopy buffer content-start target offset size)
      (set! content-start (+ content-start size))
      size))
  (^void dropContent [_] (set! content-start content-end))
  (^void clear [this] (.dropContent this) (set! position limit))
  (^bytes takeUnparsed [_]
    (let [taken (Arrays/copyOfRange buffer position limit)]
      (set! position limit)
      taken))

  ;; These three are for the state `head`.
  (^Head head [_]
    (let [parts (HttpParser/parts parser)]
      (Head. (when requests? (HttpParser/method parser)) (HttpParser/status parser)
             (when-not requests? (aget parts 0)) (HttpParser/version parser) parts (HttpParser/contentLength parser)
             (HttpParser/isChunked parser) (HttpParser/keepsAlive parser))))
  (^boolean endsAtClose [_] (HttpParser/endsAtClose parser))
  (^void skipBody [_] (HttpParser/skipBody parser))

  (^String failure [_]
    (cond (== state long-target) "The first line is too long"
          (== state large-head) "The header fields are too large"
          :else (HttpParser/failure parser))))

;;; Responses

(defclass ^:final Responses [^InputStream in ^Inbox inbox]
  ;; False at the end of the input.
  (^:private ^boolean fill [_]
    (let [room (.room inbox), size (.read in (.-buffer inbox) (int (.-limit inbox)) (int room))]
      (when (pos? size) (.filled inbox size))
      (>= size 0)))
  (^:private ^long advance [_]
    (let [state (.advance inbox)]
      (when (>= state malformed) (throw (ProtocolException. (str "Invalid HTTP response: " (.failure inbox)))))
      state)))

(defn responses
  "The responses that come from an InputStream. By default a head may have 384 KB, as on the JVM."
  (^Responses [in] (responses in (* 384 1024)))
  (^Responses [in most-head-bytes] (Responses. in (Inbox. false 16384 (long most-head-bytes) Long/MAX_VALUE))))

(defn read-head
  "The next Head, or nil if the input ends before it begins. The body before must have been read, if there was one."
  ^Head [^Responses from]
  (let [^Inbox inbox (.-inbox from)]
    (when (== head (.-state inbox)) (.advance from))
    (loop [begun? (pos? (.unparsedSize inbox))]
      (cond (== head (.advance from)) (.head inbox)
            (.fill from) (recur true)
            begun? (throw (EOFException. "The connection ended inside the head of a response"))))))

(defclass ^:final Body [^Responses from ^Inbox inbox ^boolean ends-at-close? ^boolean keeps-alive?
                        ^:unsynchronized-mutable on-end ^:unsynchronized-mutable ^boolean ended?
                        ^:volatile-mutable ^boolean closed?] :extends InputStream
  (^:private ^void finish [this ^boolean reusable?]
    (when-let [notify (locking this (let [notify on-end] (set! on-end nil) notify))]
      (notify reusable?)))
  ;; The connection may go to another thread here, so afterwards the inbox is not touched.
  (^:private ^void noteEnd [this]
    (when (and (== end (.-state inbox)) (zero? (.contentSize inbox)))
      (set! ended? true)
      (.finish this (and keeps-alive? (zero? (.unparsedSize inbox))))))
  (^:private ^long readSome [this ^bytes target ^long offset ^long length]
    (loop []
      (cond ended? -1
            (pos? (.contentSize inbox)) (let [size (.take inbox target offset length)] (.noteEnd this) size)
            (.fill from) (do (.advance from) (.noteEnd this) (recur))
            ends-at-close? (do (set! ended? true) (.finish this false) -1)
            :else (throw (EOFException. "Premature EOF")))))

  (^int read [this]
    (let [one (byte-array 1)]
      (if (pos? (.read this one 0 1)) (bit-and (aget one 0) 255) -1)))
  (^int read [this ^bytes target ^int offset ^int length]
    (Objects/checkFromIndexSize offset length (alength target))
    (when closed? (throw (IOException. "stream is closed")))
    (if (zero? length)
      0
      (try (.readSome this target offset length)
           (catch java.io.InterruptedIOException e (throw e))
           (catch IOException e (set! closed? true) (.finish this false) (throw e)))))
  (available [_] (if (or ended? closed?) 0 (.contentSize inbox)))
  (close [this]
    (when-not (or closed? ended?)
      (set! closed? true)
      (when (== end (.-state inbox))
        (.dropContent inbox)
        (.noteEnd this)))
    (set! closed? true)
    (.finish this false)))

(defn body
  "The content of the response whose head was just read, without its framing. `empty?` is for the answer to HEAD.
  `on-end` is called once, when the content has been read, has failed or is closed, with whether the connection can
  carry another request. For a response without content that is at once. A read that times out can be tried again."
  ^InputStream [^Responses from empty? on-end]
  (let [^Inbox inbox (.-inbox from)
        _ (when empty? (.skipBody inbox))
        stream (Body. from inbox (.endsAtClose inbox) (.-keeps-alive? (.head inbox)) on-end false false)]
    (.advance from)
    (.noteEnd stream)
    stream))

(defn remainder "What has been read beyond the last head." ^bytes [^Responses from]
  (.takeUnparsed ^Inbox (.-inbox from)))
