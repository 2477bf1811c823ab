(ns java.nio.charset.coders
  "CharsetDecoder and CharsetEncoder, which mirror each other, and what they take and give."
  (:require [kiln.class :refer [defclass]])
  (:import (java.nio Buffer BufferOverflowException BufferUnderflowException ByteBuffer CharBuffer)
           (java.nio.charset Charset MalformedInputException StandardCharsets UnmappableCharacterException)
           (kiln.lang Coders)))

(defclass java.nio.charset.CodingErrorAction [^String label]
  (^:private new [_ ^String label])
  (def ^CodingErrorAction IGNORE (CodingErrorAction. "IGNORE"))
  (def ^CodingErrorAction REPLACE (CodingErrorAction. "REPLACE"))
  (def ^CodingErrorAction REPORT (CodingErrorAction. "REPORT"))
  (toString [_] label))

;; A reason is as in runtime/java/nio/charset/charset.h.
(def ^:private ^:const overflow 0x7FFFFFFF)

(defn- checked-length ^long [^long length]
  (if (pos? length) length (throw (IllegalArgumentException. "Non-positive length"))))

(defclass ^:final java.nio.charset.CoderResult [^long reason]
  (^:private new [_ ^long reason])
  (def ^CoderResult UNDERFLOW (CoderResult. 0))
  (def ^CoderResult OVERFLOW (CoderResult. overflow))
  (^:static ^CoderResult malformedForLength [^int length] (CoderResult. (checked-length length)))
  (^:static ^CoderResult unmappableForLength [^int length] (CoderResult. (- (checked-length length))))
  (^boolean isUnderflow [_] (zero? reason))
  (^boolean isOverflow [_] (== reason overflow))
  (^boolean isMalformed [_] (< 0 reason overflow))
  (^boolean isUnmappable [_] (neg? reason))
  (^boolean isError [this] (or (.isMalformed this) (.isUnmappable this)))
  (^int length [this] (if (.isError this) (abs reason) (throw (UnsupportedOperationException.))))
  (^void throwException [this]
    (throw (cond (.isUnderflow this) (BufferUnderflowException.)
                 (.isOverflow this) (BufferOverflowException.)
                 (.isMalformed this) (MalformedInputException. (.length this))
                 :else (UnmappableCharacterException. (.length this)))))
  ;; The JVM keeps one of each, so programs may compare them.
  (equals [_ other] (and (instance? CoderResult other) (== reason (.-reason ^CoderResult other))))
  (hashCode [_] (unchecked-int reason))
  (toString [this]
    (cond (.isUnderflow this) "UNDERFLOW"
          (.isOverflow this) "OVERFLOW"
          :else (str (if (.isMalformed this) "MALFORMED[" "UNMAPPABLE[") (abs reason) "]"))))

(defn- result-of ^CoderResult [^long reason]
  (cond (zero? reason) CoderResult/UNDERFLOW, (== reason overflow) CoderResult/OVERFLOW, :else (CoderResult. reason)))

(defn- reject [message] (throw (IllegalArgumentException. ^String message)))

(defn- check-rates [^double average ^double most]
  (when-not (and (pos? average) (<= average most)) (reject "The average must be positive, and at most the maximum")))

