(ns library.dispatch
  "The corners of records, user types, protocols, hierarchies and multimethods.")

(defmacro thrown [& body] `(try ~@body (catch Throwable e# (symbol (.getSimpleName (class e#))))))
(defmacro message [& body] `(try ~@body (catch Exception e# (ex-message e#))))
(defmacro show [& forms] `(do ~@(for [form forms] `(prn (thrown ~form)))))

(defprotocol Shape "Has an area." (area [s] [s k] "How big.") (scaled [s factors]))
(defprotocol Marker)
(defprotocol odd-name? (odd-method! [x]))
(defprotocol Wide (spread [x a b c d e]))
(defprotocol Kind (kind [x]))
(definterface Sized (^long size []))

(defrecord Rect [w h]
  Marker
  Shape
  (area [_] (* w h))
  (scaled [_ [k]] (->Rect (* k w) (* k h))))
(defrecord Typed [^long n ^double d])
(defrecord Many [a b c d e f g h i j k l m n o p q r s t u v])
(deftype Cells [n]
  Sized
  (size [_] n)
  Wide
  (spread [_ a b c d e] [n a e])
  clojure.lang.ISeq
  (seq [this] this)
  (first [_] n)
  (next [_] (when (pos? n) (Cells. (dec n))))
  (more [this] (or (.next this) ())))
(deftype Broken [] clojure.lang.Seqable (seq [_] 1) clojure.lang.Counted (count [_] "x"))

(defmacro defconstant-shape [name size] `(deftype ~name [] Shape (area [this#] ~size)))
(defconstant-shape Unit 1)

(defn records []
  (let [r (->Rect 2 3) wider (with-meta (assoc r :x 1 "s" 2) {:m 1})]
    (show [(area r) (scaled r [2])] (area r 1) [(hash r) (hash wider) (.hashCode r) (str r)] [(keys wider) (vals wider) (count wider)]
          [(find r :w) (find wider "s") (find r :z) (contains? wider :x) (get wider "s")] [(meta (assoc wider :w 0)) (meta (dissoc wider :w))]
          [(dissoc wider :w) (dissoc wider :x "s") (= r (dissoc wider :x "s"))] [(conj r [:w 1] {:q 1} nil) (merge r r)]
          [(.equals r {:w 2 :h 3}) (.equals r (->Rect 2 (int 3))) (= r (->Rect 2 (int 3)))] [(.size r) (.get r :w) (.containsKey r :h)]
          [(map->Rect nil) (map->Rect (sorted-map :z 1 :w 2 :y 3)) (map->Rect wider) (meta (map->Rect ^:m {:w 1}))]
          (assoc (->Typed 1 2) :n 2.5 :d 3) (assoc (->Typed 1 2) :n \a) (map->Typed {:n 1 :d 1.5}) (map->Typed {:n 1 :d 1/2})
          (map->Typed {:n (int 1) :d 1.5}) (map->Typed {}) (transient r)
          (let [{:keys [w z] :or {z 9}} r] [w z]) (update-vals r inc) (select-keys r [:h]) (reduce + (map val r)) (into [] r)
          ((juxt :a :t :v count) (apply ->Many (range 22))) (apply ->Many (range 21)))))

(defstruct pair :b :a)

(defn structs []
  (show (struct pair 1) (struct pair 1 2 3) (struct-map pair :z 1 :y 2 :x 3 :a 4) (struct-map pair :z) (dissoc (struct pair) :a)
        [(empty (struct pair 1 2)) (dissoc (assoc (struct pair) :z 1) :z) (conj (struct pair) [:a 1]) (find (struct pair 1) :b)]
        [(= {:a 2 :b 1} (struct pair 1 2)) (hash (struct pair 1 2)) ((struct pair 1) :b) ((accessor pair :a) (struct pair 1 2))]
        (accessor pair :z) ((accessor pair :a) {:a 1}) ((accessor pair :a) (struct (create-struct :a))) (create-struct)))

(defn user-types []
  (show (area (Unit.)) [(.size (Cells. 2)) (instance? Sized (Cells. 0)) (instance? clojure.lang.IType (Cells. 0))]
        [(map inc (Cells. 2)) (last (Cells. 3)) (seq? (Cells. 0))] (spread (Cells. 9) 1 2 3 4 5) (seq (Broken.)) (count (Broken.))
        ((Broken.)) (sort (reify java.util.Comparator (compare [_ a b] (- b a))) [1 3 2])
        (let [left (atom 3)]
          (vec (iterator-seq (reify java.util.Iterator (hasNext [_] (pos? @left)) (next [_] (swap! left dec))))))))

(defn protocols []
  (show (map Shape [:on :doc :var :method-map]) (:area (:sigs Shape)) (map (meta #'area) [:arglists :doc :protocol])
        [(satisfies? Marker (->Rect 1 1)) (satisfies? Marker {}) (extends? Marker Rect) (extenders Marker)]
        (message (area 1)) (message (area nil)) (message (extend Rect Shape {})) (message (extend String {} {}))
        (apply area []) (apply area [1 2 3]) (fn? area) (:on odd-name?) (odd-method! (reify odd-name? (odd-method! [_] 1))))
  (let [samples [[] {} #{} () (map inc [1]) (->Rect 1 1) "s" :k 1 1.5 nil inc]]
    (doseq [[type label] [[clojure.lang.Seqable :seqable] [clojure.lang.IPersistentMap :map] [clojure.lang.IPersistentCollection :collection]
                          [clojure.lang.ISeq :seq] [clojure.lang.APersistentVector :vector] [Comparable :comparable]
                          [Number :number] [Long :long] [Object :object] [nil :nil]]]
      (extend type Kind {:kind (constantly label)})
      (prn (map #(when (satisfies? Kind %) (kind %)) samples))))
  (extend-type (class (long-array 0)) Kind (kind [_] :longs))
  (extend-protocol Kind (:on-interface Marker) (kind [_] :marked))
  (show (kind (long-array 1)) (kind (reify Marker))))

(defmulti route "Routes." {:extra 1} (fn [a & _] a) :default nil)
(defmethod route "text" [_ & more] [:text more])
(defmethod route [::a String] [_] :pair)
(defmethod route ::collection [_] :collection)

(defn hierarchies []
  (let [h (-> (make-hierarchy) (derive :a :b) (derive :b :c) (derive :x :b) (derive java.util.List :c))]
    (show [(parents h :a) (ancestors h :a) (count (descendants h :c)) (ancestors h :c)] (underive (underive h java.util.List :c) :b :c)
          [(isa? h (class []) :c) (isa? h String :c) (contains? (ancestors h (class [])) :c) (identical? h (derive h :a :b))]
          (message (derive h :a :c)) (message (derive h :c :a)) (derive h :a :a) (descendants h String)
          [(bases Object) (bases clojure.lang.ISeq) (supers Object) (contains? (supers Long) Number) (contains? (parents Long) Object)]))
  (derive java.util.Collection ::collection)
  (derive ::b ::a)
  (show (map (meta #'route) [:doc :extra]) (route (str "te" "xt") 1 2 3 4 5) (route [::b String]) (route (class #{}))
        (message (route "other")) (do (defmethod route nil [x] [:fallback x]) (map route ["other" 1.5 nil]))
        (count (methods route)) (some? (get-method route 1)) [(methods (remove-all-methods route)) (get-method route 1)]
        (message (route nil))))

(defn -main [& _]
  (records)
  (structs)
  (user-types)
  (protocols)
  (hierarchies))
