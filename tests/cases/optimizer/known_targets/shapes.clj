(ns optimizer.known-targets.shapes
  "Bodies that another namespace copies: they make closures, read vars and name types.")

(defprotocol Sized (size-of [thing]))

(defrecord Dot [] Sized (size-of [_] 1))
(defrecord Line [length] Sized (size-of [_] length))

(def margin (+ 0 (count [:left :right])))

(defn line [length] (->Line length))
(defn longer [^Line other] (line (inc (.-length other))))
(defn total-size [thing] (+ margin (size-of thing)))

(defn scaler [factor] (fn [x] (* factor x)))
(defn after [f g] (fn [x] (g (f x))))
(defn apply-all [f coll] (reduce (fn [results x] (conj results (f x))) [] coll))
