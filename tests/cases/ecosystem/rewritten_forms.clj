(ns ecosystem.rewritten-forms
  "Macros that take apart what Clojure's own macros expand to, or that follow its locals, as code walkers do."
  (:require [clojure.walk :as walk])
  (:import (clojure.lang Compiler$LocalBinding)))

(defn show [label & values] (println label (pr-str values)))

(defn special-form [head form]
  (first (filter #(and (seq? %) (= head (first %))) (tree-seq coll? seq (macroexpand-1 form)))))

;;; deftype*

(defmacro outline [form]
  (let [[_ tag class-name fields option interfaces & methods] (special-form 'deftype* form)]
    `'~[tag class-name fields option (boolean (some #{'clojure.lang.IRecord} interfaces))
        (filterv #{"count" "toString" "valAt"} (sort (map (comp name first) methods)))]))

(defmacro defrecord-replacing
  "A record whose own methods take the place of those that defrecord writes."
  [type fields & specs]
  (let [signature (fn [[method params]] [(name method) (count params)])
        own (into {} (map (juxt signature identity)) (filter seq? specs))
        replaced? #(and (seq? %) (not= % (own (signature %) %)))]
    (walk/postwalk #(if (and (seq? %) (= 'deftype* (first %)))
                      (let [[head [interfaces & methods]] (split-at 5 %)]
                        (concat head [(vec (distinct interfaces))] (remove replaced? methods)))
                      %)
                   (macroexpand-1 (list* 'defrecord type fields specs)))))

(defrecord-replacing Basket [items ^long weight]
  clojure.lang.Counted
  (count [_] (count items))
  clojure.lang.IHashEq
  (hasheq [_] 7)
  clojure.lang.IPersistentCollection
  (empty [_] (Basket. [] 0)))

(defrecord-replacing Crate [items] Object (toString [_] (str "crate of " items)))

(defmacro expanded [form] (walk/macroexpand-all form))

(deftype* ecosystem.rewritten-forms/Written ecosystem.rewritten_forms.Written [n]
  :implements [clojure.lang.Counted]
  (count [_] n))

(defprotocol Weighed (weight [this]))
(def Reexported Weighed)
(def not-a-protocol '(a list))
(deftype Stone [] Reexported (weight [_] 14))

(defmacro implemented [form] (mapv some? (sort-by some? (nth (special-form 'deftype* form) 5))))

(defn types []
  (show "protocols by other names" (weight (Stone.)) (weight (reify Reexported (weight [_] 1)))
        (implemented (deftype Odd [] not-a-protocol Weighed)))
  (show "deftype*" (outline (deftype Pair [a b] Object (toString [_] "pair"))) (outline (defrecord Point [x])))
  (let [basket (->Basket [:a :b :c] 4)]
    (show "replaced" basket (count basket) (hash basket) (empty basket) (record? basket) (:weight basket))
    (show "kept" (assoc basket :weight 5 :note 1) (dissoc (assoc basket :note 1) :note) (dissoc basket :items)
          (conj basket [:z 1] {:y 2}) (keys basket) (find basket :weight) (contains? basket :note) (get basket 1 2)
          (meta (assoc (with-meta basket {:m 1}) :x 2)) (= basket (Basket. [:a :b :c] 4)) (= basket (into {} basket))
          (.get ^java.util.Map basket :weight) (.containsValue ^java.util.Map basket 4))
    (show "made" (map->Basket {:items [1] :weight 2 :more 3}) (Basket/create {:weight 2}) (Basket/getBasis)
          (Basket. [] 1 {:m 1} {:k 2})))
  (show "untouched" (->Crate 1) (str (->Crate 2)) (= (hash (->Crate 1)) (hash (map->Crate {:items 1}))))
  (show "written" (count (ecosystem.rewritten_forms.Written. 3))))

;;; gen-interface

(gen-interface :name ecosystem.shapes.Sized :methods [[size [] int] [grow [long] ecosystem.shapes.Sized]])
(gen-interface :name "ecosystem.shapes.Labelled"
               :extends [ecosystem.shapes.Sized clojure.lang.Named]
               :methods [[label [String] String] [label [double] String] [touch [] void]])

(deftype Tile [^long n]
  ecosystem.shapes.Labelled
  (size [_] n)
  (grow [_ by] (Tile. (+ n by)))
  (^String label [_ ^String prefix] (str prefix n))
  (^String label [_ ^double scale] (str (* scale n)))
  (touch [_] :ignored)
  (getName [_] "tile"))

(defn interfaces []
  (let [^ecosystem.shapes.Labelled tile (Tile. 2)]
    (show "gen-interface" (.size (.grow tile 3)) (class (.size tile)) (.label tile "n=") (.label tile 1.5) (.touch tile)
          (name tile) (instance? ecosystem.shapes.Sized tile) (.isInterface ecosystem.shapes.Sized))))

;;; case*

(defmacro with-results-wrapped [form]
  (let [[_ bindings [head subject shift mask default table & more]] (macroexpand-1 form)
        wrapped (into (sorted-map) (for [[k [constant result]] table] [k [constant [result]]]))]
    `(let ~bindings (~head ~subject ~shift ~mask [~default] ~wrapped ~@more))))

(defn cases []
  (show "case*" (for [x [1 2 3 4]] (with-results-wrapped (case x 1 :one (2 3) :few :many)))
        (for [x [:a "b" 'c nil]] (expanded (case x :a (when x 1) ("b" c) (and x 2) 3)))))

;;; Locals

(defmacro locals []
  (into (sorted-map)
        (for [[local ^Compiler$LocalBinding binding] &env]
          [(keyword local) [(str (.-tag binding)) (when (.hasJavaClass binding) (.getName (.getJavaClass binding)))]])))

(defmacro compiler-agrees? [] (= &env @Compiler/LOCAL_ENV))
(defmacro names [] (mapv str (sort (keys &env))))
(defmacro expanded-here [form] `'~(macroexpand-1 form))

(defmacro expanded-with [local form]
  (with-bindings {Compiler/LOCAL_ENV (assoc &env local (val (first &env)))}
    `'~(macroexpand-1 form)))

(defn describe-locals [^String text ^long n]
  (let [size (.length text), other (identity n)]
    (show "locals" (locals) (compiler-agrees?) (expanded-here (names)) (expanded-with extra (names))
          (expanded-with names (names)))))

(defn -main []
  (types)
  (interfaces)
  (cases)
  (describe-locals "text" 1))
