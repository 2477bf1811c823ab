(ns differential.grammar
  "The forms from which programs are put together, by the type of their value.

  In a form, `<vec>` is a hole for a form of that type, and `<same>` for one of the form's own type.
  `(<num> a n)` is a hole in which the locals `a` and `n` are also in scope. A local's name gives its
  type. `lib/` names are in differential.support, and the other free names in `prelude`.

  Every program must end, and must stay clear of docs/differences.md. Hence these rules:
  - A product or a quotient has one operand of bounded size, or a loop would square a ratio for ever.
  - What is compared by `=`, hashed or sorted first goes through `lib/tame`, which removes NaN.
  - No lazy seq is in scope in a hole, so none is forced again after it has thrown."
  (:require [differential.array-loops :as array-loops]
            [differential.objects :as objects]))

(def local-types
  "The types of hole that each local can fill."
  (let [number #{:num :any}
        scalar (conj number :scalar)]
    {'a number, 'n number, 'l (conj scalar :long), 'i (conj scalar :long :small), 'd (conj scalar :double)
     'v #{:vec :seq :any}, 'm #{:map :any}, 'p #{:map}, 'x #{:any}, 'f #{:fn}, 'g #{:fn}, 'ls #{:longs}
     'ds #{:doubles}, 'base #{:fn}, 'helper #{:fn}, 'higher #{:higher}, 'maker #{:maker}, 'stage #{:xform}}))

(def ^:private definitions
  '[(defrecord Point [x y z]
      lib/Measured
      (measure [_ n] (+ x n)))
    (deftype Scale [^double factor]
      lib/Measured
      (measure [_ n] (lib/note (* factor n))))
    (deftype Tally [^:unsynchronized-mutable ^long total]
      lib/Measured
      (measure [_ n] (let [before total] (set! total (unchecked-add before (unchecked-long n))) (- total before 1))))
    (defmulti blend (fn [a _] (lib/kind a)))
    (defmethod blend :integer [a n] (- a n))
    (defmethod blend :default [a n] (lib/note a) n)
    (def ^:dynamic *level* 1)])

(def prelude
  "What each generated namespace defines for itself, since a unit's own types get direct calls."
  (into definitions objects/prelude))

(def helper-names '#{helper higher maker stage})

(def ^:private helpers
  (into '[(defn helper [n] (<num> base n))
          (defn helper [n] (base (<num> n)))
          (defn helper ^long [^long l] (long (<long> base l)))
          (defn helper [& [n & _]] (<num> n))
          (defn higher [f n] (<num> base f n))
          (defn higher [f n] (f (<num> f n)))
          (defn maker [g a] (fn [n] (<num> base g a n)))
          (defn maker [g a] (fn [n] (<num> g a n)))
          (defn stage [rf] (let [f <fn>] ((<xform> f) rf)))]
        objects/stateful-helpers))

(def cases
  "A function of the lowest namespace, a helper that may call it, then the function under test and its calls."
  (for [helper helpers
        [parameters & arguments] '[[[n a] <edge> <edge>]
                                   [[n v] <edge> <items>]
                                   [[i v f] <count> <items> <builtin>]
                                   [[^long l ^double d] <edge-long> <edge-double>]
                                   [[m p n] <fields> <fields> <edge>]
                                   [[{n :x, a :y, :as m} i] <fields> <count>]]
        :let [local  (some helper-names (tree-seq coll? seq helper))
              locals (map (comp symbol name) (filter local-types (tree-seq coll? seq parameters)))
              call   (list 'fn [] (cons 'subject arguments))]]
    ['(defn base [n] <base-body>)
     helper
     (list 'defn 'subject parameters (list* '<result> local locals))
     [call call (list 'fn [] (list 'apply 'lib/call 'subject (vec arguments) []))]]))

