;; Workloads in which interpreted code does the work. Run this file as a script, or give it to any REPL as its input:
;;
;;   ./bazelw run //tools/kiln-clj -- tests/benchmarks/interpreted/workloads.clj
;;
;; Each prints its name, the best time of three runs, and whether its result is the JVM's.

(defn measure [label expected run]
  (let [runs (mapv (fn [_]
                     (let [start (System/nanoTime)
                           result (run)]
                       {:result result :milliseconds (/ (- (System/nanoTime) start) 1e6)}))
                   (range 3))
        wrong (remove #(= expected %) (map :result runs))]
    (println (format "workload %-14s %8.1f ms  %s" label (apply min (map :milliseconds runs))
                     (if (seq wrong) (str "WRONG: " (pr-str (first wrong))) "ok")))))

(defn fib [n]
  (if (< n 2) n (+ (fib (- n 1)) (fib (- n 2)))))

(measure "fib" 2178309
  #(fib 32))

(defn collatz-length [start]
  (loop [n start, steps 1]
    (cond (== n 1) steps
          (zero? (rem n 2)) (recur (quot n 2) (inc steps))
          :else (recur (inc (* 3 n)) (inc steps)))))

(measure "loops" 276
  #(loop [i 1, longest 0]
     (if (< i 15000) (recur (inc i) (max longest (long (collatz-length i)))) longest)))

(defn escape-time ^long [^double re ^double im]
  (loop [x 0.0, y 0.0, i 0]
    (if (and (< i 100) (< (+ (* x x) (* y y)) 4.0))
      (recur (+ (- (* x x) (* y y)) re) (+ (* 2.0 x y) im) (inc i))
      i)))

(measure "doubles" 918541
  #(reduce + (for [row (range 160), column (range 160)]
               (escape-time (- (/ column 64.0) 2.0) (- (/ row 80.0) 1.0)))))

(defn move [particle]
  (let [x (+ (:x particle) (:dx particle))
        y (+ (:y particle) (:dy particle))]
    {:x x
     :y y
     :dx (if (< 0 x 100) (:dx particle) (- (:dx particle)))
     :dy (if (< 0 y 70) (:dy particle) (- (:dy particle)))}))

(measure "maps" {:x 43, :y 45, :dx -3, :dy -2}
  #(loop [i 0, particle {:x 1 :y 1 :dx 3 :dy 2}]
     (if (< i 300000) (recur (inc i) (move particle)) particle)))

(defn line-total [{:keys [price quantity] [width height] :size :or {quantity 1}} [tax & _]]
  (+ (* price quantity) (* width height) tax))

(measure "destructuring" 45005400000
  #(let [lines [{:price 3 :size [1 2]} {:price 5 :quantity 4 :size [3 4]}]]
     (loop [i 0, total 0]
       (if (< i 300000)
         (recur (inc i) (+ total (long (line-total (nth lines (bit-and i 1)) [i 0]))))
         total))))

(defn adder [n] (fn [x] (+ x n)))
(defn compose [f g] (fn [x] (f (g x))))

(measure "closures" 44999550000
  #(loop [i 0, total 0]
     (if (< i 300000)
       (recur (inc i) (long ((compose (adder i) (compose (adder 1) (adder -2))) total)))
       total)))

(defprotocol Shape
  (area [shape])
  (grow [shape by]))

(defrecord Rectangle [width height]
  Shape
  (area [_] (* width height))
  (grow [_ by] (Rectangle. (+ width by) (+ height by))))

(defrecord Triangle [base height]
  Shape
  (area [_] (quot (* base height) 2))
  (grow [_ by] (Triangle. (+ base by) height)))

(measure "protocols" 10257108
  #(let [shapes [(->Rectangle 2 3) (->Triangle 4 5)]]
     (loop [i 0, total 0]
       (if (< i 400000)
         (recur (inc i) (+ total (long (area (grow (nth shapes (rem i 2)) (rem i 7))))))
         total))))

(defmulti calculate (fn [node _] (:op node)))
(defmethod calculate :number [node _] (:value node))
(defmethod calculate :x [_ x] x)
(defmethod calculate :add [node x] (+ (calculate (:left node) x) (calculate (:right node) x)))
(defmethod calculate :times [node x] (* (calculate (:left node) x) (calculate (:right node) x)))

(measure "multimethods" 7199940000
  #(let [tree {:op :add
               :left {:op :times :left {:op :x} :right {:op :number :value 3}}
               :right {:op :add :left {:op :x} :right {:op :number :value 1}}}]
     (reduce (fn [total x] (+ total (calculate tree x))) 0 (range 60000))))

