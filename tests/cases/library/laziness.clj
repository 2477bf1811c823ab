(ns library.laziness
  "What each sequence function returns, and how many items it forces, on plain and chunked sources.")

(defmacro thrown [& body] `(try ~@body (catch Throwable e# (symbol (.getSimpleName (class e#))))))

(defn plain [calls limit]
  ((fn from [n] (lazy-seq (when (< n limit) (swap! calls inc) (cons n (from (inc n)))))) 0))
(defn chunked [calls limit] (map #(do (swap! calls inc) %) (range limit)))

(defn forced
  "How many items are forced by the call, and then by looking at one, two and five results."
  [source f]
  (let [calls (atom 0) result (f (source calls 100))]
    (into [@calls] (map (fn [n] (when (seqable? result) (doall (take n result))) @calls)) [1 2 5])))

(defmacro survey [& forms]
  `(doseq [[form# f#] ~(mapv (fn [form] [`'~form `(fn [~'s] ~form)]) forms)]
     (prn (if (vector? form#) (ffirst form#) (first form#))
          (thrown (doall (f# (range 7)))) (thrown (doall (f# nil))) (forced plain f#) (forced chunked f#))))

(defn transforms []
  (survey (map inc s) (map + s s) (map + s s s) (map + s s s s) (map-indexed vector s) (filter odd? s) (remove odd? s)
          (keep #(when (odd? %) false) s) (keep-indexed #(when (odd? %1) %2) s) (mapcat list s) (mapcat list s s)
          (concat s) (concat [1] s) (concat [1] [2] s) (concat s s s s) (lazy-cat [1] s) (replace {1 :a} s)
          (interleave s) (interleave s s) (interleave s s s) (interpose :x s) (distinct (map #(quot % 2) s))
          (dedupe (map #(quot % 2) s)) (reductions + s) (reductions + 10 s) (flatten [s [s]])
          (tree-seq seq? identity (list s)) (sequence (map inc) s) (sequence (map +) s s) (sequence cat (map list s s))
          (seq (eduction (filter odd?) s))))

(defn slices []
  (survey (take 3 s) (take 2.5 s) (take-while #(< % 3) s) (take-nth 3 s) (take-last 2 s) (drop 3 s) (drop 2.5 s) (drop -1 s)
          (drop-while #(< % 3) s) (drop-last s) (drop-last 3 s) (nthrest s 2) (nthrest s 0) (nthrest s 7) (nthnext s 2)
          (butlast s) (first (split-at 2 s)) (second (splitv-at 2 s)) (second (split-with #(< % 2) s))
          (partition 2 s) (partition 2 3 s) (partition 3 3 [:p] s) (partition 3 1 nil s) (partitionv 2 s)
          (partitionv 3 3 [:p] s) (partition-all 2 s) (partition-all 3 2 s) (partitionv-all 3 s)
          (partition-by #(quot % 3) s)))

(defn consumers []
  (survey [(second s)] [(last s)] [(some #{3} s)] [(every? #(< % 3) s)] [(not-any? #{3} s)] [(dorun 2 s)]
          [(first (doall 2 s))] [(run! #(when (= % 3) (reduced :stop)) s)] (reverse s) (filterv odd? s) (mapv + s s)
          [(apply distinct? 1 2 s)] [(let [[a b] s] b)] [(let [[a b & c] s] b)] [(when-first [x s] x)]))

(defn comprehensions []
  (survey (for [x s] x) (for [x s :when (odd? x)] x) (for [x s :while (< x 3)] x) (for [x s :let [y (* x x)]] y)
          (for [x s y [:a :b]] [x y]) (for [x [:a :b] y s :while (< y 2)] [x y]) (for [x s :when (odd? x) y [x]] y)
          (for [x s :while (< x 2) y [x] z [y y]] z) [(doseq [x s :while (< x 3)] x)]
          (let [seen (atom [])]
            (doseq [x (concat [:a] s (list :b)) :when (not= x 2) y (list 1 2) :while (< y 2)] (swap! seen conj x))
            @seen)))

(defn -main [& _]
  (transforms)
  (slices)
  (consumers)
  (comprehensions))
