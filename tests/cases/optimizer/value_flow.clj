(ns optimizer.value-flow
  "A value keeps its class, its identity and its life, whatever path it takes through the passes."
  (:require [optimizer.value-flow.other :as other]))

(defmacro show [& forms]
  `(do ~@(for [form forms]
           `(println '~form "=>" (pr-str (try ~form (catch Throwable e# (class e#))))))))

;; A narrow primitive becomes a long or a double where one is declared.
(defn length ^long [xs] (count xs))
(defn widened ^double [x] (float x))
(defn narrow-or-wide ^long [c xs] (if c (count xs) (short 2)))
(defn same-long [^long x] x)
(defn same-double [^double x] x)
(defn unchanged-in-loop [xs] (loop [n (count xs) i 0] (if (< i 2) (recur n (inc i)) n)))
(defn later-binding [xs] (loop [n (count xs) m [n] f (float 1) g [f]] (mapv class (concat m g [n f]))))
(defn passed-by-recur [xs] (loop [n 0 i 0] (if (< i 2) (recur (count xs) (inc i)) n)))
(defn captured [xs] (let [n (count xs) f (float 0.5) b (byte 1)] ((fn [] (mapv class [n f b])))))
(defrecord Wide [^long n ^double d])
(defrecord Narrow [^int n ^float f ^short s ^byte b ^char c ^boolean t])
(definterface Cell (put [x]) (^long peek []) (^int small []) (^float rough []))
(deftype Slot [^:unsynchronized-mutable ^long n]
  Cell
  (put [_ x] (set! n (long (count x))))
  (peek [_] n)
  (small [_] (int n))
  (rough [_] (float n)))

(defn classes []
  (show (class (length [1])) (class (widened 1)) (class (narrow-or-wide true [1])) (class (narrow-or-wide false []))
        (class (same-long (count [1]))) (class (same-double (float 1))) (class (unchanged-in-loop [1]))
        (later-binding [1]) (class (passed-by-recur [1])) (captured [1])
        (mapv class (vals (Wide. (count [1]) (float 1)))) (class (:n (Wide. (int 1) 2.0)))
        (mapv class (vals (->Wide (int 1) (float 1))))
        (mapv class (vals (Narrow. 1 2.5 (short 3) (byte 4) \a true))) (class (:f (Narrow. 1 0.1 (short 3) (byte 4) \a true)))
        (:f (->Narrow 1 0.1 3 4 \a true))
        (let [s (Slot. 1)] (mapv class [(.put s [1]) (.peek s) (.small s) (.rough s)]))
        (class (try (count [1]) (finally nil))) (class (case (count [1]) 1 (int 1) (int 2)))
        (class (if (odd? (count [1])) (int 1) 2)) (class (max (int 1) (int 2))) (class (abs (int -1)))
        (class (first [(int 1)])) (class (:a {:a (float 1)})) (class ((fn [^long x] x) (int 1)))
        (class (apply length [[1]])) (class (aget (int-array 1) 0)) (class (aset (long-array 1) 0 (count [])))))

;; The value of a try is used inside it too, and the handler needs something else.
(defn touch [x] (when (= x :bad) (throw (ex-info "bad" {}))) (str x))
(def touch-later (identity touch))
(defn kept-after-try [x other]
  (let [result (try (let [made (list x)] (touch-later made) (touch-later x) made)
                    (catch Exception _ (touch-later other)))]
    (touch-later [result])))
(defn kept-in-loop [xs other]
  (loop [xs xs out []]
    (if (seq xs)
      (let [x (first xs)
            result (try (doto (list x) touch-later (-> first touch-later))
                        (catch Exception _ (touch-later other))
                        (finally (touch-later out)))]
        (recur (rest xs) (conj out result)))
      out)))
(defn kept-argument [x other]
  (touch-later [(try (touch-later x) x (catch Exception _ (touch-later other)))]))

(defn lifetimes []
  (show (kept-after-try 1 2) (kept-after-try :bad 2) (kept-in-loop [1 :bad 3] "other")
        (kept-argument [1] 2) (kept-argument :bad 2)))

(def one [1 2 3])
(def another [1 2 3])
(defn literal [] {:a [1]})

(defn identities []
  (show (identical? one another) (identical? [1] [1]) (identical? {:a 1} {:a 1}) (identical? '(1) '(1))
        (identical? #{1} #{1}) (identical? 'a 'a) (identical? "a" "a") (identical? [] []) (identical? #"a" #"a")
        (identical? (other/marker) (apply other/marker [])) (identical? "marker" (first other/markers))
        (identical? (literal) (literal)) (identical? (literal) (apply literal []))
        (meta '^:marked {:a 1}) (meta (first '[^:marked {:a 1}])) (meta ^:marked {:a 1})
        (meta (assoc ^:marked {:a 1} :a 2)) (meta (if (seq one) ^:marked [1] [2]))))

;; Recursion that passes through no ordinary call.
(deftype Endless []
  clojure.lang.ILookup
  (valAt [this _] (:again this))
  (valAt [this _ fallback] (:again this fallback))
  clojure.lang.IHashEq
  (hasheq [this] #{this 1} 1)
  Object
  (equals [this other] {this 1 other 2} true))

(declare late)
(def early (try (late) (catch IllegalStateException _ :unbound)))
(defn late [] :bound)

(defn -main []
  (classes)
  (lifetimes)
  (identities)
  (show (:a (Endless.)) (:a (Endless.) 1) (hash (Endless.)) (= (Endless.) (Endless.)) early
        (with-redefs [first (constantly :first) assoc (constantly :assoc) not (constantly :not) mod (constantly :mod)
                      even? (constantly :even) seq? (constantly :seq)]
          [(first [1]) (assoc {} 1 2) (not 1) (mod 1 2) (even? 1) (seq? 1)])))
