(ns library.static-types
  "What the JVM's compiler decides from static types: overloads, primitives, fields and captures.")

(defn show [label & xs] (println (str label ":") (apply pr-str xs)))
(defmacro thrown [& body] `(try ~@body (catch Throwable e# (symbol (.getSimpleName (class e#))))))
(defmacro kinds [& forms] (mapv (fn [form] `(symbol (.getSimpleName (class ~form)))) forms))
(defn opaque [x] @(atom x))

(defn total ^double [^long n ^double sum] (if (zero? n) sum (recur (dec n) (+ sum n))))
(defn truncated ^long [x] (cond (nil? x) 0 (string? x) (count x) :else x))

(set! *unchecked-math* true)
(defn wrapping [^long x y] [(+ x 1) (* x 2) (inc x) (int x) (byte 200) (thrown (+ y 1))])
(set! *unchecked-math* false)

(defprotocol Counter (bump [this]) (reader [this]) (down [this n]))
(deftype Cell [^:unsynchronized-mutable ^long value ^int step my-name]
  Counter
  (bump [_] (set! value (+ value step)))
  (reader [_] (fn [] value))
  (down [this n] (if (pos? n) (recur (dec n)) [n my-name])))
(defrecord Point [^double x y])

(defn nested [a]
  (let [b (long 2)]
    (reify Counter
      (bump [_] (fn [] (reify Object (toString [_] (str a b)))))
      (reader [_] (/ (double b) 0))
      (down [_ a] a))))

(defn numbers []
  (show "boxes" (kinds (count []) (let [n (count [])] n) (loop [n (count [])] n) (float 1) (loop [f (float 1)] f) (short 1) (compare 1 2) (+ (int 1) (int 2)) (unchecked-add-int 1 2) (num 1) (aget (int-array 1) 0)))
  (show "division" (/ 1.0 (opaque 0)) (thrown (/ (opaque 1.0) (opaque 0))) (/ ^double (opaque 1.0) 0) (/ (if (opaque 1) 1.0 2.0) 0) (thrown (/ (if (opaque 1) 1.0 2) 0)) (/ (case (opaque 1) 1 1.0 2 2.0) 0))
  (show "a hint is no conversion" (let [^long x (opaque 1.5)] [x (+ x 1)]) (let [^double x (opaque nil)] x))
  (show "results" (total 3 0) (map truncated [nil "ab" 2.9]))
  (show "unchecked" (wrapping Long/MAX_VALUE Long/MAX_VALUE) (unchecked-inc-int Integer/MAX_VALUE) (unchecked-negate-int 5) (unchecked-long 1e30))
  (show "folding" (- 10 1 2) (max 1 2.5 2) (bit-and 15 7 3) (+' Long/MAX_VALUE 1 1) (-' Long/MIN_VALUE) (= 1 1.0) (= (int 1) 1))
  (show "loops" (loop [x 1 n 0] (if (< n 1) (recur 1.5 1) x)) (loop [i 0] (if (< i 1) (recur (count "ab")) i))))

(defn interop []
  (show "overloads" (str (doto (StringBuilder.) (.append 1) (.append (char 97)) (.append 1.5) (.append true) (.append (opaque :k)))) (Math/abs -1) (Math/abs (opaque -1.5)) (String/valueOf (opaque 1)))
  (show "spellings" (. "ab" length) (. "ab" (charAt 1)) (. Math abs -1) (. Long MAX_VALUE) (.getName String) (String/.length "abc") (String/new "s"))
  (show "as values" (map String/.toUpperCase ["a"]) (map Long/parseLong ["1"]) (map ^[double] Math/abs [-1]) (map StringBuilder/.length [(StringBuilder. "ab")]))
  (show "wrong hints" (thrown (.length ^String (opaque 1))) (thrown (.length ^String (opaque nil))) (thrown (.nothing (opaque 1))) (let [^String s (opaque 1)] s)))

(defn types []
  (let [cell (Cell. 1 2 :cell) before (reader cell)]
    (show "mutable fields" (bump cell) (bump cell) (before) ((reader cell)) (down cell 3) (.-my_name cell) (kinds (.step cell))))
  (show "records" (Point. 1 2) (meta (Point. 1 2 {:m 1} {:z 3})) (Point/create {:x 1.5}) (.x (opaque (Point. 1 2))) (/ (.x (Point. 1 2)) 0) (Point/getBasis))
  (let [object (nested :a)]
    (show "reify" (str ((bump object))) (reader object) (down object :inner) (meta (with-meta object {:k 1})) (reader (with-meta object nil)))))

(defn -main [& _]
  (numbers)
  (interop)
  (types))