(def control
  "Forms of any type."
  '[(if <bool> <same> <same>)
    (let [n <num>] (<same> n))
    (let [l <long> d (<double> l)] (<same> l d))
    (let [v <vec>] (<same> v))
    (let [f <fn>] (<same> f))
    (let [m <map>] (<same> m))
    (let [x <any>] (<same> x))
    (let [[n a & more] (concat <seq> [1 2]) v (vec more)] (<same> n a v))
    (let [[n [a]] [<num> [<num> <any>]]] (<same> n a))
    (let [{n :x, a :w, :or {a 2}, :as p} <map>] (<same> n a p))
    (if-let [n (first <seq>)] (<same> n) <same>)
    (case (long <small>) (0 2) <same> 1 (lib/fail 1) <same>)
    (case (lib/kind <any>) :integer <same> <same>)
    (do <effect> <same>)
    (first [<same> <any>])
    (:a (assoc {:a <any> :b <any>} :a <same>))
    ((fn [n] (<same> n)) <num>)
    ((fn [a & {n :k, :or {n 1}}] (<same> a n)) <num> :k <num>)
    ;; The JVM writes invalid bytecode for a `letfn` that gives a primitive to a `case`.
    (identity (letfn [(f [n] (if (lib/roll) (g n) n)) (g [n] (f (<num> n)))] (<same> f g)))
    (try <same> (catch ArithmeticException _ <same>))
    (try (when <bool> (throw (ex-info "thrown" {:n <num>})))
         <same>
         (catch clojure.lang.ExceptionInfo e (let [n (:n (ex-data e))] (<same> n))))
    (try <same> (finally <effect>))
    (try (try (when <bool> (throw (IllegalStateException. "inner"))) <same>
              (catch ArithmeticException e (lib/note :passing) (throw e))
              (finally <effect>))
         (catch IllegalStateException _ <same>))
    (try (when <bool> (throw (if <bool> (ArithmeticException.) (IndexOutOfBoundsException.)))) <same>
         (catch IndexOutOfBoundsException _ <same>)
         (finally (when <bool> (lib/fail 2))))
    (let [{[n a] :pair, {d :d} :inner, :strs [x]} {:pair [<num> <num>] :inner {:d <double>} "x" <any>}] (<same> n a d x))
    (let [[n a :as v] <vec>] (if a (<same> n a v) <same>))
    (case <key> (:a "a") <same> (1 nil) <same> [1 2] <same> <same>)
    (condp < <num> 10 <same> 0 <same> <same>)
    (peek (pop [<any> <same> <any>]))
    (get-in {:a [<any> <same>]} [:a 1])
    (locking lib/Measured <same>)
    (with-local-vars [held <same>] @held)
    (binding [*level* <num>] <same>)
    (force (delay <same>))])

(def ^:private constants
  '{:count       [0 1 2 3 4 7 33]
    :edge-long   [0 1 -1 2 3 5 -7 10 64 255 2147483647 -2147483649 562949953421311 562949953421312
                  -562949953421313 9223372036854775807 -9223372036854775808]
    :edge-double [0.0 -0.0 0.5 1.0 -1.5 2.25 3.0 0.1 1.0E10 9.007199254740993E15 1.0E308 4.9E-324 ##Inf ##NaN]
    :edge        [<count> <count> <edge-long> <edge-long> <edge-double> <edge-double> <oddity>]
    ;; The JVM cannot compile a `recur` that gives a primitive short or byte to a long.
    :oddity      [1/2 -7/3 5N 18446744073709551616N 1.50M (int 3) (identity (short -2)) (identity (byte 1))
                  (float 0.25)]
    :items       [[] [1 2 3] [<edge> <edge>] [0.5 -2.0 4.0 8.5] [3 1 <edge> 1 -4] (vec (range 40))]
    :fields      [{:x 1.5 :y 2.0 :z -0.5} {:x <edge-double> :y <edge-double> :z 1.0} {:x 3 :y 4 :z <edge-long>}
                  {:z <edge> :y <edge> :x <edge> :w 1} (->Point 0.5 <edge-double> 4.0) (lib/->Pair <edge> 2.0 1.0)
                  (hash-map :x 1.0 :y <edge> :z 2.0)]
    :key         [:a :b "a" 1 2 1.0 nil [1 2] (list 1 2) \a 4294967296]
    ;; Small, so that it travels on through the interface of whatever inlines it.
    :base-body   [(+ n <edge>) (* <edge> n) (lib/note n) (if (< n <edge>) n (lib/halve n)) (:x {:x n :y <edge>})
                  (.-size (lib/->Crate n 2)) (lib/twice inc n) (Math/abs (double n)) (.intValue n)]
    :builtin     [inc dec - identity lib/note lib/halve]})

