(ns library.extension-points
  "What programs plug into: proxy, the reduction protocols, reducers, datafy, Inst and IOFactory."
  (:require [clojure.core.protocols :as p]
            [clojure.core.reducers :as r]
            [clojure.datafy :as d]
            [clojure.instant :as instant]
            [clojure.java.io :as io])
  (:import (java.io BufferedReader BufferedWriter InputStream OutputStream Reader Writer)))

(defmacro show [& forms]
  `(prn ~@(map (fn [form] `(try ~form (catch Exception e# (class e#)))) forms)))

(defn proxies []
  (let [log (atom [])
        note #(swap! log conj %)
        writer (proxy [Writer clojure.lang.IDeref] []
                 (write ([x] (note (if (or (string? x) (number? x)) x (vec x))))
                   ([x start n] (.write ^Writer this (subs (apply str x) start (+ start n)))))
                 (flush [] (note :flush))
                 (close [] (note :close))
                 (deref [] @log)
                 (toString [] "logger"))]
    (doto writer (.write "ab") (.write 99) (.write "wxyz" 1 2) (.write (char-array "q")) (.append \r) .close)
    (binding [*out* writer] (println :k))
    (with-open [buffered (BufferedWriter. writer)] (.write buffered "late"))
    (show @writer (str writer) (instance? Writer writer) (.flush (proxy [Writer] []))))
  (let [source (java.io.StringReader. "one\ntwo")
        reader (proxy [Reader] [] (read [buffer start n] (.read source buffer start (min n 2))) (close []))
        left (atom 3)
        sink (atom [])]
    (with-open [out (proxy [OutputStream] [] (write [b] (swap! sink conj b)))] (.write out 7))
    (show (vec (line-seq (BufferedReader. reader))) (.read (proxy [InputStream] [] (read [] (swap! left dec)))) @sink))
  (let [thing (proxy [Object clojure.lang.IFn java.util.Comparator] []
                (toString [] (str "thing" (this)))
                (invoke ([] 0) ([[a b]] (+ a b)))
                (compare [a b] (compare b a)))]
    (show (str thing) (thing [1 2]) (sort thing [1 3 2]) (.get (proxy [ThreadLocal] [] (initialValue [] 5))))))

(deftype Upto [n]
  p/CollReduce
  (coll-reduce [_ f] (reduce f (range n)))
  (coll-reduce [_ f init] (reduce f init (range n))))
(deftype Pair [a b])
(defrecord Stamp [ms])

(extend-type Pair
  p/IKVReduce
  (kv-reduce [pair f init] (f (f init :a (.-a pair)) :b (.-b pair)))
  p/Datafiable
  (datafy [pair] {:a (.-a pair)}))
(extend-type Long
  p/CollReduce
  (coll-reduce ([n f] (reduce f (Upto. n))) ([n f init] (reduce f init (Upto. n)))))
(extend-type Stamp
  Inst
  (inst-ms* [stamp] (:ms stamp)))
(extend Pair
  io/IOFactory
  (assoc io/default-streams-impl
         :make-input-stream (fn [^Pair pair _] (io/input-stream (.getBytes (str (.-a pair)))))
         :make-writer (fn [^Pair pair _] (.-b pair))))

(defn reductions-by-protocol []
  (show (reduce + (Upto. 5)) (into [] (map inc) (Upto. 3)) (transduce (take 2) conj 9) (reduce-kv assoc {} (Pair. 1 2))
        (reduce str "abc") (reduce + 1 (int-array [1 2])) (reduce conj [] (Stamp. 1)) (reduce-kv assoc {} (Stamp. 1))
        (reduce + :k) (reduce-kv + 0 nil) (p/coll-reduce [1 2] +) (p/coll-reduce nil + 1) (p/kv-reduce [5] + 1)
        (p/internal-reduce (seq [1 2]) + 0) (p/iterator-reduce! (.iterator [1 2 3]) +)))

(defn reducers []
  (let [numbers (vec (range 5000))
        table (zipmap (range 2000) (range 2000))]
    (show (r/fold + (r/map inc (r/filter even? numbers))) (r/fold 2 (r/monoid vector list) conj [1 2 3 4 5])
          (r/fold + (fn [sum k v] (+ sum k v)) table) (r/fold + nil) (r/fold + (range 10)) (r/reduce + [])
          (= numbers (into [] (r/foldcat numbers))) (count (r/foldcat (r/remove odd? numbers))) (seq (r/cat [1] [2]))
          (into [] (r/take 4 (r/mapcat range (r/drop 2 (range))))) (into [] (r/flatten [1 [2 '(3 [4])] "ab"]))
          (into [] ((comp (r/take-while neg?) (r/map dec)) [-1 0 1 -2])) (into {} (r/filter #(odd? (val %)) {:a 1 :b 2}))
          (r/fold + (r/map (fn [k v] (* k v)) table)) (reduce + (r/map inc [1 2]))
          (r/fold + (r/map #(/ 1 (- % 4000)) (subvec numbers 3000))))))

(defn data-and-instants []
  (let [linked (with-meta {:id 1} {`p/nav (fn [_ k v] [k v]) `p/datafy (fn [_] [:seen])})]
    (show (d/datafy 1) (d/datafy nil) (d/datafy (atom 2)) (d/datafy linked) (d/nav linked :id 1) (d/nav [] 0 :v)
          (::d/class (meta (d/datafy (Pair. 1 2)))) (:cause (d/datafy (ex-info "why" {})))))
  (show (inst? (Stamp. 1)) (inst-ms (Stamp. 7)) (inst? 1) (inst-ms #inst "1970-01-02") (inst-ms 1)
        (satisfies? Inst #inst "2000") (instant/read-instant-date "2020-02-29T10:00+01:30"))
  (doseq [text ["2020" "2021-02-29" "2020-12-31T23:59:60.1234567891-08:15" "2020-01-01T00Z" "20"]]
    (show (instant/parse-timestamp vector text) (count (instant/parse-timestamp (instant/validated vector) text)))))

(defn -main [& _]
  (proxies)
  (reductions-by-protocol)
  (reducers)
  (data-and-instants)
  (let [pair (Pair. "held" (java.io.StringWriter.))]
    (spit pair [1 2])
    (show (slurp pair) (str (.-b pair)))))
