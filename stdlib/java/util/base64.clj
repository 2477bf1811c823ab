(ns java.util.base64
  (:require [kiln.class :refer [defclass extend-class]])
  (:import (java.io ByteArrayOutputStream InputStream IOException OutputStream)
           (java.nio ByteBuffer)
           (java.nio.charset StandardCharsets)
           (java.util Arrays Objects)
           (kiln.lang Base64Groups)))

(def ^:private ^:const basic-digits "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/")
(def ^:private ^:const url-digits "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_")
(def ^:private ^:const pad 61)

(defmacro ^:private unsigned-at [array index] `(bit-and (aget ~array ~index) 255))
(defmacro ^:private put! [array index value] `(aset ~array ~index (unchecked-byte ~value)))
(defmacro ^:private reject [& parts] `(throw (IllegalArgumentException. (str ~@parts))))

(defn- latin-bytes ^bytes [^String text] (.getBytes text StandardCharsets/ISO_8859_1))

(defn- take-remaining ^bytes [^ByteBuffer buffer]
  (let [taken (byte-array (.remaining buffer))]
    (.get buffer taken)
    taken))

(defn- copy-result ^long [^bytes result ^bytes target activity]
  (when (< (alength target) (alength result))
    (reject "Output byte array is too small for " activity " all input bytes"))
  (System/arraycopy result 0 target 0 (alength result))
  (alength result))

(defn- encode-digits ^bytes [^bytes source ^bytes digits pads?]
  (let [n (alength source)
        digit-count (quot (+ (* 4 n) 2) 3)
        text (byte-array (* 4 (quot (+ n 2) 3)))
        groups (Base64Groups/encode source digits text)
        from (* 3 groups), to (* 4 groups)]
    (when (< from n)
      (let [bits (bit-or (bit-shift-left (unsigned-at source from) 10)
                         (if (< (inc from) n) (bit-shift-left (unsigned-at source (inc from)) 2) 0))]
        (aset text to (aget digits (bit-shift-right bits 12)))
        (aset text (+ to 1) (aget digits (bit-and (bit-shift-right bits 6) 63)))
        (aset text (+ to 2) (aget digits (bit-and bits 63)))))
    (Arrays/fill text digit-count (alength text) (byte pad))
    (if pads? text (Arrays/copyOf text digit-count))))

(defn- break-lines ^bytes [^bytes text ^long width ^bytes separator]
  (let [breaks (quot (dec (alength text)) width)
        stride (+ width (alength separator))
        lines (byte-array (+ (alength text) (* breaks (alength separator))))]
    (dotimes [i (inc breaks)]
      (System/arraycopy text (* i width) lines (* i stride) (min width (- (alength text) (* i width))))
      (when (< i breaks)
        (System/arraycopy separator 0 lines (+ (* i stride) width) (alength separator))))
    lines))

(defn- digit-values
  "The value of each byte as a digit, or -1."
  ^bytes [^String digits]
  (let [values (byte-array 256)]
    (dotimes [i 256] (put! values i (.indexOf digits (int i))))
    values))

(defn- check-ending
  "Checks the text from `end` on, which is empty or starts with padding. `spare` bits were left over."
  [^bytes text ^bytes values mime? end spare]
  (let [n (alength text), end (long end), spare (long spare)
        after (+ end (if (== spare 4) 2 1))]
    (when (and (< end n) (or (zero? spare) (> after n) (not (== pad (aget text (dec after))))))
      (reject "Input byte array has wrong 4-byte ending unit"))
    (when (== spare 6) (reject "Last unit does not have enough valid bits"))
    (loop [i after]
      (when (< i n)
        (if (and mime? (neg? (aget values (unsigned-at text i))))
          (recur (inc i))
          (reject "Input byte array has incorrect ending byte at " (if mime? (inc i) i)))))))

(defn- unpadded-length ^long [^bytes text]
  (loop [n (alength text)]
    (if (and (pos? n) (== pad (aget text (dec n)))) (recur (dec n)) n)))

(defn- decode-digits ^bytes [^bytes text ^bytes digits ^bytes values mime?]
  (let [n (alength text)
        decoded (byte-array (quot (* 3 (unpadded-length text)) 4))]
    (when (and (== n 1) (not mime?))
      (reject "Input byte[] should at least have 2 bytes for base64 bytes"))
    (loop [from 0, to 0, bits 0, spare 0]
      (let [groups (if (zero? spare) (Base64Groups/decode text from digits values decoded to) 0)
            from (+ from (* 4 groups)), to (+ to (* 3 groups))]
        (if (or (== from n) (== pad (aget text from)))
          (do (check-ending text values mime? from spare)
              (if (== to (alength decoded)) decoded (Arrays/copyOf decoded to)))
          (let [value (long (aget values (unsigned-at text from)))
                joined (bit-or (bit-shift-left bits 6) value)]
            (cond (neg? value) (if mime?
                                 (recur (inc from) to bits spare)
                                 (reject "Illegal base64 character " (Long/toString (aget text from) 16)))
                  (zero? spare) (recur (inc from) to value 6)
                  :else (do (put! decoded to (bit-shift-right joined (- spare 2)))
                            (recur (inc from) (inc to) joined (- spare 2))))))))))

(defclass java.util.Base64$Encoder [^bytes digits ^boolean pads ^long width ^bytes separator]
  (^:private new [_ ^bytes digits ^boolean pads ^long width ^bytes separator])

  (^bytes encode [_ ^bytes source]
    (let [text (encode-digits source digits pads)]
      (if (pos? width) (break-lines text width separator) text)))
  (^int encode [this ^bytes source ^bytes target] (copy-result (.encode this source) target "encoding"))
  (^ByteBuffer encode [this ^ByteBuffer source] (ByteBuffer/wrap (.encode this (take-remaining source))))
  (^String encodeToString [this ^bytes source] (String. (.encode this source) StandardCharsets/ISO_8859_1))
  (^Base64$Encoder withoutPadding [this] (if pads (Base64$Encoder. digits false width separator) this)))

(defclass java.util.Base64$Decoder [^bytes digits ^bytes values ^boolean mime]
  (^:private new [_ ^bytes digits ^bytes values ^boolean mime])

  (^bytes decode [_ ^bytes text] (decode-digits text digits values mime))
  (^bytes decode [this ^String text] (.decode this (latin-bytes text)))
  (^int decode [this ^bytes text ^bytes target] (copy-result (.decode this text) target "decoding"))
  (^ByteBuffer decode [this ^ByteBuffer text]
    ;; Bad text must leave the position where it was.
    (let [decoded (.decode this (take-remaining (.duplicate text)))]
      (.position text (.limit text))
      (ByteBuffer/wrap decoded))))

(defclass ^:final java.util.Base64 []
  (^:private new [_])
  (def ^:private ^Base64$Encoder ENCODER (Base64$Encoder. (latin-bytes basic-digits) true 0 nil))
  (def ^:private ^Base64$Encoder URL_ENCODER (Base64$Encoder. (latin-bytes url-digits) true 0 nil))
  (def ^:private ^Base64$Encoder MIME_ENCODER (Base64/getMimeEncoder 76 (latin-bytes "\r\n")))
  (def ^:private ^Base64$Decoder DECODER
    (Base64$Decoder. (latin-bytes basic-digits) (digit-values basic-digits) false))
  (def ^:private ^Base64$Decoder URL_DECODER
    (Base64$Decoder. (latin-bytes url-digits) (digit-values url-digits) false))
  (def ^:private ^Base64$Decoder MIME_DECODER
    (Base64$Decoder. (latin-bytes basic-digits) (digit-values basic-digits) true))

  (^:static ^Base64$Encoder getEncoder [] Base64/ENCODER)
  (^:static ^Base64$Encoder getUrlEncoder [] Base64/URL_ENCODER)
  (^:static ^Base64$Encoder getMimeEncoder [] Base64/MIME_ENCODER)
  (^:static ^Base64$Encoder getMimeEncoder [^int width ^bytes separator]
    (dotimes [i (alength separator)]
      (let [code (unsigned-at separator i)]
        (when (or (== code pad) (>= (.indexOf basic-digits (int code)) 0))
          (reject "Illegal base64 line separator character 0x" (Long/toString code 16)))))
    (if (< width 4)
      Base64/ENCODER
      (Base64$Encoder. (latin-bytes basic-digits) true (bit-and width -4) separator)))
  (^:static ^Base64$Decoder getDecoder [] Base64/DECODER)
  (^:static ^Base64$Decoder getUrlDecoder [] Base64/URL_DECODER)
  (^:static ^Base64$Decoder getMimeDecoder [] Base64/MIME_DECODER))

;; It holds back the bytes that do not fill a group of digits, or a line if there are lines.
(defclass ^:final EncodingStream [^Base64$Encoder encoder ^OutputStream out ^ByteArrayOutputStream held
                                  ^:unsynchronized-mutable ^boolean begun ^:unsynchronized-mutable ^boolean closed]
  :extends OutputStream
  (^:private ^void emit [_ ^long length]
    (when (pos? length)
      (let [all (.toByteArray held)]
        (when (and begun (pos? (.-width encoder))) (.write out (.-separator encoder)))
        (set! begun true)
        (.write out (.encode encoder (Arrays/copyOf all length)))
        (.reset held)
        (.write held all length (- (alength all) length)))))
  (^void write [this ^int octet] (.write this (byte-array [(unchecked-byte octet)]) 0 1))
  (^void write [this ^bytes source ^int offset ^int length]
    (when closed (throw (IOException. "Stream is closed")))
    (.write held source offset length)
    (.emit this (- (.size held) (rem (.size held) (* 3 (max 1 (quot (.-width encoder) 4)))))))
  (flush [_] (.flush out))
  (close [this]
    (when-not closed
      (set! closed true)
      (.emit this (.size held))
      (.close out))))

;; It decodes one group of digits at a time, and reads nothing after one that is padded.
(defclass ^:final DecodingStream [^Base64$Decoder decoder ^InputStream in ^:unsynchronized-mutable ^ByteBuffer ready
                                  ^:unsynchronized-mutable ^boolean ended ^:unsynchronized-mutable ^boolean closed]
  :extends InputStream
  (^:private ^bytes nextGroup [_]
    (let [group (byte-array 4)]
      (loop [length 0]
        (let [code (if (< length 4) (long (.read in)) -1)]
          (cond (neg? code) (Arrays/copyOf group length)
                (and (.-mime decoder) (not (== code pad)) (neg? (aget (.-values decoder) code))) (recur length)
                :else (do (put! group length code) (recur (inc length))))))))
  (^int read [this]
    (when closed (throw (IOException. "Stream is closed")))
    (when-not (or (.hasRemaining ready) ended)
      (set! ready (ByteBuffer/wrap (try (.decode decoder (.nextGroup this))
                                        (catch IllegalArgumentException bad (throw (IOException. (ex-message bad)))))))
      (set! ended (< (.remaining ready) 3)))
    (if (.hasRemaining ready) (bit-and (.get ready) 255) -1))
  (^int read [this ^bytes target ^int offset ^int length]
    (Objects/checkFromIndexSize offset length (alength target))
    (loop [done 0]
      (let [octet (if (< done length) (long (.read this)) -1)]
        (cond (>= octet 0) (do (put! target (+ offset done) octet) (recur (inc done)))
              (and (zero? done) (pos? length)) -1
              :else done))))
  (close [_] (set! closed true) (.close in)))

;; Apart from their classes, so that only a call links the streams.
(extend-class Base64$Encoder
  (^OutputStream wrap [this ^OutputStream out]
    (EncodingStream. this (Objects/requireNonNull out) (ByteArrayOutputStream.) false false)))

(extend-class Base64$Decoder
  (^InputStream wrap [this ^InputStream in]
    (DecodingStream. this (Objects/requireNonNull in) (ByteBuffer/allocate 0) false false)))
