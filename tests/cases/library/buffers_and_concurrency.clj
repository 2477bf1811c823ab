(ns library.buffers-and-concurrency
  "Byte buffers and data streams, weak references, completable futures, locks, and the less used
  members of strings and numbers."
  (:require [clojure.string :as str])
  (:import (java.io ByteArrayInputStream ByteArrayOutputStream DataInputStream DataOutputStream StringWriter)
           (java.lang.ref ReferenceQueue SoftReference WeakReference)
           (java.nio ByteBuffer ByteOrder)
           (java.nio.charset StandardCharsets)
           (java.security SecureRandom)
           (java.text Normalizer Normalizer$Form)
           (java.util ArrayList Base64 Random UUID)
           (java.util.concurrent CompletableFuture ConcurrentLinkedQueue Executors LinkedBlockingQueue Semaphore
                                 ThreadFactory ThreadLocalRandom TimeUnit)
           (java.util.concurrent.atomic AtomicInteger AtomicLong AtomicReference)
           (java.util.concurrent.locks ReentrantLock ReentrantReadWriteLock)))

(defn causes [e] (str/join "<" (map #(.getSimpleName (class %)) (take-while some? (iterate ex-cause e)))))

(defn attempt [f] (try (pr-str (f)) (catch Exception e (causes e))))

(defmacro show [label & forms]
  `(println ~label (str/join " | " (map attempt ~(mapv (fn [form] `(fn [] ~form)) forms)))))

