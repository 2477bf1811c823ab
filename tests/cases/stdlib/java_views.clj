(ns stdlib.java-views
  "Stack, the identity and weak maps, and the wrappers of java.util.Collections."
  (:import (java.util ArrayList Collections HashMap HashSet IdentityHashMap Stack WeakHashMap)))

(defmacro outcome [form] `(try ~form (catch Exception e# (class e#))))

(defn -main []
  (let [stack (Stack.)]
    (prn (.empty stack) (.push stack :a) (.push stack :b) (.search stack :a) (.search stack :c) (vec stack)
         (.peek stack) (.pop stack) (.pop stack) (outcome (.pop stack))))
  (let [table (IdentityHashMap.), one (vector 1), other (vec (range 1 2))]
    (.put table one :one)
    (.put table other :other)
    (prn (.size table) (.get table one) (get table other) (.get table (conj [] 1))))
  (let [table (Collections/synchronizedMap (WeakHashMap.))]
    (run! deref (mapv (fn [_] (future (dotimes [_ 1000] (locking table (.put table :n (inc (.getOrDefault table :n 0)))))))
                      (range 3)))
    (prn (.get table :n)))
  (let [items (ArrayList. [1 4]), view (Collections/unmodifiableList items)]
    (prn (.addAll items 1 [2 3]) (outcome (.addAll items 9 [])) view (str view) (nth view 2) (.get view 0)
         (= view [1 2 3 4]) (.contains view 4) (outcome (.add view 5)) (outcome (.clear view))
         (outcome (doto (.iterator view) .next .remove))))
  (let [view (Collections/unmodifiableMap (HashMap. {"a" 1}))]
    (prn view (str view) (get view "a") (= {"a" 1} view) (vec (.keySet view)) (outcome (.put view "b" 2))))
  (let [view (Collections/unmodifiableSet (HashSet. [7]))]
    (prn view (contains? view 7) (= #{7} view) (outcome (.add view 8))))
  (prn (Collections/emptyList) (Collections/emptyMap) (Collections/emptySet) (Collections/singleton 1)
       (Collections/singletonList 2) (Collections/singletonMap 3 4) (ArrayList. (Collections/nCopies 2 :x)))
  (shutdown-agents))
