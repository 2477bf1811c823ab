(ns optimizer.known-targets
  "Closures cloned for what they capture, calls that guess their target, and guessed doubles."
  (:require [optimizer.known-targets.shapes :as shapes]))

(defmacro outcome [& body]
  `(try ~@body (catch Throwable e# (.getSimpleName (class e#)))))

;;; Closures

(defn logging [label]
  (fn [rf]
    (fn ([] (print label "init ") (rf))
        ([result] (print label "done ") (rf result))
        ([result x] (print label x "") (rf result x)))))

(defn stack [coll]
  (transduce (comp (map inc) (logging "a") (filter odd?) (mapcat (fn [x] [x x])) (dedupe)
                   (partition-all 2) (take 2) (logging "b"))
             conj
             coll))

(defn twice [f] (fn [x] (f (f x))))
(defn tower [f n] (if (zero? n) (f 0) (tower (twice f) (dec n))))

(defn closures []
  (doseq [coll [(range 20) [0 1 2] nil #{2} (iterate inc 0)]] (prn (stack coll)))
  (prn (into [] (comp (map inc) (take 2)) (range 9)) (into () (comp (drop 1) (keep identity)) [1 nil 2]))
  (prn (sequence (comp (map +) (remove odd?)) [1 2 3] [3 5 7]) (into {} (map (juxt identity inc)) [1]))
  (let [a (comp inc inc), b (comp str dec), c (partial + 1)]
    (prn (= (class a) (class b)) (instance? (class a) b) (= a (comp inc inc)) (map a [1]) (map c [1] [2]))
    (prn (outcome (doall (map a [1] [2]))) (apply c (range 9)) ((with-meta a {:k 1}) 1)))
  (prn (tower inc 5) (mapv (shapes/scaler 2) [1 2]) (shapes/apply-all (shapes/after inc -) [1 2])))

;;; Protocols, multimethods and members

(defrecord Box [size] shapes/Sized (size-of [_] size))
(defprotocol Named (label [x]))
(extend-protocol Named String (label [_] :string))

(defn sizes [things] (mapv (fn [thing] (outcome (shapes/total-size thing))) things))
(defn labels [things] (mapv (fn [thing] (outcome (label thing))) things))

(defmulti by-kind :kind)
(defmethod by-kind :a [_] :first)
(defmulti by-sum (fn [a b] (+ a b)))
(defmethod by-sum 3 [a b] [a b])
(defn kinds [] [(outcome (by-kind {:kind :a})) (outcome (by-kind {:kind ::b})) (outcome (by-sum 1 2))])

(definterface Measured (^long length []))
(deftype Rod [cm] Measured (length [_] cm))
(deftype Tag [length])

(defn length-of [x] (outcome (.length x)))
(defn clear! [x] (outcome (.setLength x 0)))

(defn dispatch []
  (let [things [(shapes/->Dot) (shapes/line 2) (->Box 3) "four" nil (shapes/line 5) (->Box 6)]]
    (prn (sizes things) (sizes things) (labels things))
    (extend-protocol shapes/Sized String (size-of [s] (count s)) nil (size-of [_] 0))
    (extend-protocol Named Box (label [_] :box) String (label [_] :text))
    (prn (sizes things) (labels things) (labels things))
    (extend-protocol Named Box (label [_] :crate))
    (prn (labels things) (shapes/longer (shapes/line 1)) (:length (shapes/line 7))))
  (prn (kinds))
  (derive ::b ::c)
  (defmethod by-kind ::c [_] :inherited)
  (remove-method by-sum 3)
  (prn (kinds))
  (with-redefs [by-kind (constantly :plain)] (prn (kinds)))
  (prn (mapv length-of ["ab" (StringBuilder. "abc") (Rod. 4) (Tag. :long) nil 5]))
  (let [text (StringBuilder. "abc")] (prn (clear! text) (str text) (clear! "abc"))))

;;; Doubles

(defn energy [{:keys [mass speed height]}]
  (let [total (+ (* 0.5 mass speed speed) (* 9.5 mass height))]
    (if (> total 0.0) {:total total :root (Math/sqrt total)} (/ mass height))))

(defn doubles-guessed []
  (doseq [[mass speed height] [[2.0 3.0 1.0] [2.0 3.0 1.0] [2 3.0 1.0] [2.0 1/2 1.0] [2.0 3.0 nil]
                               [##NaN 1.0 1.0] [##Inf 0.0 1.0] [2.0 "x" 0.0] [0.0 0.0 0.0]
                               [(float 1.5) 2.0 (int 1)] [-1.0 1.0 2.0] [true 1.0 1.0]]]
    (prn (outcome (energy {:mass mass :speed speed :height height})))))

(defrecord Body [mass speed height])

(defn places-guessed []
  (doseq [_ (range 2)
          body [(->Body 1.0 2.0 3.0) {:mass 2.0 :speed 1.0 :height 4.0 :extra 1}
                (zipmap [:height :speed :mass] [1.0 2.0 3.0]) (zipmap [:mass :speed] [1.0 2.0])
                (with-meta {:mass 1.0 :speed 1.0 :height 1.0} {:k 1}) nil [1.0 2.0 3.0]]]
    (prn (outcome (energy body)))))

(defn -main [& _]
  (closures)
  (dispatch)
  (doubles-guessed)
  (places-guessed))
