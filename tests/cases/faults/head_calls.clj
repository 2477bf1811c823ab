;; No way of calling keeps the head of a lazy seq, compiled or through eval. Far into each walk, the
;; seq itself collects garbage and asks whether one of its first cells is still there.
(ns faults.head-calls
  (:import java.lang.ref.WeakReference))

(def early-cell (atom nil))
(def verdict (atom nil))

(defn cells [n]
  (lazy-seq
   (when (= n 2400)
     (System/gc)
     (reset! verdict (if (.get ^WeakReference @early-cell) :kept :released)))
   (when (< n 2500)
     (let [more (cells (inc n))]
       (when (= n 40) (reset! early-cell (WeakReference. more)))
       (cons n more)))))

;; Behind an atom, so that no pass can see the producer or the callee.
(def hidden (atom identity))
(defn opaque [x] (@hidden x))
(defn xs [] (opaque (cells 0)))

(defn verdict-on
  "A stale word can point at one of the cells by chance. A call that keeps the head does so every time."
  [walk]
  (loop [attempts 4]
    (reset! verdict :unreached)
    (walk)
    (if (and (= :kept @verdict) (> attempts 1)) (recur (dec attempts)) @verdict)))

(defmacro walks [& forms]
  `(binding [*ns* (the-ns 'faults.head-calls)]
     ~@(for [form forms]
         `(println ~(pr-str form) "=>"
                   (verdict-on (opaque (fn [] ~form nil)))
                   (verdict-on (eval '(fn [] ~form nil)))))))

(def ^:dynamic *depth* 0)
(defn fifth [a b c d s] (count s))
(defn seventh [a b c d e f s] (count s))
(defn leading [s & _] (count s))
(defn call [f] (opaque 1) (f))
(defn call-map [m] (opaque 1) (count (m :rows)))
(defn number-or-seq [x] (opaque 1) (if (number? x) (inc x) (count x)))
(defn test-first [s] (let [missing? (nil? s)] (opaque (count s)) (if missing? :none :some)))
(defn render [{:keys [w h scale rows]}]
  (let [area (* 0.5 w h scale)]
    (opaque area)
    (opaque (count rows))
    area))

(defprotocol Measured (measure [this a b c d s]))
(definterface Walker (walk [s]))
(deftype Ruler []
  Measured (measure [_ a b c d s] (count s))
  Walker (walk [_ s] (count s))
  clojure.lang.IFn (invoke [_ a b c d s] (count s)))
(defmulti tally (fn [kind & _] kind))
(defmethod tally :all [_ a b c s] (count s))

(defn -main [& _]
  (walks
   (zipmap (xs) (repeat 1))
   (zipmap (cycle [:a :b]) (xs))
   ((opaque fifth) 1 2 3 4 (xs))
   ((opaque seventh) 1 2 3 4 5 6 (xs))
   ((opaque (fn [a b c d e f g h s] (opaque a) (count s))) 1 2 3 4 5 6 7 8 (xs))
   ((opaque leading) (xs) 1 2 3 4 5)
   ((var fifth) 1 2 3 4 (xs))
   ((opaque (partial fifth 1 2 3)) 4 (xs))
   (measure (opaque (->Ruler)) 1 2 3 4 (xs))
   ((opaque (->Ruler)) 1 2 3 4 (xs))
   (.walk ^Walker (opaque (->Ruler)) (xs))
   (tally :all 1 2 3 (xs))
   (apply str (xs))
   (apply fifth 1 2 3 4 (xs) [])
   (apply leading (xs) [1 2])
   (apply (every-pred some?) (xs))
   (apply (let [s (xs)] (fn [] (count s))) [])
   ((opaque call) (let [s (xs)] (fn [] (count s))))
   ((opaque call-map) {:rows (xs)})
   ((opaque number-or-seq) (xs))
   ((opaque test-first) (xs))
   ((opaque render) {:w 1.0 :h 2.0 :scale 3.0 :rows (xs)})
   (let [s (xs)] (with-bindings {(var *depth*) 1} (count s)))
   ((bound-fn [s] (count s)) (xs))
   (let [s (xs)] (deref (future (count s))))
   (let [s (xs)] (deref (delay (count s))))
   (dorun (pmap count (partition-all 100 (xs))))
   (with-out-str (println "rows" (xs)))
   (let [s (xs)] (try (throw (Exception.)) (catch Exception _ (count s))))
   (let [s (xs)] (case (opaque 1) 1 (count s) 2 (first s)))
   (let [[a & more] (xs)] (count more))
   (loop [s (xs)] (when s (recur (next s))))
   (letfn [(outer [s] (inner s)) (inner [s] (count s))] (outer (xs))))
  (shutdown-agents))
