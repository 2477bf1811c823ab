(ns limits.long-walks
  "Each way to walk a lazy sequence lets go of its head. The test caps the heap far below what one
  whole sequence takes, so a walk that keeps its head prints :retained.")

(def length 2000000)

(defn count-from [n]
  (lazy-seq (when (< n length) (cons n (count-from (inc n))))))

;; Behind an atom, so that no pass can see the producer or the callee.
(def hidden (atom identity))
(defn opaque [x] (@hidden x))
(defn numbers [] (opaque (count-from 0)))

(defmacro walks [& forms]
  `(do ~@(for [form forms]
           `(println '~form "=>" (try ((opaque (fn [] ~form))) (catch OutOfMemoryError _# :retained))))))

(defn final? [n] (= n (dec length)))
(defn if-final [n] (when (final? n) n))
(defn with-options [xs & _] (count xs))
(defn with-primitive [^long extra xs] (+ extra (count xs)))
(defn with-five [a b c d xs] (+ a b c d (count xs)))
(defn in-try [xs] (try (count xs) (finally (opaque nil))))
(defn in-binding [xs] (binding [*print-length* 1] (count xs)))
(defn in-future [xs] @(future (count xs)))
(defn in-delay [xs] @(delay (count xs)))
(defn by-pairs [xs] (loop [[a b & more] xs, total 0] (if a (recur more (+ total (- b a))) total)))
(defn by-keys [{:keys [items]}] (count items))

(defprotocol Measured (measure [this xs]))
(defrecord Ruler [] Measured (measure [_ xs] (count xs)))
(defmulti tally (fn [kind _] kind))
(defmethod tally :all [_ xs] (count xs))

(defn count-lines []
  (let [file (java.io.File/createTempFile "lines" ".txt")]
    (with-open [out (java.io.BufferedWriter. (java.io.FileWriter. file))]
      (dotimes [_ length] (.write out "a line\n")))
    (try (with-open [in (java.io.BufferedReader. (java.io.FileReader. file))]
           (count (line-seq in)))
         (finally (.delete file)))))

(defn -main [& _]
  (walks
   (doseq [n (numbers) :when (final? n)] (opaque n))
   (count (for [n (numbers) :when (odd? n)] n))
   (count (for [a [1 2] n (numbers)] a))
   (dorun (map inc (numbers)))
   (dorun length (numbers))
   (run! opaque (numbers))
   (into #{} (map odd?) (numbers))
   (into #{} (map odd? (numbers)))
   (transduce (filter odd?) + (numbers))
   (reduce + (eduction (map inc) (numbers)))
   (count (sequence (map inc) (numbers)))
   (reduce + (numbers))
   (some if-final (numbers))
   (every? number? (numbers))
   (not-any? nil? (numbers))
   (first (drop (dec length) (numbers)))
   (first (drop-while (complement final?) (numbers)))
   (nthnext (numbers) (dec length))
   (nthrest (numbers) (dec length))
   (nth (numbers) (dec length))
   (last (numbers))
   (take-last 2 (numbers))
   (apply + (numbers))
   (apply max 1 2 (numbers))
   (first (filter final? (numbers)))
   (first (keep if-final (numbers)))
   (count (mapcat list (numbers)))
   (count (mapcat (fn [_] (numbers)) [1]))
   (count (mapcat (fn [_] (numbers)) (list 1 2)))
   (count (concat (numbers) (numbers) (numbers)))
   (count (interpose 0 (numbers)))
   (count (partition 2 (numbers)))
   (count (map + (numbers) (numbers)))
   (last (reductions + (numbers)))
   (last (take length (iterate inc 0)))
   (frequencies (map odd? (numbers)))
   (by-pairs (numbers))
   (by-keys {:items (numbers)})
   (with-options (numbers) :quickly)
   ((opaque with-options) (numbers))
   ((opaque with-options) (numbers) :quickly)
   ((opaque with-primitive) 1 (numbers))
   (with-five 1 2 3 4 (numbers))
   ((opaque count) (numbers))
   (#'in-try (numbers))
   (apply in-try [(numbers)])
   ((comp inc count) (numbers))
   ((partial reduce +) (numbers))
   (in-binding (numbers))
   (in-future (numbers))
   (in-delay (numbers))
   (measure (opaque (->Ruler)) (numbers))
   (tally :all (numbers))
   (count-lines))
  (shutdown-agents))