(def ^:private numbers
  '{:small
    [<count> <count> (mod <long> 6) (bit-and <long> 7) (min 40 (count <seq>)) (min 40 (count <vec>))
     (lib/note <small>)]
    :long
    [<edge-long> <count> <small> (+ <small> <long>) (- <long> <long>) (* <small> <long>) (inc <long>)
     (unchecked-add (long <long>) (long <long>)) (unchecked-multiply (long <long>) 31) (unchecked-dec <long>)
     (quot <long> (inc <small>)) (rem <long> -3) (mod <long> <long>) (abs <long>) (max <long> <long>)
     (bit-xor <long> <long>) (bit-shift-left <long> <long>) (unsigned-bit-shift-right <long> <small>)
     (unchecked-int <long>) (unchecked-long <double>) (int <small>) (count <seq>) (hash (lib/tame <num>))
     (bit-shift-right <long> <long>) (bit-and-not <long> <long>) (bit-flip <long> <small>) (bit-not <long>) (- <long>)
     (rem <long> <long>) (quot <long> <long>) (min <long> <long>) (long <double>) (int <long>) (unchecked-byte <long>)
     (unchecked-negate (long <long>)) (unchecked-multiply-int (unchecked-int <long>) (unchecked-int <long>))
     (Math/floorMod (long <long>) (long <long>)) (Math/round (double <double>)) (Long/bitCount (long <long>))
     (count <keyed>) (hash <keyed>) (.size <vec>) (.indexOf <text> "1")
     (let [cells (int-array 4) k (long <small>)] (aset cells k (unchecked-int <long>)) (aget cells (long <small>)))
     (let [cells (byte-array 8)] (dotimes [i <small>] (aset cells i (unchecked-byte (<long> i)))) (reduce + cells))
     (loop [i 0 l 0] (if (< i 4) (recur (inc i) (long (try (<long> i l) (catch ArithmeticException _ i)))) l))
     <array-loop> <array-loop> <array-loop> <array-loop> <array-loop> <mistyped-loop>
     (compare <long> <long>) (lib/note <long>) (.length <text>) (long (.charAt (str <text> "?") 0))
     (loop [i 0 l (long <long>)] (if (< i 5) (recur (inc i) (long (<long> i l))) l))
     (let [ls <longs>] (areduce ^longs ls k l 0 (unchecked-add l (aget ^longs ls k))))
     (let [^longs ls <longs> end (long <small>) offset (long <small>)]
       (loop [k 0 l 0]
         (if (and (< k end) (< k (- (alength ls) offset)))
           (recur (inc k) (bit-xor l (aget ls (+ k offset)) k))
           l)))
     (let [^longs ls <longs> end (long <small>)]
       (try (loop [k (dec (long <small>)) l 0] (if (<= k end) (recur (inc k) (bit-xor l (aget ls k))) l))
            (catch IndexOutOfBoundsException _ -1)))]
    :double
    [<edge-double> (+ <double> <num>) (- <num> <double>) (- <double> <num>) (* <double> <scalar>) (/ <double> <double>)
     (/ <num> 4.0) (- <double>) (double <num>) (abs <double>) (min <double> <double>) (Math/sqrt (double <num>))
     (max <double> <double>) (inc <double>) (quot <double> <double>) (rem <double> 2.0) (mod <double> <scalar>)
     (double (unchecked-float <double>)) (Math/signum (double <double>)) (* <double> 0) (+ <double> 0)
     (Math/floor (double <double>)) (lib/note <double>)
     (loop [i 0 d 0.5] (if (< i 4) (recur (inc i) (double (<num> i d))) d))
     (let [ds <doubles>] (areduce ^doubles ds k d 0.0 (+ d (aget ^doubles ds k))))]
    :scalar
    [<edge> <long> <double> <double>]
    :num
    [<edge> <long> <double> (+ <num> <num>) (- <num> <num>) (+ <num> <num> <num>) (* <num> <scalar>)
     (+' <num> <num>) (*' <num> <long>) (/ <num> (inc <small>)) (/ <num> <scalar>) (inc <num>) (- <num>) (abs <num>)
     (max <num> <num>) (min <num> <num>) (quot <num> 3) (mod <num> 7) (lib/note <num>) (lib/note <num>) *level*
     (if <bool> (lib/fail <num>) <num>) (<fn> <num>) (<fn> <num>) (<higher> <fn> <num>) (<higher> <fn> <num>)
     (<step> <num> <num>) (apply <step> <num> [<num>]) (apply + <seq>) (nth <seq> <small> 0) (get <vec> <small> 1)
     (or (last <seq>) 0) (or (some (fn [n] (when (<bool> n) n)) <seq>) -1)
     (reduce <step> <num> <seq>) (reduce <step> <num> <vec>) (reduce + <seq>) (reduce <step> (cons <num> <seq>))
     (reduce (fn [a n] (if (<bool> a n) (reduced (<num> a n)) (<num> a n))) <num> <seq>)
     (reduce (fn [a i] (<num> a i)) <num> (range <small>))
     (reduce <pure-step> <num> <pure-seq>) (reduce <pure-step> <pure-seq>) (count <pure-seq>)
     (reduce (fn [a n] (if (lib/roll) (reduced a) (<num> a n))) <endless>) (transduce (take 3) + <endless>)
     (some (fn [n] (when (lib/roll) n)) <endless>)
     (reduce-kv (fn [a _ n] (<num> a n)) 0 <map>) (reduce <step> 0 (eduction <xform> <seq>))
     (transduce <xform> + <seq>) (transduce <xform> (completing <step> <fn>) <num> <seq>)
     (let [total (volatile! 0)] (doseq [n <seq>] (vswap! total <step> (<num> n))) @total)
     (let [state (atom <num>)] (dotimes [_ 3] (swap! state <fn>)) @state)
     (loop [i 0 a <num>] (if (< i 3) (recur (inc i) (<num> i a)) a))
     (loop [[n & more] (seq <seq>) a 0] (if n (recur more (<num> n a)) a))
     (loop [i 0 m {:x 0 :y 1.0 :z 2}]
       (if (< i 3) (recur (inc i) {:x (<scalar> i m) :y (:x m) :z (:y m)}) (:z m)))
     ((fn down [i a] (if (pos? i) (down (dec i) (<num> i a)) a)) (min 5 <small>) <num>)
     ((fn tree [i] (if (< i 2) (<num> i) (+ (tree (- i 1)) (tree (- i 2))))) (min 4 <small>))
     ((fn wrap [i f] (if (pos? i) (wrap (dec i) (fn [n] (f (<num> n i)))) (f 1))) (min 3 <small>) <fn>)
     (:x <map>) (:w <map> <num>) <formula> <formula> (lib/measure <measured> <scalar>) (blend <num> <num>)
     <host-call> <host-call> <host-call> <host-call> <host-call> <array-loop>
     (lib/weigh <any>) (get <keyed> <key> 0) (dec' <num>) (-' <num>) (rem <num> <scalar>)
     (let [tally (Tally. (long <long>))] (lib/measure tally <num>) (lib/measure tally <num>))
     (loop [i 0 n 1 a 0.5] (if (< i 3) (recur (inc i) (identity a) (double (<num> n a))) n))
     (loop [i 0 [n a] [<num> <num>]] (if (< i 3) (recur (inc i) [a (<num> n a)]) n))
     (let [cells (object-array [<num> <num>])] (aset cells 0 (identity <num>)) (aget cells (long <small>)))
     (trampoline (fn bounce [i n] (if (pos? i) (fn [] (bounce (dec i) (<num> i n))) n)) (min 3 <small>) <num>)]
    :formula
    [(let [m <map> p <map>] (+ (* (:x m) (:x p)) (* (:y m) (:y p)) (* (:z m) (:z p))))
     (let [{:keys [x y z]} <map>] (if (< x y) (- (* x 2.0) z) (/ (+ y z) 2.0)))
     (let [m <map>] (Math/sqrt (double (+ (* (:x m) (:x m)) (* 0.0 (:y m)) (- (:z m) <num>)))))
     (let [m <map>] (+ (inc (:x m)) (quot (:y m) 2) (- (:z m) 1)))
     (lib/call (fn [box] (- (* (:r box) (:s box)) (* 0.5 (:t box) (:r box))))
               [(lib/disguised {:r <scalar> :s <double> :t <double>})])
     (lib/dot <map> (lib/scaled <map> <scalar>))]
    :bool
    [true false (< <num> <num>) (>= <num> <num>) (== <num> <num>) (<= <long> <long> <long>) (zero? <num>) (pos? <num>)
     (even? <long>) (= <long> <long>) (= (lib/tame <num>) (lib/tame <num>)) (not <any>) (nil? <any>)
     (and <bool> <bool>) (or <bool> <bool>) (empty? <seq>) (every? <test> <seq>) (not-any? <test> <seq>)
     (instance? Long <num>) (float? <num>) (contains? <map> :w) (lib/roll) (not (< <double> <double>))
     (== <long> <double>) (> <long> <double>) (not= <long> (lib/tame <num>)) (neg? <double>) (= <keyed> <keyed>)
     (contains? <keyed> <key>) (= <key> <key>) (bit-test <long> <long>)]})

