(ns library.host-storage
  "The edges of the representations and short paths behind the host classes."
  (:import (java.io BufferedReader StringReader)
           (java.net URLDecoder URLEncoder)
           (java.time Duration Instant LocalDate LocalDateTime LocalTime OffsetDateTime ZoneId ZoneOffset)
           (java.time.format DateTimeFormatter)
           (java.util ArrayDeque ArrayList Arrays Base64 Collection Collections HashMap HashSet LinkedHashMap
                      LinkedList List PriorityQueue Random Stack TreeMap TreeSet UUID)))

(defmacro attempt [& body] `(try ~@body (catch Exception e# (.getSimpleName (class e#)))))
(defmacro show [label & forms] `(prn ~label ~@(for [form forms] `(attempt ~form))))

(defn- trace
  "The hash of what `step` gives for each of a fixed series of random numbers."
  [steps step]
  (let [random (Random. 17)]
    (hash (mapv (fn [_] (attempt (step (fn [n] (long (.nextInt random (int n))))))) (range steps)))))

(defn- list-step [^List l pick]
  (let [n (.size l), at (int (pick (inc n))), to (int (min n (+ at (pick 4))))]
    [(case (long (pick 15))
       (0 1) (.add l (pick 9))
       2 (.addFirst l (pick 9))
       3 (.add l at ^Object (pick 9))
       4 (.removeFirst l)
       5 (.removeLast l)
       6 (.remove l at)
       7 (.remove l ^Object (Long/valueOf (long (pick 9))))
       8 (.addAll l (ArrayList. (.subList l at to)))
       9 (.clear (.subList l at to))
       10 (let [x (pick 30)] (.removeIf l #(= x %)))
       11 (vec (.toArray (doto (.subList l at to) (.add 1))))
       12 [(.indexOf l (pick 9)) (.lastIndexOf l (pick 9))]
       13 (.set l at (pick 9))
       14 (when (> n 40) (.clear l)))
     (vec l) (count l) (reduce + 0 l)]))

(defn- lists []
  (doseq [l [(ArrayList.) (ArrayList. 7) (LinkedList.) (Stack.)]]
    (show :list (trace 1500 #(list-step l %))))
  (let [q (ArrayDeque.)]
    (show :deque
          (trace 1500 (fn [pick]
                        [(case (long (pick 7))
                           0 (.push q (pick 9)) (1 2) (.offer q (pick 9)) 3 (.poll q) 4 (.pollLast q)
                           5 (.remove q (pick 9)) 6 (.peekLast q))
                         (vec (.clone q))]))
          (.add q nil) (.push q nil)))
  (let [q (PriorityQueue.)]
    (show :heap
          (trace 1500 (fn [pick]
                        [(case (long (pick 7))
                           (0 1 2) (.add q (* (- (pick 50) 25) (if (zero? (pick 9)) 1000000000000000 1)))
                           (3 4) (.poll q) 5 (.remove q (pick 20)) 6 (let [x (pick 20)] (.removeIf q #(= x %))))
                         (vec q)]))))
  (doseq [^Collection l [(ArrayList. [1 2 :a 3]) (LinkedList. [1 2 :a 3]) (ArrayDeque. [1 2 :a 3])]]
    (show :failed-removal (.removeIf l odd?) (vec l) (.removeAll l (TreeSet. [2])) (vec l)))
  (let [l (ArrayList. [1 2 3])]
    (show :reading (nth l 3 :none) (nth l -1 :none) (nth l 3) (reduce + l) (reduce + (ArrayList.))
          (reduce (fn [_ x] (reduced x)) 0 l) (.addAll l l) (reduce (fn [_ x] (.add l x)) 0 l) (vec l)
          (.indexOf (ArrayList. [1.0 (int 1) "a" 1 nil]) 1) (.indexOf (ArrayList. [1 "ab" nil]) (str "a" "b"))
          (Collections/max l) (vec (doto l Collections/reverse (Collections/swap 0 1))))))

(defn- tables []
  (doseq [[^TreeMap m key-of] [[(TreeMap.) #(- % 40)] [(TreeMap.) #(* (- % 40) 100000000000000)]
                               [(TreeMap.) str] [(TreeMap. ^java.util.Comparator >) identity]]]
    (show :tree
          (trace 1500 (fn [pick]
                        (let [k (key-of (pick 80))]
                          [(case (long (pick 12))
                             (0 1 2 3 4) (.put m k (pick 9))
                             5 (.remove m k)
                             6 [(.lowerKey m k) (.floorKey m k) (.ceilingKey m k) (.higherKey m k)]
                             7 (str (if (zero? (pick 2)) (.pollFirstEntry m) (.pollLastEntry m)))
                             8 (str (.descendingMap (.tailMap m k false)))
                             9 (.removeIf (.values (.headMap m k)) #(= 3 %))
                             10 (when (zero? (pick 20)) (.clear (if (zero? (pick 2)) m (.tailMap m k))))
                             11 (.size (.headMap m k true)))
                           (into [] (.keySet m)) (count m)])))))
  (doseq [^java.util.Map m [(HashMap.) (LinkedHashMap.)]]
    (doseq [k [[1 2] [-1 nil] [[0.5] "a"] -5 (bit-shift-left 1 40) "" :k]] (.put m k 1))
    (doseq [k ['(1 2) [-1 nil] [[0.5] "a"] [(int 1) 2] [1] -5]] (.merge m k 1 +))
    (show :keys (str m) (str (HashMap. m))))
  (show :uuids (count (HashSet. ^Collection (vec (repeatedly 100 random-uuid))))))

(defn- arrays []
  (let [random (Random. 3), numbers (vec (repeatedly 700 #(.nextLong random)))
        reals (into [0.0 -0.0 ##Inf ##-Inf] (map #(/ % 1e10) numbers))
        a (long-array numbers), b (int-array (map #(mod % 90) numbers)), c (byte-array (map unchecked-byte numbers))
        d (double-array reals), e (float-array (cons ##NaN (take-last 300 reals))), f (char-array (str numbers))]
    (show :hashes (Arrays/hashCode b) (Arrays/hashCode c) (Arrays/hashCode f) (Arrays/hashCode (Arrays/copyOf c 64)))
    (show :mismatch (Arrays/mismatch b (doto (aclone b) (aset 600 (int -1)))) (Arrays/equals e (aclone e))
          (Arrays/equals (double-array [0.0]) (double-array [-0.0])) (vec (Arrays/copyOfRange c 698 702)))
    (Arrays/sort a 5 690) (Arrays/sort b) (Arrays/sort c) (Arrays/sort d) (Arrays/sort e) (Arrays/sort f)
    (show :sorted (mapv #(hash (str (vec %))) [a b c d e f])
          (mapv #(Arrays/binarySearch b (int %)) [-1 0 45 89 90]) (mapv #(Arrays/binarySearch d (double %)) [0.0 -0.0 ##NaN])))
  (show :stores (aset ^objects (into-array ["a"]) 0 :b) (aget (object-array 1) 1) (into-array ["a" :b])
        (Arrays/fill ^objects (into-array ["a"]) :b) (vec (into-array Long/TYPE [1 (int 2)]))))

(defn- codings []
  (let [random (Random. 5)]
    (doseq [[^java.util.Base64$Encoder encoder ^java.util.Base64$Decoder decoder]
            [[(Base64/getEncoder) (Base64/getDecoder)] [(.withoutPadding (Base64/getUrlEncoder)) (Base64/getUrlDecoder)]
             [(Base64/getMimeEncoder) (Base64/getMimeDecoder)]]
            :let [texts (mapv #(.encodeToString encoder (let [b (byte-array %)] (.nextBytes random b) b)) (range 130))
                  ^String longest (peek texts)]]
      (show :base64 (hash texts) (hash (mapv #(vec (.decode decoder ^String %)) texts))
            (hash (for [at [0 31 32 70 150], bad "=é-/:"]
                    (attempt (vec (.decode decoder (str (subs longest 0 at) bad (subs longest (inc at)))))))))))
  (doseq [^String charset ["UTF-8" "UTF-16" "ISO-8859-1"], ^String text ["" "a-Z_0.*" "a b,é,😀/" ",~`{"]]
    (let [encoded (URLEncoder/encode text charset)] (show :url encoded (URLDecoder/decode encoded charset))))
  (show :bad-url (mapv #(attempt (URLDecoder/decode ^String % "UTF-8")) ["%" "%41%4" "%C3%" "%C3%g9" "%c3%41+"]))
  (show :uuid (UUID. -81985529216486896 81985529216486895)
        (mapv parse-uuid ["FEDCBA98-7654-3210-0123-456789abcdef" "fedcba98-7654-3210-0123-456789abcdeg"
                          "fedcba9-87654-3210-0123-456789abcdef"]))
  (let [text (apply str (for [n (range 20)] (str (subs "ĊčĊčĊčĊčĊčĊčĊčĊčĊčĊč" 0 n) (["\n" "\r" "\r\n"] (mod n 3)))))]
    (show :lines (mapv count (line-seq (BufferedReader. (StringReader. text)))))))

(defn- times []
  (show :instants (mapv str [Instant/MIN Instant/MAX (Instant/ofEpochSecond -1 1000) (Instant/ofEpochMilli 9223372036855)
                             (.minusNanos Instant/EPOCH 1) (.plusSeconds (Instant/ofEpochSecond 5) -99999999999)]))
  (show :locals (mapv str [(LocalDate/of -4 2 29) (.plusMonths (LocalDate/of 10000 1 31) 1) (LocalTime/of 1 2)
                           (.plusHours (LocalTime/of 1 2 0 3) -30) (OffsetDateTime/of 1 2 3 4 5 6 0 (ZoneOffset/ofTotalSeconds -3723))
                           (.atZone Instant/EPOCH (ZoneId/of "UTC"))])
        (.plusDays LocalDate/MAX 1))
  (show :durations (mapv str [Duration/ZERO (Duration/ofMillis -1) (Duration/ofMillis -3660500) (Duration/ofHours 2)
                              (Duration/ofSeconds Long/MIN_VALUE) (Duration/ofSeconds Long/MAX_VALUE 999999999)]))
  (show :many-patterns
        (hash (for [_ (range 2), n (range 20)
                    :let [formatter (DateTimeFormatter/ofPattern (str "yyyy-MM-dd'x" n "'HH:mm"))
                          text (.format formatter (LocalDateTime/of 2001 2 3 4 5))]]
                [text (str (LocalDateTime/parse text formatter))]))))

(defn- thread-locals []
  (let [a (ThreadLocal/withInitial (constantly :initial)), b (ThreadLocal.)]
    (show :thread-locals (.set a nil) (.get a) (.set b 2) (.get a) @(future [(.get a) (.get b)])
          (.remove a) (.get a) (.get b))))

(defn -main []
  (lists) (tables) (arrays) (codings) (times) (thread-locals)
  (shutdown-agents))
