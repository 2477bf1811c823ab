(ns library.host-neighbours
  "The less common members of the host classes that libraries use, and repeated unhinted calls."
  (:import (clojure.lang Numbers PersistentHashMap RT Util)
           (java.io ByteArrayInputStream ByteArrayOutputStream File FileFilter FilenameFilter PrintStream)
           (java.util ArrayDeque ArrayList Arrays Collections HashMap HashSet LinkedList List Objects Random SplittableRandom)
           (java.util.concurrent.atomic AtomicIntegerArray AtomicLongArray AtomicReferenceArray)
           (java.util.regex MatchResult Matcher)))

(defn show [label & xs] (println (str label ":") (apply pr-str xs)))
(defmacro thrown [& body] `(try ~@body (catch Throwable e# (symbol (.getSimpleName (class e#))))))

(defn spans [^Matcher m]
  (loop [found []] (if (.find m) (recur (conj found [(.start m) (.end m)])) found)))

(defn outcomes
  "What a pattern finds in every region of a text, but for one that begins within a line break."
  [pattern text transparent anchoring]
  (for [start (range (inc (count text)))
        :when (not (.startsWith ^String text "\r\n" (dec start)))
        end (range start (inc (count text)))
        :let [m (-> (re-matcher pattern text) (.useTransparentBounds transparent) (.useAnchoringBounds anchoring))]]
    [(spans (.region m start end)) (.matches (.region m start end)) (.lookingAt (.region m start end))]))

(defn matchers []
  (doseq [pattern [#"^\w+" #"\w+$" #"(?m)^.*$" #"(?md)^.|.$" #"(?d)\s*$" #"\A.|.\z" #"\w*\Z" #"\b\w+\b" #"\B" #"\w(?=b)" #"\w+(?!\w)"
                   #"(?<=a)\w*+" #"(?<!a)." #"(?<=^| )\w" #"\w(?= |$)" #"(\w)\1?|\R" #"(?s).*?" #"(?i)(?:A|B){2}" #""]]
    (show pattern (for [transparent [false true] anchoring [true false]]
                    (hash (mapcat #(outcomes pattern % transparent anchoring) ["ab aab" "a\r\nb\nab\r\n" "ba\n"])))))
  (let [m (.region (re-matcher #"(?<=a)(?<x>b)(c)?(?=d)" "abd abcd") 1 7)]
    (show "bounds" (.hasTransparentBounds m) (.hasAnchoringBounds m) (spans m)
          (spans (.region (.useTransparentBounds m true) 1 7)) (.hasTransparentBounds (.reset m)))
    (let [unmatched (.toMatchResult m)
          ^MatchResult result (do (.find m) (.toMatchResult m))]
      (.find m)
      (show "result" (.group result) (.group result "x") (.group result 2) (.start result) (.end result 1) (.groupCount result)
            (.group m) (.hasMatch unmatched) (thrown (.group unmatched)) (thrown (.group result 3))))))

(defn sub-lists []
  (doseq [^List items [(ArrayList. (range 8)) (doto (LinkedList. (range 1 8)) (.addFirst 0))]]
    (let [outer (.subList items 1 7)
          inner (.subList outer 1 4)]
      (show "subList" (class inner) (str inner) (vec inner) (thrown (nth inner 2)) (= inner [2 3 4]) (.hashCode inner) (.set inner 0 :a) (.add inner :b)
            (.remove inner (int 1)) (str outer items) (thrown (.get inner 3)) (thrown (.subList outer 2 7)) (thrown (.subList outer 3 2)))
      (Collections/reverse inner)
      (.removeIf outer #(contains? #{4 5} %))
      (show "stale" (str items) (thrown (.size inner)) (thrown (.get inner 0)) (count outer))
      (.clear (.subList outer 1 3))
      (show "cleared" (str outer items) (.addAll (.subList items 0 0) [:x :y]) (str items) (thrown (seq outer)))))
  (let [array (object-array [4 3 2 1])
        part (.subList (Arrays/asList array) 1 4)]
    (Collections/sort part)
    (show "other lists" (vec array) (thrown (.add part 1)) (thrown (.clear part)) (str (.subList (Collections/unmodifiableList part) 1 2))
          (thrown (.set (.subList (Collections/unmodifiableList part) 1 2) 0 0)))))

(defn algorithms []
  (let [items (doto (ArrayList. [1 2 3 1 2]) (.ensureCapacity 9) (.trimToSize))
        after (fn [result] [result (str items)])]
    (show "Collections" (mapv (fn [part] [(Collections/indexOfSubList items part) (Collections/lastIndexOfSubList items part)]) [[1 2] [] [9]])
          (after (Collections/rotate items 2)) (after (Collections/rotate items -6)) (after (Collections/replaceAll items 1 7))
          (after (.replaceAll items inc)) (after (Collections/addAll items (object-array [0 5]))) (after (.sort items (Collections/reverseOrder)))
          (after (Collections/copy items [:a :b])) (thrown (Collections/copy items (range 9))) (after (Collections/fill items 0))
          (sort (Collections/reverseOrder <) [1 3 2]) (Collections/disjoint [1 2] #{3}) (Collections/disjoint (HashSet. [1]) [2 1])))
  (let [deque (ArrayDeque. [1 2 1 2 1])]
    (show "Deque" (.removeLastOccurrence deque 2) (.removeFirstOccurrence deque 1) (.removeLastOccurrence deque 9)
          (with-out-str (.forEachRemaining (.iterator deque) print))))
  (show "Objects" (Objects/checkIndex (int 1) (int 2)) (thrown (Objects/checkIndex (int 2) (int 2))) (Objects/checkFromToIndex (int 1) (int 2) (int 2))
        (thrown (Objects/checkFromIndexSize (int 1) (int 2) (int 2))) (Objects/compare "a" "b" compare) (Objects/requireNonNullElseGet nil (fn [] 1))))

(defn streams-and-files []
  (let [[in out err] [System/in System/out System/err]
        captured (ByteArrayOutputStream.)]
    (System/setIn (ByteArrayInputStream. (.getBytes "typed")))
    (System/setOut (PrintStream. captured))
    (System/setErr System/out)
    (.print System/out (slurp System/in))
    (.printStackTrace (Exception. "shown"))
    (show "redirected" (re-find #".*" (str captured)))
    (System/setErr nil)
    (show "no stream" (thrown (.printStackTrace (Exception.))))
    (System/setIn in)
    (System/setOut out)
    (System/setErr err))
  (let [folder (doto (File/createTempFile "neighbours" "") .delete .mkdir)
        [a b] (for [name ["a.txt" "b.edn"]] (doto (File. folder ^String name) .createNewFile))
        names (fn [files] (map #(.getName ^File %) files))]
    (show "File" (.canExecute a) (.setExecutable a true) (.canExecute a) (.setExecutable a false false) (.canExecute a) (.setReadOnly b)
          (.setWritable b true) (.canWrite b) (.setReadable (File. folder "none") true) (pos? (.getTotalSpace a))
          (.getUsableSpace (File. folder "none")) (map str (File/listRoots))
          (seq (.list folder (reify FilenameFilter (accept [_ _ name] (= name "a.txt")))))
          (names (.listFiles folder (reify FilenameFilter (accept [_ _ name] (= name "b.edn")))))
          (names (.listFiles folder (reify FileFilter (accept [_ file] (= file a))))))
    (run! #(.delete ^File %) [a b folder])))

(defn characters []
  (doseq [point [0x23 0x28 0x61 0x4E2D 0x2764 0x1F600 0x1F44D 0x1F3FB 0x110000]
          :let [c (int point)]]
    (show point (Character/isMirrored c) (Character/isAlphabetic c) (Character/isIdeographic c) (Character/isEmoji c) (Character/isEmojiPresentation c)
          (Character/isEmojiModifier c) (Character/isEmojiModifierBase c) (Character/isEmojiComponent c) (Character/isExtendedPictographic c))))

(defn generators []
  (doseq [r [(SplittableRandom. 42) (.split (.split (SplittableRandom. -7))) (Random. 42)]]
    (show "random" (.nextLong r) (.nextInt r) (.nextInt r 10) (.nextInt r 16) (.nextInt r -5 5) (.nextLong r 1000) (.nextLong r -9 9) (.nextDouble r)
          (.nextDouble r 2.5) (.nextDouble r -1.0 1.0) (.nextFloat r) (.nextFloat r (float 1) (float 3)) (.nextBoolean r)
          (vec (doto (byte-array 11) (->> (.nextBytes r)))) (thrown (.nextInt r 0))))
  (show "splits" (hash (map #(.nextLong ^SplittableRandom %) (take 300 (iterate #(.split ^SplittableRandom %) (SplittableRandom. 1)))))))

(defn atomic-arrays []
  (let [longs (AtomicLongArray. 3)
        ints (AtomicIntegerArray. (int-array [Integer/MAX_VALUE 2]))
        objects (AtomicReferenceArray. (object-array [:a nil]))]
    (run! deref (mapv (fn [_] (future (dotimes [i 999] (.incrementAndGet longs (rem i 3))))) (range 3)))
    (show "atomic arrays" (str longs) (.length longs) (.getAndAdd longs 0 5) (.compareAndSet longs 1 999 1) (.accumulateAndGet longs 2 2 *) (str longs)
          (.incrementAndGet ints 0) (.getAndSet ints 1 7) (.get ints 1) (str objects) (.compareAndSet objects 0 :b :c) (.updateAndGet objects 1 vector)
          (.get objects 0) (thrown (.get longs 3)) (thrown (.set objects -1 1)) (thrown (AtomicLongArray. -1)))))

(defn clojure-lang []
  (show "Numbers" (Numbers/and 6 3) (Numbers/not 0) (Numbers/unsignedShiftRight -1 60) (Numbers/incP Long/MAX_VALUE)
        (Numbers/unchecked_add Long/MAX_VALUE 1) (Numbers/unchecked_add 1 0.5) (Numbers/unchecked_multiply 1/2 4) (Numbers/unchecked_dec 1.5)
        (Numbers/unchecked_inc Long/MAX_VALUE))
  (show "RT" RT/T RT/F RT/CURRENT_NS RT/OUT (RT/fourth (range 9)) (Util/classOf nil) (Util/classOf "") (Util/ret1 1 nil)
        (iterator-seq (.keyIterator {:a 1 :b 2})) (iterator-seq (.valIterator {:a 1 :b 2}))
        (class (PersistentHashMap/createWithCheck (object-array [1 2]))) (thrown (PersistentHashMap/createWithCheck (object-array [1 2 1 3])))))

(defn unhinted
  "One call site meets other classes of receivers and of arguments in turn."
  []
  (let [remove-from (fn [target item] (thrown [(.remove target item) (str target)]))
        append (fn [target item] (thrown (str (.append target item))))
        repeat-text (fn [target times] (thrown (.repeat target times)))]
    (dotimes [_ 2]
      (show "unhinted" (for [make [#(ArrayList. [1 :a 0]) #(HashSet. [1 0]) #(HashMap. {1 2}) (constantly nil)] item [0 (int 0) :a nil]]
                         (remove-from (make) item))
            (for [item [\a "b" 1.5 (float 2.5) true :k]] (append (StringBuilder.) item))
            (for [times [2 (int 3) -1 "x"]] (string? (repeat-text "ab" times)))))))

(defn -main []
  (matchers)
  (sub-lists)
  (algorithms)
  (streams-and-files)
  (characters)
  (generators)
  (atomic-arrays)
  (clojure-lang)
  (unhinted))