(def ^:private functions
  '{:fn
    [<builtin> (fn [n] (<num> n)) (fn [n] (<num> n)) (fn [n] (<num> n)) (fn ^double [^double d] (double (<num> d)))
     (fn ([] 0) ([n] (<num> n)) ([n & _] n)) (comp <fn> <fn>) (comp <fn> <fn> <fn>) (partial <step> <num>)
     (constantly <num>) (fnil <fn> 0) (<maker> <fn> <num>) (<maker> <fn> <num>) (with-meta (fn [n] (<num> n)) {:a 1})]
    :pure-fn
    [inc - (fn [n] (* n <edge-long>)) (fn [n] (/ <edge> n)) (let [a <num>] (fn [n] (- a n))) (fn [n] (long n))]
    :pure-test
    [pos? even? (fn [n] (< n <edge>)) (fn [n] (= 1 (mod n 3))) (fn [n] (zero? (quot 5 n)))]
    :pure-step
    [+ max (fn [a n] (- n a)) (fn [a n] (if (< a n) (+ a n) <edge>))]
    :higher
    [lib/twice (fn [f n] (<num> f n))]
    :maker
    [lib/shifted (fn [g a] (fn [n] (<num> g a n)))]
    :step
    [+ - max blend (fn [a n] (<num> a n)) (fn [a n] (<num> a n)) (fn [& v] (let [v (vec v)] (<num> v)))]
    :test
    [pos? zero? integer? (fn [n] (<bool> n)) (fn [n] (<bool> n)) (complement <test>) (comp pos? <fn>)
     (every-pred <test> <test>)]
    :xform
    [(map inc) (map <fn>) (map <fn>) (filter <test>) (remove <test>) (take <small>) (drop <small>) (take-while <test>)
     (drop-while <test>) (take-nth 2) (keep (fn [n] (when (<bool> n) n))) (map-indexed (fn [i n] (<num> i n)))
     (mapcat (fn [n] [n (<num> n)])) (comp (partition-all 3) (map count)) (comp (partition-by <test>) cat)
     (comp (map lib/tame) (dedupe)) (comp <xform> <xform>) (comp <xform> <xform> <xform>)]})

