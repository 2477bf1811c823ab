(ns library.data-namespaces
  "clojure.set, clojure.walk, clojure.zip and clojure.data."
  (:require [clojure.data :as data]
            [clojure.set :as set]
            [clojure.walk :as walk]
            [clojure.zip :as zip]))

(defn show [label & xs] (println (str label ":") (apply pr-str xs)))
(defmacro thrown [& body] `(try ~@body (catch Throwable e# (symbol (.getSimpleName (class e#))))))

(defrecord Box [item])

(defn sets []
  (show "union" (set/union) (set/union nil #{1}) (set/union (sorted-set 3 1) #{2}) (set/union #{9} (sorted-set 3 1 2) #{4}))
  (show "others" (set/intersection #{1 2 3} #{2 3} #{3 4}) (set/intersection #{1} nil) (set/difference #{1 2 3} #{1} #{3 7 8})
        (set/select odd? #{1 2}) (set/subset? #{} #{1}) (set/superset? #{1} #{2}))
  (show "maps" (set/map-invert {:a 1 :b 2}) (set/rename-keys {:a 1 :b 2 :c 3} {:a :b :b :a :z :y}) (set/rename-keys nil {:a :b}))
  (let [people #{{:id 1 :town :x} {:id 2 :town :y} {:id 3 :town :x}} towns #{{:town :x :size 5} {:town :z :size 1}}]
    (show "relations" (set/project people [:town]) (set/index people [:town]) (set/join people towns) (set/join towns people)
          (set/join people (set/rename towns {:town :name}) {:town :name}) (set/join #{} towns))))

(defn walks []
  (let [form [1 '(2 {:a #{3}}) (map inc [3]) (->Box 5) (sorted-map 1 2)]]
    (show "walk" (walk/postwalk #(if (number? %) (inc %) %) form) (walk/prewalk-replace {1 [2] 2 :two} form) (walk/postwalk-replace {1 [2] 2 :two} [1 2])))
  (show "keys" (walk/keywordize-keys {"a" [{"b" 1}] 2 3}) (walk/stringify-keys {:n/a {:b 1}}) (meta (walk/postwalk identity (with-meta '(1) {:m 1}))))
  (walk/postwalk-demo {:a [1]})
  (walk/prewalk-demo [[1] 2]))

(defn zippers []
  (let [z (zip/vector-zip [1 [2 [] 3] 4]) inner (-> z zip/down zip/right zip/down)]
    (show "order" (map zip/node (take-while (complement zip/end?) (iterate zip/next z))))
    (show "backwards" (map zip/node (take-while some? (iterate zip/prev (-> z zip/down zip/rightmost)))))
    (show "places" inner (zip/rightmost inner) (-> inner zip/rightmost zip/leftmost) (zip/path inner) (zip/lefts inner) (zip/rights inner) (zip/left inner) (zip/up z))
    (show "edits" (map zip/root [(zip/edit inner + 5) (zip/remove inner) (zip/remove (zip/rightmost inner)) (zip/insert-left inner :l)
                                 (zip/insert-right inner :r) (zip/append-child z :last) (zip/insert-child z :first)]))
    (show "mistakes" (thrown (zip/remove z)) (thrown (zip/insert-left z 1)) (thrown (zip/children inner))))
  (show "seqs" (-> (zip/seq-zip '(a (b) ())) zip/down (zip/replace 'z) zip/root) (-> (zip/seq-zip ()) zip/down))
  (show "xml" (-> (zip/xml-zip {:tag :p :content ["a"]}) zip/down (zip/insert-right "b") zip/root)))

(defn -main [& _]
  (sets)
  (walks)
  (zippers)
  (doseq [[a b] [[1 1] [1 2] [nil 1] [[1 2 3] '(1 5)] [{:a 1 :b {:c 2 :d nil}} {:a 1 :b {:c 3 :d nil} :e nil}] [#{1 2} #{2 3}]
                 [{:a 1} [1]] [{} {:a 1}] [(int-array [1 2]) [1 3]] [{:x 1 :y 2 :z 3} {:z 3 :y 0 :x 1}]]]
    (show "diff" (data/diff a b))))
