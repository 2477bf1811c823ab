(ns java.util.scanner
  (:require [java.nio.charset.charset]
            [java.util.stream.streams :refer [stream-of-calls]]
            [kiln.class :refer [defclass]])
  (:import (java.io Closeable File FileInputStream IOException InputStream InputStreamReader Reader)
           (java.nio CharBuffer)
           (java.nio.channels Channels ReadableByteChannel)
           (java.nio.charset Charset StandardCharsets)
           (java.nio.file Files OpenOption Path)
           (java.util InputMismatchException Iterator Locale NoSuchElementException Objects)
           (java.util.regex MatchResult Matcher Pattern)
           (java.util.stream Stream)
           (kiln.lang Locales)))

(def ^:private ^:const least-read 8192)

(defn- mismatch [^String message] (throw (InputMismatchException. message)))

(defn- checked-radix ^long [^long radix]
  (if (<= 2 radix 36) radix (throw (IllegalArgumentException. (str "radix:" radix)))))

;;; Numbers

(defn- short-numeral?
  "Whether the token is a sign and digits, which a long can hold."
  [^String token]
  (let [n (.length token), start (if (and (> n 1) (= \- (.charAt token 0))) 1 0)]
    (and (<= 1 n 18) (loop [i start] (or (== i n) (and (<= 48 (int (.charAt token i)) 57) (recur (inc i))))))))

(defn- separators
  "The locale's separators of groups and of the fraction."
  [locale]
  (let [sample (String/format ^Locale locale "%,.1f" (object-array [1111.1]))]
    [(if (== 7 (count sample)) (nth sample 1) \,) (nth sample (- (count sample) 2))]))

