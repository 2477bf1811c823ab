(ns differential.array-loops
  "Loops over arrays, in the notation of differential.grammar. A loop is put together from a shape, a
  test, a turn and indices, any of which may reach outside the array.

  The parts see the arrays `cells` and `others`, the counter `k`, the total `sum`, and the longs `start`,
  `end` and `offset`. They call nothing, since only such a loop loses its bounds checks.")

(def parts
  "No other form may come between these, so they count as constants."
  '{;; As `lib/cells` reads it: -1 is nil.
    :length  [8 8 8 8 9 40 40 3 1 0 -1]
    :start   [0 0 0 0 1 2 -1 7]
    :end     [7 8 8 9 3 2 1 0 -1 40]
    :offset  [0 0 1 1 2 -1 5 2147483648 4294967296 9223372036854775807 -9223372036854775808]
    :index   [k k k k k k (+ k offset) (+ offset k) (- k offset) (inc k) (dec k) (- k 2) (+ k offset 1) offset 0
              (int k) (unchecked-add k offset) (unchecked-int (+ k offset)) (+ (unchecked-int k) 1)
              (unchecked-subtract (unchecked-add k offset) offset) (* 2 k) (- end k 1) (bit-and k 3)
              (int (aget others k))]
    :element [(int (aget cells <index>)) (int (aget cells <index>)) (int (aget others <index>))]
    :turn    [(+ sum <element>) (bit-xor sum <element> k) (+ sum (quot 100 <element>)) (- <element> sum <element>)
              (if (< k 3) sum (+ sum <element>)) (do (aset cells <index> (aget others <index>)) (inc sum))
              (do (aset others <index> (aget cells <index>)) (+ sum <element>))
              (let [kept (aget cells <index>)]
                (aset cells <index> (aget cells <index>))
                (aset cells <index> kept)
                (+ sum (alength cells)))]
    :goes-on [(< k end) (< k end) (<= k end) (> end k) (not (>= k end)) (< k (alength cells)) (<= k (alength others))
              (< (inc k) end) (and (< k end) (pos? <element>)) (and (pos? <element>) (< k end))]
    :stops   [(>= k end) (> k end) (<= end k) (not (< k end)) (>= k (alength cells)) (or (>= k end) (zero? <element>))]
    :shape
    [(loop [k start sum 0] (if <goes-on> (recur (inc k) (long <turn>)) sum))
     (loop [k start sum 0] (if <stops> sum (recur (unchecked-inc k) (long <turn>))))
     (loop [k start sum 0] (let [sum (long <turn>)] (if <goes-on> (recur (inc k) sum) sum)))
     (loop [k start sum 0] (let [sum (long <turn>)] (if <stops> sum (recur (+ k 1) sum))))
     (loop [k start sum 0] (let [sum (long <turn>)] (if <goes-on> (recur (inc k) (long <turn>)) sum)))
     (loop [k start sum 0] (let [sum (long <turn>) k (inc k)] (if <goes-on> (recur k sum) sum)))
     (loop [k (min start end) sum 0] (if (== k end) sum (recur (inc k) (long <turn>))))
     ;; Only an exception need end these two.
     (loop [k start sum 0] (if (== k end) sum (recur (inc k) (+ (long <turn>) (int (aget cells k))))))
     (loop [k start sum 0] (if (<= k offset) (recur (inc k) (+ (long <turn>) (int (aget cells k)))) sum))
     (loop [k end sum 0] (if (>= k start) (recur (dec k) (long <turn>)) sum))
     (loop [k start sum 0] (if <goes-on> (recur (+ k 2) (long <turn>)) sum))
     (loop [k start sum 0] (if <goes-on> (if (== 4 <element>) (- sum) (recur (inc k) (long <turn>))) sum))
     (loop [k start sum 0] (if <goes-on> (let [sum (long <turn>)] (if (> sum 9) k (recur (inc k) sum))) sum))
     (loop [k start sum 0]
       (cond <stops> sum (< <element> 3) (recur (inc k) sum) :else (recur (inc k) (long <turn>))))
     (loop [k start sum 0]
       (cond <stops> sum (< <element> 3) (recur (+ k 3) sum) :else (recur (inc k) (long <turn>))))
     (loop [k start end end sum 0] (if <goes-on> (recur (inc k) (dec end) (long <turn>)) sum))
     (loop [k start cells cells others others sum 0] (if <goes-on> (recur (inc k) others cells (long <turn>)) sum))
     (loop [k start sum 0]
       (if <goes-on> (recur (inc k) (long (try <turn> (catch IndexOutOfBoundsException _ (dec sum))))) sum))
     (loop [offset 0 sum 0]
       (if (< offset 3)
         (recur (inc offset) (long (loop [k start sum sum] (if <goes-on> (recur (inc k) (long <turn>)) sum))))
         sum))
     (let [sum 1] (dotimes [k end] <turn>) sum)
     (let [sum 1] (doseq [k (range start end)] (let [k (long k)] <turn>)) sum)
     (areduce cells k sum 0 (long <turn>))
     (reduce (fn [sum k] (let [sum (long sum) k (long k)] <turn>)) 0 (range start end))]})

(def ^:private kinds '[longs longs longs doubles ints bytes shorts floats chars objects])

(def mistyped-loops
  "Loops over an array that belies its hint. Nothing else in them throws, since Kiln may find that first."
  (for [kind (distinct kinds)]
    (list 'let [(with-meta 'cells {:tag kind}) '(lib/hide (boolean-array 9)) 'end '(long (lib/hide <end>))]
          '(try (loop [k 0 sum 0] (if (< k end) (recur (inc k) (+ sum (int (aget cells k)))) (alength cells)))
                (catch ClassCastException _ -2)))))

(def loops
  "Each gives a long, and notes what it left in the arrays."
  (for [kind   kinds
        others [(list 'lib/cells (keyword kind) '<length>) 'cells]
        :let   [hinted #(with-meta % {:tag kind})]]
    (list 'let [(hinted 'cells) (list 'lib/cells (keyword kind) '<length>)
                (hinted 'others) others
                'start '(long (lib/hide <start>)) 'end '(long (lib/hide <end>)) 'offset '(long (lib/hide <offset>))]
          '(try <shape>
                (catch IndexOutOfBoundsException _ -1)
                (finally (lib/note-cells cells others))))))