(defn- out-of-turn [from to]
  (let [title #(case % :reset "RESET", :coding "CODING", :end "CODING_END", :flushed "FLUSHED")]
    (throw (IllegalStateException. (str "Current state = " (title from) ", new state = " (title to))))))

(defn- skip! [^Buffer buffer ^long n] (.position buffer (int (+ (.position buffer) n))))

(defmacro ^:private defcoder
  "Defines the class with these further members. It needs fields `average`, `most` and `substitute`, which
  is what it puts in the place of bad input. `code` and `code-loop` are the names of its main methods."
  [full-name Self [code In Out code-loop] fields & members]
  (let [hint (fn [tag sym] (vary-meta sym assoc :tag tag))
        mutable #(vary-meta % assoc :unsynchronized-mutable true)
        [in out action] [(hint In 'in) (hint Out 'out) (hint 'CodingErrorAction 'action)]
        [this stage on-malformed on-unmappable] '[this stage on-malformed on-unmappable]
        call (fn [method & arguments] `(~(symbol (str "." method)) ~this ~@arguments))
        setter (fn [method field hook]
                 `(~(hint Self method) [~this ~action]
                   (set! ~field (or ~action (reject "Null action")))
                   ~(call hook action)
                   ~this))]
    `(defclass ~(with-meta full-name {:abstract true})
       [~(hint 'Charset 'owner) ~(hint 'float 'average) ~(hint 'float 'most) ~@fields
        ~@(map mutable [stage on-malformed on-unmappable])]
       ~@members
       (~(hint 'Charset 'charset) [~this] ~'owner)
       (~(hint 'CodingErrorAction 'malformedInputAction) [~this] (or ~on-malformed CodingErrorAction/REPORT))
       (~(hint 'CodingErrorAction 'unmappableCharacterAction) [~this] (or ~on-unmappable CodingErrorAction/REPORT))
       ~(setter 'onMalformedInput on-malformed 'implOnMalformedInput)
       ~(setter 'onUnmappableCharacter on-unmappable 'implOnUnmappableCharacter)

       (~(with-meta code-loop {:abstract true, :tag 'CoderResult}) [~this ~in ~out])
       (~(hint 'void 'implOnMalformedInput) [~this ~action])
       (~(hint 'void 'implOnUnmappableCharacter) [~this ~action])
       (~(hint 'void 'implReset) [~this])
       (~(hint 'CoderResult 'implFlush) [~this ~out] CoderResult/UNDERFLOW)

       (~(with-meta 'actionFor {:private true}) [~this ~(hint 'CoderResult 'error)]
        (if (.isMalformed ~'error) (.malformedInputAction ~this) (.unmappableCharacterAction ~this)))
       (~(hint Self 'reset) [~this] (.implReset ~this) (set! ~stage :reset) ~this)
       (~(hint 'CoderResult 'flush) [~this ~out]
        (case ~stage
          :flushed CoderResult/UNDERFLOW
          :end (let [result# (.implFlush ~this ~out)] (when (.isUnderflow result#) (set! ~stage :flushed)) result#)
          (out-of-turn ~stage :flushed)))
       (~(hint 'CoderResult code) [~this ~in ~out ~(hint 'boolean 'last?)]
        (let [next# (if ~'last? :end :coding)]
          (when (or (= :flushed ~stage) (and (= :end ~stage) (not ~'last?))) (out-of-turn ~stage next#))
          (set! ~stage next#))
        (loop []
          (let [stop# ~(call code-loop in out)
                ~(hint 'CoderResult 'result) (if (and ~'last? (.isUnderflow stop#) (.hasRemaining ~in))
                                               (CoderResult/malformedForLength (.remaining ~in))
                                               stop#)
                action# (if (.isError ~'result) (.actionFor ~this ~'result) CodingErrorAction/REPORT)
                replaces?# (identical? action# CodingErrorAction/REPLACE)]
            (cond (identical? action# CodingErrorAction/REPORT) ~'result
                  (and replaces?# (< (.remaining ~out) (count ~'substitute))) CoderResult/OVERFLOW
                  :else (do (when replaces?# (.put ~out ~'substitute))
                            (skip! ~in (.length ~'result))
                            (recur))))))
       (~(hint Out code) [~this ~in]
        (if-not (.hasRemaining ~in)
          (~(symbol (str Out) "allocate") 0)
          (loop [~out (do (.reset ~this) (~(symbol (str Out) "allocate") (int (* (.remaining ~in) ~'average))))]
            (let [coded# ~(call code in out true)
                  ~(hint 'CoderResult 'result) (if (.isUnderflow coded#) (.flush ~this ~out) coded#)]
              (cond (.isUnderflow ~'result) (.flip ~out)
                    (.isError ~'result) (.throwException ~'result)
                    :else (recur (.put (~(symbol (str Out) "allocate") (int (inc (* 2 (.capacity ~out)))))
                                       (.flip ~out)))))))))))

(defcoder java.nio.charset.CharsetDecoder CharsetDecoder [decode ByteBuffer CharBuffer decodeLoop]
  [^:unsynchronized-mutable ^String substitute]
  (new [_ ^Charset owner ^float average ^float most]
    (check-rates average most)
    (set! substitute "\uFFFD")
    (set! stage :reset))
  (^float averageCharsPerByte [_] average)
  (^float maxCharsPerByte [_] most)
  (^String replacement [_] substitute)
  (^CharsetDecoder replaceWith [this ^String text]
    (when-not (<= 1 (count text) most) (reject (if (empty? text) "Empty replacement" "Replacement too long")))
    (set! substitute text)
    (.implReplaceWith this text)
    this)
  (^void implReplaceWith [_ ^String text])
  (^boolean isAutoDetecting [_] false)
  (^boolean isCharsetDetected [_] (throw (UnsupportedOperationException.)))
  (^Charset detectedCharset [_] (throw (UnsupportedOperationException.))))

(defclass ^:final Decoder [^bytes state] :extends CharsetDecoder
  (new [_ ^Charset owner ^float average] (super/new owner average (float 1)) (set! state (byte-array 1)))
  (^CoderResult decodeLoop [this ^ByteBuffer in ^CharBuffer out]
    (result-of (Coders/decode (.charset this) state in out)))
  (^void implReset [_] (aset state 0 (byte 0))))

(defn- unit-bytes ^long [^Charset charset]
  (let [label (.name charset)] (cond (.contains label "UTF-16") 2, (.contains label "UTF-32") 4, :else 1)))

(defn- multi-byte-rates
  "The average and the greatest number of bytes for a character, if the charset is of China, Japan or Korea."
  [^Charset charset]
  (case (.name charset)
    ("Big5" "EUC-KR" "GB2312" "GBK" "Shift_JIS" "windows-31j") [2 2]
    "EUC-JP" [3 3]
    "ISO-2022-JP" [4 8]
    nil))

(defn new-decoder ^CharsetDecoder [charset]
  (Decoder. charset (float (if (multi-byte-rates charset) 0.5 (/ 1.0 (unit-bytes charset))))))

(defcoder java.nio.charset.CharsetEncoder CharsetEncoder [encode CharBuffer ByteBuffer encodeLoop]
  [^:unsynchronized-mutable ^bytes substitute]
  (new [_ ^Charset owner ^float average ^float most] (this/new owner average most (byte-array [(int \?)])))
  (new [_ ^Charset owner ^float average ^float most ^bytes substitute]
    (check-rates average most)
    (set! stage :reset))
  (^float averageBytesPerChar [_] average)
  (^float maxBytesPerChar [_] most)
  (^bytes replacement [_] (aclone substitute))
  (^CharsetEncoder replaceWith [this ^bytes given]
    (when-not (<= 1 (count given) most) (reject (if (empty? given) "Empty replacement" "Replacement too long")))
    (when-not (.isLegalReplacement this given) (reject "Illegal replacement"))
    (set! substitute (aclone given))
    (.implReplaceWith this substitute)
    this)
  (^void implReplaceWith [_ ^bytes given])
  (^boolean isLegalReplacement [_ ^bytes given]
    (not (.isError (.decode (new-decoder owner) (ByteBuffer/wrap given) (CharBuffer/allocate (alength given)) true))))
  (^boolean canEncode [this ^char unit] (.canEncode this (String/valueOf unit)))
  (^boolean canEncode [this ^CharSequence text]
    (when (#{:coding :end} stage) (out-of-turn stage :coding))
    (let [in (CharBuffer/wrap text)
          result (.encodeLoop (.reset this) in (ByteBuffer/allocate (int (* most (inc (.length text))))))]
      (.reset this)
      (and (.isUnderflow result) (not (.hasRemaining in))))))

(defclass ^:final Encoder [^bytes state] :extends CharsetEncoder
  (new [_ ^Charset owner ^float average ^float most ^bytes substitute]
    (super/new owner average most substitute)
    (set! state (byte-array 1)))
  (^CoderResult encodeLoop [this ^CharBuffer in ^ByteBuffer out]
    (result-of (Coders/encode (.charset this) state in out)))
  (^CoderResult implFlush [this ^ByteBuffer out]
    (let [ending (Coders/ending state)]
      (if (< (.remaining out) (alength ending))
        CoderResult/OVERFLOW
        (do (.put out ending) (.implReset this) CoderResult/UNDERFLOW))))
  (^void implReset [_] (aset state 0 (byte 0))))

(defn new-encoder ^CharsetEncoder [^Charset charset]
  (let [width (unit-bytes charset)
        ;; A lone surrogate gives the replacement, after the byte-order mark if there is one.
        replaced (.getBytes (String/valueOf (char 0xDC00)) charset)
        size (alength replaced)
        substitute (java.util.Arrays/copyOfRange replaced (int (- size width)) size)
        [average most] (if (identical? charset StandardCharsets/UTF_8)
                         [1.1 3]
                         (or (multi-byte-rates charset) [width size]))]
    (Encoder. charset (float average) (float most)
              (if (= "ISO-2022-JP" (.name charset)) (byte-array [0x21 0x29]) substitute))))

(defn- handle [action reason substitute nothing]
  (cond (identical? action CodingErrorAction/REPLACE) substitute
        (identical? action CodingErrorAction/IGNORE) nothing
        :else (.throwException (result-of reason))))

(defn- check-built-in [built-in ^Object coder]
  (when-not (identical? built-in (.getClass coder))
    (throw (UnsupportedOperationException. "Kiln's readers and writers take only the coders that a Charset gives"))))

(defn decoding-errors
  "The function by which a reader deals with bad input as this decoder would."
  [^CharsetDecoder decoder]
  (check-built-in Decoder decoder)
  #(handle (.actionFor decoder (result-of %)) % (.replacement decoder) ""))

(defn encoding-errors
  "The same for a writer."
  [^CharsetEncoder encoder]
  (check-built-in Encoder encoder)
  #(handle (.actionFor encoder (result-of %)) % (.replacement encoder) (byte-array 0)))
