(ns faults.members-and-fields
  "Which of a field and a method a call means, and how a method's Java signature converts values.")

(defmacro show [& forms]
  `(do ~@(for [form forms]
           `(println '~form "=>" (try (pr-str ~form) (catch Throwable e# (.getName (class e#))))))))

(defprotocol Shapely (label [x]) (-size [x]) (a_b [x]) (width [x extra]))
(defrecord Bag [size count values empty label a-b width valid?]
  Shapely
  (label [_] :method)
  (-size [_] :dashed)
  (a_b [_] :munged)
  (width [_ extra] extra))
(deftype Cell [^:unsynchronized-mutable ^long count]
  clojure.lang.Counted
  (count [this] (set! (.-count this) (inc (.-count this))) (* 10 count))
  Object
  (hashCode [_] 7))

(defn unhinted [r]
  [(.size r) (.-size r) (.count r) (.-count r) (count (.values r)) (.-values r) (.label r) (.-label r)
   (._size r) (. r (-size)) (. r -size) (.a-b r) (.-a_b r) (.width r) (.width r 9) (.valid_QMARK_ r)
   (.-__extmap r) (.__meta r)])
(defn hinted [^Bag r]
  [(.size r) (.-size r) (.count r) (.-count r) (count (.values r)) (.-values r) (.label r) (.-label r)
   (._size r) (. r (-size)) (. r -size) (.a-b r) (.-a_b r) (.width r) (.width r 9) (.valid_QMARK_ r)
   (.-__extmap r) (.__meta r)])

(definterface Typed
  (^int narrow [^int x])
  (^long whole [^long x])
  (^double widen [^double x])
  (^float single [^float x])
  (^boolean same [^boolean x])
  (^String text [x])
  (^Object kind [^short x])
  (^void countDown [^int n]))
(deftype Impl []
  Typed
  (narrow [_ x] (+ x 1))
  (whole [_ x] x)
  (widen [_ x] (identity (long x)))
  (single [_ x] (identity x))
  (same [_ x] x)
  (text [_ x] x)
  (kind [_ x] (class x))
  (countDown [_ n] (if (pos? n) (recur (int (dec n))) :done)))

(definterface Chooser
  (pick [^String x]) (pick [^CharSequence x]) (pick [^Object x]) (pick [^long x]))
(deftype Picky []
  Chooser
  (pick [_ ^String x] :string)
  (pick [_ ^CharSequence x] :characters)
  (pick [_ ^Object x] :object)
  (pick [_ ^long x] :long))

(defn pick-unhinted [chooser x] (.pick chooser x))
(defn pick-unknown [^Chooser chooser x] (.pick chooser x))
(defn pick-characters [^Chooser chooser ^CharSequence x] (.pick chooser x))
(defn with-class [x] [x (class x)])

(defn -main []
  (let [bag (with-meta (assoc (->Bag 1 2 3 4 5 6 7 8) :more 0) {:m 1})
        [cell impl picky] (map identity [(Cell. 0) (Impl.) (Picky.)])
        size 5
        closed (identity (reify Object (toString [_] (str size))))]
    (show (unhinted bag) (hinted bag)
          (with-class (.count cell)) (count cell) (with-class (.hashCode cell))
          (.-hashCode cell) (.size closed) (.-length (identity "abc"))
          (clojure.lang.Reflector/getInstanceField bag "label")
          (with-class (.narrow impl 2.9)) (.narrow impl 4294967297) (.narrow ^Typed impl 4294967297)
          (.narrow impl Integer/MAX_VALUE) (with-class (.narrow ^Typed impl 2))
          (.whole impl ##Inf) (.whole impl 18446744073709551617N) (.whole ^Typed impl (identity 1.0E30))
          (.widen impl 3) (/ (.widen ^Typed impl 3) 0.0) (with-class (.single impl 1/4))
          (.same impl false) (.same impl 0) (.text impl "a") (.text impl nil) (.text impl 1)
          (.kind impl 1) (.countDown impl 3)
          (nth (reify clojure.lang.Indexed (nth [_ i] (class i))) 0)
          (mapv (partial pick-unhinted picky) ["a" (StringBuilder.) :k])
          (mapv (partial pick-unknown picky) ["a" 1])
          (pick-characters picky "a") (.pick ^Picky picky 1) (^[Object] Chooser/.pick picky "a"))))
