(ns library.interpreted-code
  "Code given to `eval`: its frames in stack traces, and the edges of each of the evaluator's short paths."
  (:require [clojure.java.io :as io]
            [clojure.string :as string]))

(defn own-frames
  "The JVM has a second frame for some calls, and names anonymous functions in another way."
  [frames]
  (->> frames
       (map (fn [^StackTraceElement frame]
              [(-> (.getClassName frame) (string/replace #"\$eval\d+\$" "\\$") (string/replace #"(__)?\d+" ""))
               (.getFileName frame)
               (.getLineNumber frame)]))
       (filter #(re-find #"^scratch\$|\$relay$" (first %)))
       (partition-by first)
       (mapv first)))

(defn relay [f x]
  (str (f x)))

(def source
  "(in-ns 'scratch)
   (defn refuse [n]
     (throw (ex-info \"Refused\" {:n n})))
   (defn divide [n]
     (str \"ratio\"
          (/ 1 n)))
   (defn through [f n]
     (let [m (dec n)]
       (library.interpreted-code/relay f m)))
   (defn twice [n]
     (through (fn [m]
                (through refuse m))
              n))
   (defn lazily [n]
     (lazy-seq
      (cons (refuse n) nil)))
   (defn recovers []
     (try (through divide 1) (catch ArithmeticException _))
     (try (refuse 1) (catch Exception _))
     (.getStackTrace (Thread/currentThread)))
   (defn tidies [n]
     (try (through divide n)
          (finally (refuse n))))
   (defn bottomless [n]
     (inc (bottomless n)))")

(defn show-frames [label f]
  (prn label (own-frames (try (f) (catch Throwable e (.getStackTrace e))))))

(defn show-traces []
  (let [folder (.toFile (java.nio.file.Files/createTempDirectory
                         "interpreted" (make-array java.nio.file.attribute.FileAttribute 0)))
        file (io/file folder "scratch.clj")]
    (spit file source)
    (load-file (str file))
    (doseq [form '[(refuse 1) (through divide 1) (twice 5) (first (lazily 1)) (recovers) (tidies 1)]]
      (show-frames form #(eval (with-meta form nil))))
    ;; The JVM has two frames for each call, and either may be the last that fits.
    (prn (->> (try (eval '(bottomless 1)) (catch StackOverflowError e (.getStackTrace e)))
              (drop 1)
              (take 4)
              (mapcat #(own-frames [%]))
              (apply max-key peek)))
    (show-frames :thread #(try @(eval (list 'future-call '(partial refuse 1))) (catch Exception e (throw (ex-cause e)))))
    (spit file "(in-ns 'scratch)\n\n(do 1\n  (str (refuse 2)))")
    (show-frames :top-level #(try (load-file (str file)) (catch Exception e (throw (or (ex-cause e) e)))))
    (run! io/delete-file [file folder])))

(def forms
  '[;; Arithmetic where a number leaves the range that needs no box, and where kinds are mixed.
    (let [edge (dec (bit-shift-left 1 49))]
      (for [f [#(+ %1 %2) #(- %1 %2) #(*' %1 %2) #(quot %1 %2) #(rem %1 %2) #(max %1 %2) #(< %1 %2) #(if (= %1 %2) 1 0)
               #(if (>= %1 %2) 1 0)]]
        (for [[a b] [[edge 1] [(- -1 edge) -1] [edge edge] [-7 2] [7 -2] [1 1.0] [(int 3) 3] [1/2 2N] [2.5 0.5]]]
          (f a b))))
    ((fn [a b] (* a b)) 4294967296 4294967296)
    ((fn [a b] (* a b)) -4294967296 2147483648)
    ((fn [^long a ^long b] (unchecked-multiply a b)) 4294967297 4294967297)
    ((fn [^long a] (inc a)) Long/MAX_VALUE)
    ((fn [a b] (rem a b)) 1 0)
    ((fn [^long a ^long b] [(bit-shift-left a b) (unsigned-bit-shift-right (- a) 1) (bit-xor a -1)]) 3 61)
    ((fn [x] [(if (< x 1.0) 1 0) (if (>= x 1.0) 1 0) (if (not (< x 1.0)) 1 0) (if (== x x) 1 0)]) ##NaN)
    ((fn [x] (if (< x 1) 1 0)) nil)
    (let [v [1 2 3], n (count v)] [(class n) (class (count v)) (class (+ n 1)) (nth v (dec n)) (< 2 n) (Math/abs n)])
    ((fn [^long n ^double x] [n x]) (int 1) (float 0.5))
    (let [a (int-array 2), b (byte-array 1)] (aset a 1 (int 7)) [(class (aget a 1)) (class (aget b 0)) (aget a 1)])
    (aget (long-array 1) 1)

    ;; Tests, which become jumps.
    (for [a [nil false 1], b [nil false 2]]
      [(if (and a b) 1 0) (if (or a b) 1 0) (if (if a false b) 1 0) (if (if a b (nil? b)) 1 0) (or a b) (and a b)])
    (for [a [0 1], b [0 1]]
      [(and (< a 1) (< b 1)) (or (< a 1) b) (if (or (< a 1) (and (< b 1) a)) 1 0)
       (let [t (< a b)] (if t [t ((fn [] t))] (list t)))])
    (for [x [:a :b :c 1 (int 1) 1.0 \a nil "s" [1]]]
      [(case x :a 1 (:b 1) 2 \a 3 nil 4 0) (case x "s" 1 [1] 2 :c 3 0)])
    (case (count [1]) 0 :none 1 :one)
    (case :x :y 1)

    ;; Locals that share a register, or are assigned at once.
    (loop [a 1, b 2, n 3] (if (pos? n) (recur b a (dec n)) [a b]))
    (loop [a :a, b :b, c :c, d :d, e :e, f :f, g :g, n 3] (if (pos? n) (recur b c d e f g a (dec n)) [a b c d e f g]))
    (loop [i 0, fs []] (let [j i] (if (< i 3) (recur (inc i) (conj fs (fn [] j))) (map #(%) fs))))
    ((fn [x] (let [y x] (list x (first x) y (rest y) x))) [1 2])
    ((fn [xs] (loop [n 0, seen []] (if (< n 2) (recur (inc n) (conj seen xs)) seen))) [1])
    ((fn [x & more] (if more (recur (+ x (first more)) (next more)) x)) 1 2 3)

    ;; Calls.
    (let [f (fn ([] 0) ([a] a) ([a b c d e] e) ([a b c d e f g h i j] [a j]) ([a b c d e f g h i j & k] k))]
      (for [_ (range 2)] [(f) (f 1) (f 1 2 3 4 5) (f 1 2 3 4 5 6 7 8 9 10) (f 1 2 3 4 5 6 7 8 9 10 11) (apply f [1])]))
    ((fn [a] a))
    ((fn [f] (f 1)) nil)
    (do (defn which [_] :old)
        (defn asks [] (which 1))
        [(asks) (which (alter-var-root #'which (constantly (fn [_] :new)))) (asks)])
    (do (defn ^:dynamic level [] 0) (defn asks [] (level)) [(asks) (binding [level (fn [] 1)] (asks))])
    (letfn [(ev? [n] (or (zero? n) (od? (dec n)))) (od? [n] (and (pos? n) (ev? (dec n))))] [(ev? 10) (od? 10)])
    (let [f (fn [n] (reduce (fn [a b] (+ a b)) (range n)))] (mapv deref (mapv (fn [n] (future (f n))) [10 100 200])))

    ;; Sites that remember.
    (do (defrecord Point [x y])
        (for [m [{:x 1} {:y 1 :x 2} (->Point 3 4) {:x nil} nil #{:x} "x" (sorted-map :x 5) (java.util.HashMap. {:x 6})]]
          [(:x m) (:x m :none) (get m :x) (get m :y :none)]))
    (let [a 1] [{:b a :a 2} (class {:a a}) (assoc {:a a} :b 2) (meta ^:m {:a a}) {a 2} #{a} [a [a]]])
    (let [a 1, b 1] {a 1 b 2})
    (for [x ["ab" (StringBuilder. "bca") [\b] (list "a") (java.util.ArrayList. ["b" "a"]) "ca" (seq ["a"])]]
      (.indexOf x "a"))
    (for [x [1 2.5 \c "s" true (int 2) 1]] (str (.append (StringBuilder.) (identity x)) (Math/abs (identity -1))))

    ;; Exceptions, thrown by interpreted code and by the runtime.
    (for [fail [(fn []) (fn [] (throw (IllegalStateException.))) (fn [] (/ 1 0)) (fn [] (mapv #(throw %) [(Error.)]))]]
      (let [log (atom []), kept (list 1)]
        [(try (try (swap! log conj (first kept))
                   (fail)
                   (catch ArithmeticException _ [:inner kept])
                   (finally (try (throw (Exception.)) (catch Exception _ (swap! log conj kept)))))
              (catch RuntimeException e [(class e) kept])
              (catch Throwable e (class e)))
         @log]))
    (try (throw (Exception.)) (finally (throw (IllegalStateException.))))
    (loop [i 0, sum 0] (if (< i 4) (recur (inc i) (+ sum (long (try (quot 6 i) (catch Exception _ 100))))) sum))
    (throw (identity nil))

    ;; A compiled function's hint chooses among overloads.
    (.count (java.util.stream.Stream/of (to-array [1 2 3])))
    (.count (java.util.stream.Stream/of (library.interpreted-code/pair)))])

(defn pair ^"[Ljava.lang.Object;" [] (object-array 2))

(defn -main [& _]
  (binding [*ns* (create-ns 'scratch)]
    (refer-clojure)
    (show-traces)
    (doseq [form forms]
      (println (try (pr-str (eval form)) (catch Throwable e (class e))))))
  (shutdown-agents))
