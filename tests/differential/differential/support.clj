(ns differential.support
  "What generated programs call: a record of their effects, and small functions to inline from afar.")

(def ^:private effects (volatile! []))
(def ^:private rolls (volatile! 0))

(defn note
  "Records an effect, and returns x."
  [x]
  (vswap! effects conj x)
  x)

(defn roll
  "True at one call in three. It has no period, so a loop that waits for it ends, whoever else calls it."
  []
  (zero? (mod (hash (vswap! rolls inc)) 3)))

(defn fail [n]
  (throw (ex-info "failed" {:n n})))

(defn call
  "Calls f in a way that the optimiser cannot see through."
  [f arguments]
  (apply f arguments))

(def ^:private hidden (volatile! identity))

(defn hide
  "Gives x, of which the optimiser then knows nothing."
  [x]
  (@hidden x))

(defn cells
  "An array of this kind and length. A length of -1 gives nil."
  [kind length]
  (let [items (take length (cycle [3 1 4 1 5 9 0 6 2]))]
    (when-not (neg? length)
      (case kind
        :longs (long-array items), :ints (int-array items), :shorts (short-array items), :bytes (byte-array items)
        :doubles (double-array items), :floats (float-array items), :chars (char-array (map char items))
        :objects (object-array items)))))

(defn note-cells [& arrays]
  (doseq [array arrays]
    (note (pr-str (seq array)))))

(defn singly
  "The items of coll without chunks. Realising each is an effect."
  [coll]
  (lazy-seq (when-let [items (seq coll)]
              (cons (note (first items)) (singly (rest items))))))

(defn tame
  "A long that stands for n, and that is safe to compare and to hash."
  [n]
  (unchecked-long (double n)))

(defn kind [x]
  (cond (integer? x) :integer, (number? x) :number, :else :other))

(defn halve [n] (/ n 2))

(defn twice [f n] (f (f n)))

(defn shifted [f offset]
  (fn [n] (+ (f n) offset)))

(defn dot [a b]
  (+ (* (:x a) (:x b)) (* (:y a) (:y b)) (* (:z a) (:z b))))

(defn scaled [{:keys [x y z]} factor]
  {:x (* x factor) :y (* y factor) :z (* z factor)})

(defprotocol Measured
  (measure [this n]))

(defrecord Pair [z x y]
  Measured
  (measure [_ n] (- z n)))

(extend-protocol Measured
  nil (measure [_ n] n)
  Long (measure [this n] (max this n))
  Object (measure [this _] (note this)))

;; No generated namespace implements this one, so its calls go through an inline cache.
(defprotocol Weighed
  (weigh [this]))

(extend-protocol Weighed
  nil (weigh [_] 0)
  Long (weigh [this] this)
  Number (weigh [this] (- this))
  Object (weigh [_] 1))

(defprotocol Labelled
  (label [this])
  (-size [this]))

(defrecord Crate [label size]
  Labelled
  (label [_] (inc label))
  (-size [_] (dec size)))

(deftype Window [label size count]
  Labelled
  (label [_] size)
  (-size [_] count))

(definterface Meter
  (^long scale [^long l])
  (^double ratio [^double d])
  (^int narrow [^int k])
  (^void poke []))

(deftype Gauge []
  Meter
  (scale [_ l] (note l))
  (ratio [_ d] (note d))
  (narrow [_ k] (note k))
  (poke [_] (note :poked)))

(defn disguised
  "A map of :r, :s and :t, or at times something else with the same values, in another layout."
  [{:keys [r s t] :as m}]
  (cond (roll) {:t t :r r :s s}
        (roll) (reify clojure.lang.ILookup
                 (valAt [_ k] (m (note k)))
                 (valAt [_ k fallback] (m (note k) fallback)))
        :else  m))

(defn- describe
  "Realises x, and shows the classes that printing would hide."
  [x]
  (cond (or (instance? Long x) (instance? Double x)) x
        (number? x) [(symbol (.getSimpleName (class x))) x]
        (map? x) (into [(if (record? x) :record :map)] (map describe) x)
        (coll? x) (into [(cond (vector? x) :vector, (set? x) :set, :else :seq)] (map describe) x)
        :else x))

(defn- outcome [thunk]
  (try
    (describe (thunk))
    (catch clojure.lang.ExceptionInfo e [:threw (describe (ex-data e))])
    (catch Exception e
      ;; Kiln may throw any of these three for an argument of the wrong type.
      (if (some #(instance? % e) [ClassCastException NullPointerException IllegalArgumentException])
        [:threw :wrong-type]
        [:threw (class e)]))))

(defn report
  "Prints a line for each thunk: the label, its result and its effects."
  [label thunks]
  (doseq [thunk thunks]
    (vreset! effects [])
    (vreset! rolls 0)
    (let [result (outcome thunk)
          noted  (mapv describe @effects)]
      (prn label result (take 20 noted) (count noted) (hash (pr-str noted))))))