(defn- plain-numeral
  "The token as Java would write it, or nil if its separators are out of place."
  ^String [^String token [grouping decimal]]
  (let [marked (.replace (.replace token (char grouping) \_) (char decimal) \.)]
    (when-not (or (.contains token "_") (and (not= \. decimal) (not= \. grouping) (.contains token ".")))
      (if (.contains marked "_")
        (when (re-matches #"[-+]?[1-9a-zA-Z][0-9a-zA-Z]{0,2}(_[0-9a-zA-Z]{3})+([.eE][^_]*)?" marked)
          (.replace marked "_" ""))
        marked))))

(defn- integer-in [token ^long radix separators]
  (when-let [numeral (plain-numeral token separators)]
    (try (BigInteger. numeral (int radix)) (catch NumberFormatException _))))

(defn- decimal-numeral ^String [token separators]
  (some->> (plain-numeral token separators) (re-matches #"[-+]?(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?")))

(defn- real-numeral [^String token separators]
  (or (decimal-numeral token separators)
      (re-matches #"[-+]?(?:NaN|Infinity|0[xX]\p{XDigit}*\.\p{XDigit}+[pP][-+]?\d+)"
                  (.replace token "\u221E" "Infinity"))))

;;; Text

(defmacro ^:private run-end
  "The first index from `from` on whose character `c` fails the test."
  [[c text from] test]
  `(let [text# ~text]
     (loop [i# ~from] (if (and (< i# (.length text#)) (let [~c (.charAt text# i#)] ~test)) (recur (inc i#)) i#))))

(defmacro ^:private line-break? [c]
  `(let [code# (int ~c)]
     (if (< code# 0x85) (or (== code# 10) (== code# 13)) (or (== code# 0x85) (== code# 0x2028) (== code# 0x2029)))))

(defn- matcher-on ^Matcher [^Pattern pattern ^String text from to]
  (-> (.matcher pattern text) (.useTransparentBounds true) (.useAnchoringBounds false) (.region (int from) (int to))))

(defn- may-depend-on-end?
  "Whether more text might undo a match that reaches the end."
  [^Pattern pattern]
  (some #(.contains (.pattern pattern) ^String %) ["$" "\\b" "\\B" "\\z" "\\Z" "(?!"]))

(defn- reader-of ^Readable [^InputStream in ^Charset charset] (InputStreamReader. in charset))
(defn- charset-named ^Charset [label] (Charset/forName (Objects/requireNonNull label "charsetName")))

;; `text` is what has been read, and `position` is the start of what has not been taken. `source` is nil once it has
;; ended, and `pattern` for the default delimiter. The next token is from `start` to `end`, unless `end` is negative.
;; The last match is `result`, or else what is from `match-start` to `match-end` of `matched`.
(defclass ^:final java.util.Scanner
  [^Readable input ^:unsynchronized-mutable ^Readable source ^:unsynchronized-mutable ^String text
   ^:unsynchronized-mutable ^long position ^:unsynchronized-mutable ^long start ^:unsynchronized-mutable ^long end
   ^:unsynchronized-mutable ^Pattern pattern ^:unsynchronized-mutable ^Locale own-locale
   ^:unsynchronized-mutable own-separators ^:unsynchronized-mutable ^long own-radix
   ^:unsynchronized-mutable ^MatchResult result ^:unsynchronized-mutable ^String matched
   ^:unsynchronized-mutable ^long match-start ^:unsynchronized-mutable ^long match-end
   ^:unsynchronized-mutable ^IOException failure ^:unsynchronized-mutable ^boolean closed]
  Iterator Closeable
  (new [this ^Readable input] (set! source (Objects/requireNonNull input "source")) (set! text "") (.reset this))
  (new [this ^String text] (Objects/requireNonNull text) (.reset this))
  (new [_ ^InputStream in] (this/new (reader-of in StandardCharsets/UTF_8)))
  (new [_ ^InputStream in ^Charset charset] (this/new (reader-of in charset)))
  (new [_ ^InputStream in ^String label] (this/new (reader-of in (charset-named label))))
  (new [_ ^File file] (this/new file StandardCharsets/UTF_8))
  (new [_ ^File file ^Charset charset] (this/new (reader-of (FileInputStream. file) charset)))
  (new [_ ^File file ^String label] (this/new file (charset-named label)))
  (new [_ ^Path path] (this/new path StandardCharsets/UTF_8))
  (new [_ ^Path path ^Charset charset]
    (this/new (reader-of (Files/newInputStream path (make-array OpenOption 0)) charset)))
  (new [_ ^Path path ^String label] (this/new path (charset-named label)))
  (new [_ ^ReadableByteChannel channel] (this/new channel StandardCharsets/UTF_8))
  (new [_ ^ReadableByteChannel channel ^Charset charset]
    (this/new (reader-of (Channels/newInputStream channel) charset)))
  (new [_ ^ReadableByteChannel channel ^String label] (this/new channel (charset-named label)))

  ;; Reads about as much again as it holds, if that is at hand, so that a long token is not copied over and over.
  (^:private ^void readMore [_]
    (let [room (CharBuffer/allocate (max least-read (- (.length text) position)))]
      (try (loop []
             (cond (neg? (.read source room)) (set! source nil)
                   (and (.hasRemaining room) (instance? Reader source) (.ready ^Reader source)) (recur)))
           (catch IOException e (set! failure e) (set! source nil)))
      (set! text (.concat text (.toString (.flip room))))))
  (^:private ^void prepare [_]
    (when closed (throw (IllegalStateException. "Scanner closed")))
    (when (and source (neg? end) (> position least-read))
      (set! text (.substring text position))
      (set! position 0)))
  (^:private ^void moveTo [_ ^long index] (set! position index) (set! end -1))
  (^:private ^void noteMatch [_ ^long from ^long to]
    (set! result nil)
    (set! matched text)
    (set! match-start from)
    (set! match-end to))

  ;; Each sets `start` and `end`, and tells whether more text would leave them as they are.
  (^:private ^boolean findWord [_]
    (set! start (long (run-end [c text position] (Character/isWhitespace c))))
    (set! end (long (run-end [c text start] (not (Character/isWhitespace c)))))
    (< end (.length text)))
  (^:private ^boolean findDelimited [_]
    (let [n (.length text), matcher (matcher-on pattern text position n)]
      (set! start (long (if (.lookingAt matcher) (.end matcher) position)))
      (.region matcher start n)
      (let [found? (and (.find matcher) (or (> (.end matcher) start) (.find matcher)))]
        (set! end (long (if found? (.start matcher) n)))
        (boolean (and found? (or (< (.end matcher) n) (and (< end n) (not (may-depend-on-end? pattern)))))))))
  (^:private ^String peek [this]
    (.prepare this)
    (when (neg? end)
      (while (and (not (if pattern (.findDelimited this) (.findWord this))) source) (set! end -1) (.readMore this)))
    (when (< start (.length text)) (.substring text start end)))
  (^:private ^String token [this]
    (or (.peek this) (do (.moveTo this start) (throw (NoSuchElementException.)))))
  (^:private take [this value]
    (when (nil? value) (.moveTo this start) (mismatch nil))
    (.noteMatch this start end)
    (.moveTo this end)
    value)

  (hasNext [this] (some? (.peek this)))
  (^String next [this] (.take this (.token this)))
  (remove [_] (throw (UnsupportedOperationException.)))
  (^:private ^Matcher matchToken [_ ^Pattern wanted]
    (let [matcher (matcher-on wanted text start end)] (when (.matches matcher) matcher)))
  (^boolean hasNext [this ^Pattern wanted] (boolean (and (.peek this) (.matchToken this wanted))))
  (^boolean hasNext [this ^String wanted] (.hasNext this (Pattern/compile wanted)))
  (^String next [this ^Pattern wanted]
    (let [token (.token this), matcher (.matchToken this wanted)]
      (.take this (when matcher token))
      (set! result (.toMatchResult matcher))
      token))
  (^String next [this ^String wanted] (.next this (Pattern/compile wanted)))
  (^Stream tokens [this] (.onClose ^Stream (stream-of-calls #(when (.hasNext this) (.next this))) #(.close this)))

  (^:private separators [_] (or own-separators (set! own-separators (separators own-locale))))
  ;; nil unless the token is an integer of this many bits.
  (^:private longIn [this ^String token ^long radix ^long bits]
    (let [number (if (and (== 10 (checked-radix radix)) (short-numeral? token))
                   (Long/parseLong token)
                   (when-let [^BigInteger big (integer-in token radix (.separators this))]
                     (when (< (.bitLength big) 64) (.longValue big))))]
      (when (and number (<= -1 (bit-shift-right (long number) (dec bits)) 0)) number)))
  (^:private ^boolean hasInteger [this ^long radix ^long bits]
    (boolean (when-let [token (.peek this)] (.longIn this token radix bits))))
  (^:private ^long nextInteger [this ^long radix ^long bits] (.take this (.longIn this (.token this) radix bits)))
  (^boolean hasNextByte [this] (.hasInteger this own-radix 8))
  (^boolean hasNextByte [this ^int radix] (.hasInteger this radix 8))
  (^boolean hasNextShort [this] (.hasInteger this own-radix 16))
  (^boolean hasNextShort [this ^int radix] (.hasInteger this radix 16))
  (^boolean hasNextInt [this] (.hasInteger this own-radix 32))
  (^boolean hasNextInt [this ^int radix] (.hasInteger this radix 32))
  (^boolean hasNextLong [this] (.hasInteger this own-radix 64))
  (^boolean hasNextLong [this ^int radix] (.hasInteger this radix 64))
  (^byte nextByte [this] (.nextInteger this own-radix 8))
  (^byte nextByte [this ^int radix] (.nextInteger this radix 8))
  (^short nextShort [this] (.nextInteger this own-radix 16))
  (^short nextShort [this ^int radix] (.nextInteger this radix 16))
  (^int nextInt [this] (.nextInteger this own-radix 32))
  (^int nextInt [this ^int radix] (.nextInteger this radix 32))
  (^long nextLong [this] (.nextInteger this own-radix 64))
  (^long nextLong [this ^int radix] (.nextInteger this radix 64))
  (^boolean hasNextBigInteger [this] (.hasNextBigInteger this own-radix))
  (^boolean hasNextBigInteger [this ^int radix]
    (some? (some-> (.peek this) (integer-in (checked-radix radix) (.separators this)))))
  (^BigInteger nextBigInteger [this] (.nextBigInteger this own-radix))
  (^BigInteger nextBigInteger [this ^int radix]
    (.take this (integer-in (.token this) (checked-radix radix) (.separators this))))

  (^boolean hasNextDouble [this] (some? (some-> (.peek this) (real-numeral (.separators this)))))
  (^boolean hasNextFloat [this] (.hasNextDouble this))
  (^double nextDouble [this] (Double/parseDouble (.take this (real-numeral (.token this) (.separators this)))))
  (^float nextFloat [this] (Float/parseFloat (.take this (real-numeral (.token this) (.separators this)))))
  (^boolean hasNextBigDecimal [this] (some? (some-> (.peek this) (decimal-numeral (.separators this)))))
  (^BigDecimal nextBigDecimal [this]
    (BigDecimal. ^String (.take this (decimal-numeral (.token this) (.separators this)))))
  (^boolean hasNextBoolean [this] (.hasNext this #"(?i)true|false"))
  (^boolean nextBoolean [this] (Boolean/parseBoolean (.next this #"(?i)true|false")))

  ;; It waits to see whether a line feed follows a carriage return.
  (^:private ^long lineEnd [this]
    (.prepare this)
    (loop [from position]
      (let [i (long (run-end [c text from] (not (line-break? c)))), n (.length text)]
        (if (and source (or (== i n) (and (== i (dec n)) (= \return (.charAt text i)))))
          (do (.readMore this) (recur i))
          i))))
  (^boolean hasNextLine [this]
    (.prepare this)
    (while (and source (== position (.length text))) (.readMore this))
    (< position (.length text)))
  (^String nextLine [this]
    (when-not (.hasNextLine this) (throw (NoSuchElementException. "No line found")))
    (let [line-end (.lineEnd this), line (.substring text position line-end)
          after (min (.length text) (+ line-end (if (.startsWith text "\r\n" line-end) 2 1)))]
      (.noteMatch this position after)
      (.moveTo this after)
      line))

  (^:private ^String takeMatch [this ^Matcher matcher]
    (set! result (.toMatchResult matcher))
    (.moveTo this (.end matcher))
    (.group matcher))
  (^String findWithinHorizon [this ^Pattern wanted ^int horizon]
    (.prepare this)
    (when (neg? horizon) (throw (IllegalArgumentException. "horizon < 0")))
    (set! result nil)
    (set! matched nil)
    (loop []
      (let [within? (< 0 horizon (- (.length text) position))
            matcher (matcher-on wanted text position (if within? (+ position horizon) (.length text)))
            found? (.find matcher)]
        (cond (and source (not within?) (or (not found?) (.hitEnd matcher))) (do (.readMore this) (recur))
              found? (.takeMatch this matcher)))))
  (^String findWithinHorizon [this ^String wanted ^int horizon]
    (.findWithinHorizon this (Pattern/compile wanted) horizon))
  (^String findInLine [this ^Pattern wanted]
    (let [line-end (.lineEnd this)]
      (when (< position line-end) (.findWithinHorizon this wanted (int (- line-end position))))))
  (^String findInLine [this ^String wanted] (.findInLine this (Pattern/compile wanted)))
  (^Scanner skip [this ^Pattern wanted]
    (.prepare this)
    (loop []
      (let [matcher (matcher-on wanted text position (.length text)), found? (.lookingAt matcher)]
        (cond (and source (.hitEnd matcher)) (do (.readMore this) (recur))
              found? (do (.takeMatch this matcher) this)
              :else (throw (NoSuchElementException.))))))
  (^Scanner skip [this ^String wanted] (.skip this (Pattern/compile wanted)))
  (^Stream findAll [this ^Pattern wanted]
    (let [was-empty? (volatile! false)
          step (fn []
                 (when (and @was-empty? (.hasNextLine this)) (.moveTo this (inc position)) (vreset! was-empty? false))
                 (when-let [found (when-not @was-empty? (.findWithinHorizon this wanted 0))]
                   (vreset! was-empty? (empty? found))
                   result))]
      (.onClose ^Stream (stream-of-calls step) #(.close this))))
  (^Stream findAll [this ^String wanted] (.findAll this (Pattern/compile wanted)))
  (^MatchResult match [_]
    (or result
        (when matched (.toMatchResult (doto (matcher-on #"(?s).*" matched match-start match-end) .matches)))
        (throw (IllegalStateException. "No match result available"))))

  (^Pattern delimiter [_] (or pattern #"\p{javaWhitespace}+"))
  (^Scanner useDelimiter [this ^Pattern given] (set! pattern given) (set! end -1) this)
  (^Scanner useDelimiter [this ^String given] (.useDelimiter this (Pattern/compile given)))
  (^Locale locale [_] own-locale)
  (^Scanner useLocale [this ^Locale given]
    (set! own-locale (Objects/requireNonNull given))
    (set! own-separators nil)
    this)
  (^int radix [_] own-radix)
  (^Scanner useRadix [this ^int radix] (set! own-radix (checked-radix radix)) this)
  (^Scanner reset [this] (set! pattern nil) (set! end -1) (.useRadix (.useLocale this (Locales/forFormat)) 10))
  (^IOException ioException [_] failure)
  (close [_]
    (when (and (not closed) (instance? Closeable input))
      (try (.close ^Closeable input) (catch IOException e (set! failure e))))
    (set! source nil)
    (set! closed true))
  (toString [this] (str "java.util.Scanner[delimiters=" (.delimiter this) "][position=" position "]")))