(defn buffers []
  (let [b (ByteBuffer/allocate 32)
        small #(ByteBuffer/wrap (byte-array [1 -2 3 4]))]
    (-> b (.put (byte -1)) (.putShort 258) (.putChar \é) (.putInt -2) (.order ByteOrder/LITTLE_ENDIAN)
        (.putLong 3) (.putFloat 1.5) (.putDouble -0.25) .flip)
    (show "write" (str b) (vec (.array b)) (hash b) (str (.order b)) (str (.order (.duplicate b))))
    (show "read" (.get (.order b ByteOrder/BIG_ENDIAN)) (.getShort b) (.getChar b) (.getInt b)
          (.getLong (.order b ByteOrder/LITTLE_ENDIAN)) (.getFloat b) (.getDouble b) (.hasRemaining b) (.get b)
          (.getInt b 26) (.get b -1) (.reset b) (.position b 30) (.putInt b 1))
    (show "views" (let [s (.slice ^ByteBuffer (small) 1 2)] [(.getShort s) (.arrayOffset s) (.capacity s)])
          (let [c (.compact (.position ^ByteBuffer (small) 3))] [(str c) (vec (.array c))])
          (let [out (byte-array 3)] (.get ^ByteBuffer (small) out 1 2) (vec out))
          (.put (.asReadOnlyBuffer ^ByteBuffer (small)) (byte 1)) (.get ^ByteBuffer (small) (byte-array 5))
          (str (.put (ByteBuffer/allocate 9) ^ByteBuffer (small))) (= (small) (small))
          (compare (small) (ByteBuffer/wrap (byte-array [1 5]))) (.mismatch ^ByteBuffer (small) (.limit ^ByteBuffer (small) 2))
          (Double/isNaN (.getDouble (ByteBuffer/wrap (byte-array 8 (byte -1)))))
          (str (.decode StandardCharsets/UTF_8 (.encode StandardCharsets/UTF_8 "naïve"))))))

(defn streams []
  (let [bytes (ByteArrayOutputStream.)]
    (doto (DataOutputStream. bytes) (.writeUTF "a\u0000é€😀") (.writeChars "z") (.writeShort -2) (.writeLong -3) (.writeFloat 0.5) (.writeByte 200))
    (let [in (DataInputStream. (ByteArrayInputStream. (.toByteArray bytes)))]
      (show "data" (vec (.toByteArray bytes)) (map int (.readUTF in)) (.readChar in) (.readUnsignedShort in) (.readLong in)
            (.readFloat in) (.readNBytes in (byte-array 4) 0 4) (.readInt in) (.skipNBytes in 1))))
  (let [writer (doto (StringWriter.) (.write "abc"))
        text (.encodeToString (Base64/getMimeEncoder) (byte-array (range 60)))]
    (.setLength (.getBuffer writer) 1)
    (.append writer \x)
    (.write writer "y")
    (show "text" (str writer) (str (.getBuffer writer)) text (count (.decode (Base64/getMimeDecoder) text)))))

(defn references []
  (let [queue (ReferenceQueue.)
        kept (Object.)
        weak (WeakReference. kept queue)
        dropped (mapv #(WeakReference. (atom %) queue) (range 1000))
        soft (SoftReference. "soft" queue)
        cleared (loop [tries 0]
                  (System/gc)
                  (Thread/sleep 5)
                  (or (.poll queue) (when (< tries 100) (recur (inc tries)))))]
    (show "references" (.get cleared) (boolean (some #{cleared} dropped)) (identical? kept (.get weak)) (.refersTo weak kept)
          (.get soft) (.enqueue soft) (.enqueue soft) (.get soft) (do (.clear weak) (.get weak)) (.get (WeakReference. :static)))))

(defn completable []
  (let [one #(CompletableFuture/completedFuture 1)
        failed (fn [] (.thenApply ^CompletableFuture (one) #(/ % 0)))
        start (CompletableFuture.)
        chain (reduce (fn [^CompletableFuture f _] (.thenApply f inc)) start (range 20000))
        cancelled (doto (CompletableFuture.) (.cancel true))]
    (show "pending" (.getNow chain :none) (deref chain 1 :late) (.complete start 0) (.complete start 5) @chain (future-done? chain))
    (show "stages" (-> (CompletableFuture/supplyAsync (reify java.util.function.Supplier (get [_] 2)))
                       (.thenComposeAsync (fn [n] (.thenCombine (CompletableFuture/completedFuture n) (one) +)))
                       .join)
          (.join (.thenAccept ^CompletableFuture (one) identity))
          (.join (CompletableFuture/allOf (into-array [(one) (one)])))
          (.join (CompletableFuture/anyOf (into-array [(CompletableFuture.) (one)]))))
    (show "failures" (.join ^CompletableFuture (failed)) @(failed) @(.exceptionally ^CompletableFuture (failed) causes)
          @(.handle (CompletableFuture/failedFuture (Exception.)) (fn [v e] [v (causes e)]))
          @(.whenComplete ^CompletableFuture (one) (fn [_ _] (throw (IllegalStateException.))))
          (.join (CompletableFuture/allOf (into-array [(one) (failed)])))
          (future-cancelled? cancelled) (.isCompletedExceptionally cancelled) (.isCancelled (.thenApply cancelled inc)))))

(defn locks []
  (let [lock (ReentrantLock.)
        ready (.newCondition lock)
        box (atom nil)
        pair (ReentrantReadWriteLock.)]
    (.lock lock)
    (.lock lock)
    (future (.lock lock) (reset! box :filled) (.signalAll ready) (.unlock lock))
    (while (nil? @box) (.await ready))
    (show "condition" @box (.getHoldCount lock) (.await ready 1 TimeUnit/MILLISECONDS) (do (.unlock lock) (.unlock lock) (.signal ready)))
    (.lock (.readLock pair))
    (show "read-write" @(future (when (.tryLock (.readLock pair)) (.unlock (.readLock pair)) :shared)) (.tryLock (.writeLock pair))
          (do (.unlock (.readLock pair)) (.tryLock (.writeLock pair))) @(future (.tryLock (.readLock pair))) (.isWriteLocked pair))))

(defn threads []
  (let [caught (promise)
        pool (Executors/newFixedThreadPool 1 (reify ThreadFactory (newThread [_ work] (Thread. work "made"))))
        drained (ArrayList.)]
    (doto (Thread. ^Runnable #(throw (ex-info "lost" {})) "doomed")
      (.setUncaughtExceptionHandler (reify Thread$UncaughtExceptionHandler
                                      (uncaughtException [_ thread e] (deliver caught [(.getName thread) (ex-message e)]))))
      .start)
    (show "threads" @caught @(.submit pool ^Callable #(.getName (Thread/currentThread))) (.shutdown pool)
          (.drainTo (doto (LinkedBlockingQueue.) (.put 1) (.put 2)) drained) (vec drained)
          (let [q (ConcurrentLinkedQueue. [1 2])] (.offer q 3) [(.poll q) (.size q) (seq q)])
          (let [s (Semaphore. 3 false)] [(.tryAcquire s 2) (.tryAcquire s 2) (.drainPermits s)])
          (.convert TimeUnit/SECONDS 2 (TimeUnit/valueOf "HOURS")) (.ordinal TimeUnit/DAYS) (map str (java.math.RoundingMode/values)))
    (show "atomics" (.accumulateAndGet (AtomicLong. 2) 5 *) (.compareAndExchange (AtomicInteger. 2) 3 4)
          (.updateAndGet (AtomicInteger. 1) (reify java.util.function.IntUnaryOperator (applyAsInt [_ n] (- n))))
          (.accumulateAndGet (doto (AtomicReference.) (.lazySet [1])) 2 conj))
    (show "random" (< -1 (.nextInt (ThreadLocalRandom/current) 5) 5) (<= 0 (.nextDouble (SecureRandom.)) 1) (.nextFloat (Random. 1) 2 5))))

(defn neighbours []
  (show "string" (.indent "a\r\n  b\n" 2) (.indent "   a\n b" -2) (.stripIndent "  a \n\n    b\n ") (.stripIndent "  a\n")
        (.translateEscapes "\\t\\101\\477\\s\\\nx") (.translateEscapes "\\q") (.indexOf "abcabc" "bc" 2 5) (.transform "ab" count)
        (map #(map int (Normalizer/normalize "é½e\u0301" %)) [Normalizer$Form/NFD Normalizer$Form/NFC Normalizer$Form/NFKD])
        (str (-> (StringBuilder. "ab") (.repeat "-=" 2) (.insert 1 "wxyz" 1 3))) (into (sorted-map) (.namedGroups #"(?<a>.)(.)(?<b>.)"))
        (map #(Character/isUnicodeIdentifierPart (char %)) "a_$1 ") (Character/offsetByCodePoints "😀a" 0 1))
  (show "numbers" (Long/parseLong "x-ffx" 1 4 16) (Integer/parseInt "12" 1 3 10) (Long/compress 0xCAFE 0xF0F0) (Integer/expand -1 -256)
        (Short/reverseBytes 128) (Byte/compareUnsigned -1 1) (Math/divideExact -7 2) (Math/divideExact Long/MIN_VALUE -1)
        (Math/powExact -2 (int 63)) (Math/powExact (int 2) (int 31)) (Math/unsignedMultiplyHigh -1 5) (BigDecimal. (char-array "x1.50") 1 4)
        (do (System/setProperty "count" "0x10") [(Long/getLong "count") (Integer/getInteger "absent") (Boolean/getBoolean "count")])
        (let [id (UUID/fromString "c232ab00-9414-11ec-b3c8-9f6bdeced846")] [(.timestamp id) (.clockSequence id) (.node id)])))

(defn -main []
  (buffers)
  (streams)
  (references)
  (completable)
  (locks)
  (threads)
  (neighbours)
  (shutdown-agents))
