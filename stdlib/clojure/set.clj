(ns clojure.set
  "Operations on sets, and on relations: sets of maps with the same keys.")

;; Results start from the largest or smallest argument, which decides their type and metadata.

(defn- move-to-front
  "sets with chosen first and nowhere else."
  [chosen sets]
  (cons chosen (remove #(identical? chosen %) sets)))

(defn- hash-set? [s]
  (instance? clojure.lang.PersistentHashSet s))

(defn- add-all [s items]
  (if (and (hash-set? s) (hash-set? items))
    (kiln.lang.Collections/uniteHashSets s items)
    (reduce conj s items)))

(defn- remove-all [s items]
  (if (and (hash-set? s) (hash-set? items))
    (kiln.lang.Collections/subtractHashSets s items)
    (reduce disj s items)))

(defn union
  "The items that are in any of the sets."
  ([] #{})
  ([s1] s1)
  ([s1 s2]
   (if (< (count s1) (count s2)) (add-all s2 s1) (add-all s1 s2)))
  ([s1 s2 & sets]
   (let [all (conj sets s2 s1)]
     (reduce into (move-to-front (apply max-key count all) all)))))

(defn select
  "The items of xset for which pred holds."
  [pred xset]
  (if (hash-set? xset)
    (kiln.lang.Collections/filterHashSet xset pred)
    (reduce (fn [kept item] (if (pred item) kept (disj kept item))) xset xset)))

(defn intersection
  "The items that are in all of the sets."
  ([s1] s1)
  ([s1 s2]
   (if (< (count s2) (count s1))
     (select #(contains? s1 %) s2)
     (select #(contains? s2 %) s1)))
  ([s1 s2 & sets]
   (let [all (conj sets s2 s1)]
     (reduce intersection (move-to-front (apply min-key count all) all)))))

(defn difference
  "The items of the first set that are in none of the others."
  ([s1] s1)
  ([s1 s2]
   (if (< (count s1) (count s2))
     (select #(not (contains? s2 %)) s1)
     (remove-all s1 s2)))
  ([s1 s2 & sets] (reduce difference (difference s1 s2) sets)))

(defn subset?
  "True if every item of set1 is in set2."
  {:tag Boolean}
  [set1 set2]
  (and (<= (count set1) (count set2)) (every? #(contains? set2 %) set1)))

(defn superset?
  "True if every item of set2 is in set1."
  {:tag Boolean}
  [set1 set2]
  (subset? set2 set1))

(defn map-invert
  "A map from the values of m to their keys."
  [m]
  (persistent! (reduce-kv (fn [inverse k v] (assoc! inverse v k)) (transient {}) m)))

(defn rename-keys
  "map with each key of kmap replaced by its value there."
  [map kmap]
  (reduce (fn [renamed [from to]]
            (if (contains? map from) (assoc renamed to (get map from)) renamed))
          (reduce dissoc map (keys kmap))
          kmap))

(defn- map-relation [f xrel]
  (with-meta (set (map f xrel)) (meta xrel)))

(defn project
  "The relation xrel with only the keys ks in each row."
  [xrel ks]
  (map-relation #(select-keys % ks) xrel))

(defn rename
  "The relation xrel with the keys of each row renamed as kmap says."
  [xrel kmap]
  (map-relation #(rename-keys % kmap) xrel))

(defn index
  "A map from each combination of values at the keys ks to the set of rows that have it."
  [xrel ks]
  (reduce (fn [table row] (update table (select-keys row ks) (fnil conj #{}) row)) {} xrel))

(defn- join-by
  "Merges each row of probing into those rows of indexed whose keys ks equal (probe row)."
  [indexed ks probing probe]
  (let [table (index indexed ks)]
    (reduce (fn [joined row]
              (reduce #(conj %1 (merge %2 row)) joined (get table (probe row))))
            #{}
            probing)))

(defn join
  "Joins two relations on the keys that they share, or on km, which maps keys of xrel to yrel's."
  ([xrel yrel]
   (if (and (seq xrel) (seq yrel))
     (let [shared (intersection (set (keys (first xrel))) (set (keys (first yrel))))
           probe #(select-keys % shared)]
       (if (<= (count xrel) (count yrel))
         (join-by xrel shared yrel probe)
         (join-by yrel shared xrel probe)))
     #{}))
  ([xrel yrel km]
   (let [join-through (fn [indexed probing renames]
                        (join-by indexed (vals renames) probing
                                 #(rename-keys (select-keys % (keys renames)) renames)))]
     (if (<= (count xrel) (count yrel))
       (join-through xrel yrel (map-invert km))
       (join-through yrel xrel km)))))