(def ^:private collections
  '{:seq
    [<items> <vec> nil (range <small>) (range <small> <small>) (range <small> -2 -3)
     (range (min 3.5 <small>)) (range 0 2 1/2) (lib/singly <seq>) (lib/singly <seq>) (list <num> <num>) (seq <longs>)
     (vals <map>) (map <fn> <seq>) (map <fn> <seq>) (map lib/note <seq>) (map <step> <seq> <seq>) (filter <test> <seq>)
     (remove <test> <seq>) (keep (fn [n] (when (<bool> n) (<num> n))) <seq>) (map-indexed (fn [i n] (<num> i n)) <seq>)
     (keep-indexed (fn [i n] (when (odd? i) n)) <seq>) (take <small> <seq>) (take-while <test> <seq>)
     (drop <small> <seq>) (drop-while <test> <seq>) (map <step> <endless> <seq>) (map + <seq> <endless> <seq>)
     (take <small> <endless>) (take-while (fn [_] (not (lib/roll))) <endless>) <pure-seq>
     (repeatedly 3 (fn [] <num>)) (concat <seq> <seq>) (interleave <seq> <seq>) (cons <num> <seq>) (lazy-seq <seq>)
     (vals <keyed>) (rseq <vec>) (next <seq>) (butlast <seq>) (take-last <small> <seq>) (flatten [<seq> [<num>]])
     (seq (into (sorted-set) (map lib/tame) <seq>)) (seq (into clojure.lang.PersistentQueue/EMPTY <seq>))
     (rest <seq>) (reverse <seq>) (take 50 (mapcat (fn [n] (<seq> n)) <seq>)) (reductions <step> <num> <seq>)
     (sequence <xform> <seq>) (sort (map lib/tame <seq>)) (distinct (map lib/tame <seq>))
     (map (fn [[a n]] (<num> a n)) (partition 2 1 <seq>)) (for [n <seq>] (<num> n))
     (for [n <seq> :let [a (<num> n)] :when (<bool> a n)] (<num> a n))
     (for [i (range (min 4 <small>)) n (<seq> i) :while (<bool> i n)] (<num> i n))
     (for [n (take 3 <seq>) :when (<bool> n) i (range 3)] (<num> i n))
     (map (fn [f] (f 1)) (for [i (range 3)] (fn [n] (<num> i n))))]
    :pure-seq
    [(map <pure-fn> <items>) (map <pure-fn> <seq>) (filter <pure-test> <vec>) (map <pure-fn> <pure-seq>)
     (filter <pure-test> <pure-seq>) (remove <pure-test> (map <pure-fn> (range <small>)))]
    :endless
    [(range) (iterate lib/note <num>) (iterate (comp lib/tame <fn>) <num>) (cycle (conj <vec> 1)) (repeat <num>)
     (map <fn> <endless>) (lib/singly <endless>) (mapcat (fn [n] [n n]) <endless>)
     (for [n <endless> i [1 2]] (<num> i n))]
    :vec
    [<items> [<num> <num>] (vec <seq>) (vec <seq>) (mapv <fn> <seq>) (filterv <test> <seq>) (into [] <xform> <seq>)
     (into <vec> <seq>) (conj <vec> <num>) (assoc <vec> 0 <num>) (subvec (conj <vec> 1) 1) ((juxt <fn> <fn>) <num>)
     (persistent! (reduce (fn [items n] (conj! items (<num> n))) (transient []) <seq>)) (vec <longs>) (vec <doubles>)]
    :longs
    [(long-array [3 1 4 1 5 9 2 6]) (long-array (range <small>))
     (let [^longs ls (aclone ^longs (identity <longs>))]
       (dotimes [k (alength ls)] (let [l (aget ls k)] (aset ls k (long (<long> l)))))
       ls)
     (let [^longs from <longs> to (long-array 8) end (long <small>)]
       (try (loop [k 1] (when (< k end) (aset to k (bit-xor (aget from k) (aget to (- k 1)))) (recur (inc k))))
            (catch IndexOutOfBoundsException _ (lib/note :outside)))
       to)]
    :doubles
    [(double-array [0.5 -1.0 8.0]) (double-array (map double <seq>))
     (let [^doubles ds <doubles>] (amap ds k _ (let [d (aget ds k)] (double (<num> d)))))]
    :map
    [<fields> <fields> {:x <scalar> :y <scalar> :z <scalar>} (->Point <scalar> <scalar> <scalar>)
     (assoc <map> :y <scalar>) (assoc <map> :w <scalar>) (update <map> :x (comp double <fn>))
     (merge <map> {:z <scalar>}) (dissoc <map> :w) (into {} <map>) (lib/scaled <map> <double>)
     (map->Point <map>)]
    :keyed
    [{} {:a 1 :b 2} {:a <long>} (hash-map <key> <long>) (zipmap (range 9) (repeat <long>)) (assoc <keyed> <key> <long>)
     (assoc <keyed> <key> <long> <key> <long>) (dissoc <keyed> <key>) (update <keyed> <key> (fnil inc 0))
     (merge-with - <keyed> <keyed>) (select-keys <keyed> [<key> <key>]) (into <keyed> (map (juxt lib/tame lib/tame)) <seq>)
     (persistent! (dissoc! (assoc! (transient <keyed>) <key> <long>) <key>)) (update-vals <keyed> (comp lib/tame <fn>))]
    :measured
    [<edge> nil (Scale. 2.0) (Scale. <double>) (->Point <scalar> 0 0) (lib/->Pair <scalar> 0 0)
     (reify lib/Measured (measure [_ n] (<num> n)))]
    :text
    ["" "kiln" (str <num>) (str <text> <long>) (clojure.string/join "," <seq>) (.toUpperCase <text>)]
    :effect
    [(lib/note 0) (lib/note <any>) (run! <fn> <seq>) (dorun <seq>) (first <seq>) <num>
     (doseq [n <seq> :when (<bool> n)] (lib/note (<num> n)))
     (doseq [i (range <small>) n (take 2 (<seq> i)) :while (<bool> i n)] (lib/note n))
     (doseq [[k n] <map>] (lib/note [k (<num> n)])) (dotimes [i <small>] (lib/note (<num> i)))]
    :any
    [nil :k \c <num> <num> <bool> <vec> <map> <text> (seq <vec>)]
    :result
    [<num> <num> <num> <formula> <seq> <seq> <vec> <map> [<num> <any>] (frequencies (map lib/tame <seq>))
     (set (map lib/tame <seq>)) (group-by <test> <seq>) (zipmap [:a :b :c] <seq>) (zipmap [:a :b] <endless>)
     (reduce <pure-step> <pure-seq>) <keyed> <long> <double> <array-loop> <host-call>]})

(def constant-types (set (concat (keys constants) (keys array-loops/parts))))

(def forms
  (merge constants numbers functions collections array-loops/parts objects/forms
         {:array-loop (vec array-loops/loops), :mistyped-loop (vec array-loops/mistyped-loops)}))
