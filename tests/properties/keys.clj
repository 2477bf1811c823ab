(ns properties.keys
  "Vectors of distinct keys, each of which takes maps and sets down other paths.")

(deftype Hashed [id code]
  clojure.lang.IHashEq
  (hasheq [_] (int code))
  Object
  (hashCode [_] (int code))
  (equals [_ other] (and (instance? Hashed other) (= id (.id ^Hashed other))))
  (toString [_] (str id " hashing to " code)))

(def keywords [:a :b :c :d :e :f :g :h :i :j :x/a :x/b])

(def numbers (vec (range -40 110)))

(def mixed
  [nil false true 0 0.0 0M 1 1.5 1/2 Long/MIN_VALUE 100000000000000000000N \a "a" "" 'a :a :b :c
   [] [nil] [1 2] {} {:a 1} #{} #{nil}])

(def colliding
  "Groups of three have one hash, and the groups differ at only one level of a trie."
  (let [codes (cons 0 (for [shift (range 0 31 5) bits [1 3]] (unchecked-int (bit-shift-left bits shift))))]
    (-> (vec (map-indexed ->Hashed (mapcat #(repeat 3 %) codes)))
        (into (for [a ["Aa" "BB"] b ["Aa" "BB"]] (str a b))))))

(defn one [pool n]
  (nth pool (mod n (count pool))))

(defn several
  "Up to half of the keys, from the nth on."
  [pool n size]
  (map #(one pool (+ n %)) (range (mod size (quot (count pool) 2)))))
