(ns jdk.short-paths
  "The edges of the short paths in Java's classes: where each must give way to the general one."
  (:import (java.io ByteArrayInputStream ByteArrayOutputStream InputStream PushbackInputStream StringWriter)
           (java.net CookieManager HttpCookie URI)
           (java.util BitSet)
           (java.util.concurrent TimeUnit)
           (java.util.concurrent.locks ReentrantLock)
           (java.util.logging Level Logger)
           (java.util.zip GZIPInputStream GZIPOutputStream)
           (javax.xml.stream XMLOutputFactory XMLStreamWriter)))

(defmacro show [& forms]
  `(prn ~@(for [form forms] `(try ~form (catch Exception e# (class e#))))))

(defn- set-multiples [^BitSet bits ^long from ^long step]
  (loop [i from] (when (< i 200) (.set bits i) (recur (+ i step))))
  (.cardinality bits))

(defn- methods-in-loops []
  (let [seen (atom 0), counting (proxy [BitSet] [] (set [_] (swap! seen inc)))]
    (show (set-multiples (BitSet.) 0 7) (set-multiples counting 0 7) @seen (set-multiples (BitSet.) -1 7)
          (set-multiples nil 0 7) (set-multiples (identity "bits") 0 7)))
  (let [in (PushbackInputStream. (ByteArrayInputStream. (byte-array [1 -2 3])))
        twice #(loop [found []]
                 (let [b (.read in)]
                   (if (neg? b) found (do (.unread in b) (recur (conj found b (.read in)))))))]
    (show (twice) (.close in) (twice)))
  (let [asked (atom [])
        log (proxy [Logger] ["quiet" nil] (isLoggable [level] (swap! asked conj (str level)) false))]
    (dotimes [_ 2] (.fine ^Logger log "a") (.log ^Logger log Level/SEVERE "{0}" "b"))
    (show @asked (identical? Level/FINE (Level/parse "FINE")))))

(defn- trickle
  "A stream of `size` bytes, which gives at most `step` at a time."
  ^InputStream [size step]
  (let [source (ByteArrayInputStream. (byte-array (map #(unchecked-byte (* 7 %)) (range size))))]
    (proxy [InputStream] []
      (read ([] (.read source))
        ([array offset length] (.read source array offset (min step length)))))))

(defn- summary [^bytes array] [(alength array) (java.util.Arrays/hashCode array)])

(defn- whole-streams []
  (doseq [size [0 1 512 513 8192 20000]]
    (show (summary (.readAllBytes (trickle size 300))) (summary (.readAllBytes (trickle size 100000)))))
  (let [in (trickle 10000 999)]
    (show (mapv #(summary (.readNBytes in (int %))) [0 1 512 600 8500 1000 1]) (.readNBytes in -1)))
  (let [out (ByteArrayOutputStream.)]
    (with-open [packer (GZIPOutputStream. out)] (.write packer (.getBytes "text")))
    (let [member (vec (.toByteArray out))]
      (doseq [tail [[] [0x1f] [0x1f -117] [1 2 3] member (conj member 0)], buffer-size [1 512]]
        (show (slurp (GZIPInputStream. (ByteArrayInputStream. (byte-array (into member tail))) (int buffer-size))))))))

(defn- locks []
  (let [lock (ReentrantLock.), ready (.newCondition lock), elsewhere #(deref (future (%)))]
    (show (.unlock lock) (.signal ready) (.tryLock lock) (.signal ready) (.unlock lock) (.isLocked lock))
    (.lock lock)
    (show (elsewhere #(.tryLock lock)) (elsewhere #(try (.unlock lock) (catch IllegalMonitorStateException _ :refused)))
          (.getHoldCount lock) (.unlock lock))
    (show (.lock lock) (.lock lock) (.await ready 1 TimeUnit/MILLISECONDS) (.getHoldCount lock) (.unlock lock)
          (.unlock lock) (.unlock lock))
    (.interrupt (Thread/currentThread))
    (show (.lockInterruptibly lock) (.isLocked lock)))
  (doseq [fair? [false true]]
    (let [lock (ReentrantLock. (boolean fair?)), turn (.newCondition lock), total (long-array 1)
          work #(dotimes [i 500]
                  (.lock lock)
                  (try (aset total 0 (inc (aget total 0)))
                       (case (long (mod i 50)) 0 (.awaitNanos turn 1000), 25 (.signalAll turn), nil)
                       (finally (.unlock lock))))]
      (run! deref (vec (repeatedly 4 #(future (work)))))
      (show (aget total 0) (.isLocked lock)))))

(defn- write-text [^XMLStreamWriter out text]
  (doto out (.writeStartElement "a") (.writeAttribute "b" text) (.writeCharacters ^String text)
    .writeEndElement .close))

(defn- texts []
  (doseq [text ["" "plain" "<>" "\"a&b\"=?" "\u00e9<\u0101\ud83d\ude00."]]
    (let [factory (XMLOutputFactory/newInstance), chars (StringWriter.), latin (ByteArrayOutputStream.)]
      (write-text (.createXMLStreamWriter factory chars) text)
      (write-text (.createXMLStreamWriter factory latin "ISO-8859-1") text)
      (show (str chars) (.toString latin "ISO-8859-1"))))
  (doseq [point [0 0xFF 0xD800 0xFFFF 0x10000 -1 0x110000]]
    (show (mapv int (str (.appendCodePoint (StringBuilder. "a") point))))))

(defn- cookies []
  (doseq [header ["" ";" ";;a=1;;Path=/p;" "a" "a;b=1" "a,b=1" "a=1; Max-Age=9; Domain=x.org; Port=80"]]
    (show (mapv str (HttpCookie/parse header))))
  (let [manager (CookieManager.), store (.getCookieStore manager), site (URI. "http://example.org/a/b")]
    (.put manager site {"Set-Cookie" ["short=1; Path=/" "long=2; Path=/a" "hidden=3; Path=/; Secure"]})
    (show (vec (get (.get manager (URI. "http://EXAMPLE.org/a/c") {}) "Cookie")) (mapv str (.getURIs store)))
    (let [^HttpCookie moved (first (.getCookies store))]
      (.setPath moved "/other")
      (show (.remove store site moved) (.remove store site moved) (mapv str (.getCookies store))))))

(defn -main []
  (methods-in-loops)
  (whole-streams)
  (locks)
  (texts)
  (cookies)
  (shutdown-agents))