(defn rot13 [^String text]
  (let [out (StringBuilder.)]
    (dotimes [i (.length text)]
      (let [letter (.charAt text i)
            code (int letter)]
        (if (Character/isLowerCase letter)
          (.append out (char (+ 97 (rem (+ (- code 97) 13) 26))))
          (.append out letter))))
    (.toString out)))

(measure "strings" "Tur dhvpx oebja sbk whzcf bire gur ynml qbt"
  #(nth (iterate rot13 "The quick brown fox jumps over the lazy dog") 10001))

(defn weigh [word] (if (.startsWith word "a") (.length word) (.indexOf word "a")))

(measure "reflection" 250000
  #(reduce (fn [total word] (+ total (weigh word)))
           0
           (take 150000 (cycle ["apple" "banana" "cherry"]))))

(defn numbers-from [n] (lazy-seq (cons n (numbers-from (inc n)))))

(defn keep-if [wanted? items]
  (lazy-seq (when-let [cell (seq items)]
              (if (wanted? (first cell))
                (cons (first cell) (keep-if wanted? (rest cell)))
                (keep-if wanted? (rest cell))))))

(measure "lazy-seqs" 240000
  #(nth (keep-if (fn [n] (zero? (rem n 3))) (numbers-from 0)) 80000))

(measure "comprehensions" 65
  #(count (for [a (range 1 120), b (range a 120), c (range b 120)
                :when (== (+ (* a a) (* b b)) (* c c))]
            [a b c])))

(defn checked [n]
  (if (zero? (rem n 10)) (throw (ex-info "Refused" {:n n})) n))

(measure "exceptions" [1440030000 59999]
  #(let [finished (long-array 1)]
     (loop [i 0, total 0]
       (if (< i 60000)
         (recur (inc i)
                (+ total (long (try (checked i)
                                    (catch Exception e (- (:n (ex-data e))))
                                    (finally (aset finished 0 i))))))
         [total (aget finished 0)]))))

(defn count-primes [limit]
  (let [limit (long limit)
        composite (boolean-array limit)]
    (loop [n 2, found 0]
      (cond (>= n limit) found
            (aget composite n) (recur (inc n) found)
            :else (do (loop [multiple (* n n)]
                        (when (< multiple limit)
                          (aset composite multiple true)
                          (recur (+ multiple n))))
                      (recur (inc n) (inc found)))))))

(measure "arrays" 49098
  #(count-primes 600000))

(measure "atoms" [256185 1000001]
  #(let [state (atom 0), peak (volatile! 0)]
     (dotimes [i 400000]
       (let [now (swap! state (fn [n] (rem (+ (* n 31) i) 1000003)))]
         (when (> now @peak) (vreset! peak now))))
     [@state @peak]))

(defn run-machine [program turns]
  (loop [pc 0, a 0, b 1, left turns]
    (case (nth program pc)
      :add (recur (inc pc) (+ a b) b left)
      :swap (recur (inc pc) b a left)
      :trim (recur (inc pc) (bit-and a 0xffff) b left)
      :double (recur (inc pc) (inc (* 2 a)) b left)
      :again (if (pos? left) (recur 0 a b (dec left)) [a b]))))

(measure "case" [0 13107]
  #(run-machine [:add :trim :swap :add :double :add :trim :again] 100000))

(defn insert [tree n]
  (if-let [[left value right] tree]
    (if (< n value) [(insert left n) value right] [left value (insert right n)])
    [nil n nil]))

(defn depth [tree]
  (if tree (inc (max (depth (nth tree 0)) (depth (nth tree 2)))) 0))

(measure "trees" 32
  #(depth (reduce insert nil (map (fn [i] (rem (* i i 7919) 100003)) (range 15000)))))

(defn simplify [form]
  (if (seq? form)
    (let [[op left right] form
          left (simplify left)
          right (simplify right)]
      (cond (and (number? left) (number? right)) (if (= op '+) (+ left right) (* left right))
            (and (= op '+) (= right 0)) left
            (and (= op '*) (= right 1)) left
            :else (list op left right)))
    form))

(defmacro simplified [form] (simplify form))

(measure "macros" 38400
  #(let [form (nth (iterate (fn [f] (list '+ (list '* f 1) (list '* f '(+ 0 1)))) 1) 7)
         call (list `simplified form)]
     (reduce + (repeatedly 300 (fn [] (macroexpand-1 call))))))
