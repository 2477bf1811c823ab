(ns clojure.core.reducers
  "Collections that are recipes for a reduction, and fold, which reduces on several threads."
  (:refer-clojure :exclude [cat drop filter flatten map mapcat reduce remove take take-while])
  (:require [clojure.core.protocols :as protocols]))

(defn reduce
  "As clojure.core/reduce, but init defaults to (f), and a map gives f its keys and values apart."
  ([f coll] (reduce f (f) coll))
  ([f init coll]
   (if (instance? java.util.Map coll)
     (protocols/kv-reduce coll f init)
     (protocols/coll-reduce coll f init))))

(defprotocol CollFold
  "Things that fold can take apart."
  (coll-fold [coll n combinef reducef] "What fold does for coll."))

(defn fold
  "Reduces parts of about n items (512 by default) with reducef, each from (combinef) and perhaps in
  parallel, and joins the results with combinef, which is associative and defaults to reducef."
  ([reducef coll] (fold reducef reducef coll))
  ([combinef reducef coll] (fold 512 combinef reducef coll))
  ([n combinef reducef coll] (coll-fold coll n combinef reducef)))

(defn reducer
  "A reducible view of coll, in which xf transforms any reducing function."
  [coll xf]
  (reify protocols/CollReduce
    (coll-reduce [_ f] (protocols/coll-reduce coll (xf f) (f)))
    (coll-reduce [_ f init] (protocols/coll-reduce coll (xf f) init))))

(defn folder
  "As reducer, but the view can be folded too."
  [coll xf]
  (reify
    protocols/CollReduce
    (coll-reduce [_ f] (protocols/coll-reduce coll (xf f) (f)))
    (coll-reduce [_ f init] (protocols/coll-reduce coll (xf f) init))
    CollFold
    (coll-fold [_ n combinef reducef] (coll-fold coll n combinef (xf reducef)))))

(defn map
  "A foldable view of f's results on coll. Without coll, a function of one."
  ([f] #(map f %))
  ([f coll]
   (folder coll (fn [step]
                  (fn ([] (step))
                    ([result x] (step result (f x)))
                    ([result k v] (step result (f k v))))))))

(defn mapcat
  "A foldable view of the items of f's results on coll. Without coll, a function of one."
  ([f] #(mapcat f %))
  ([f coll]
   (folder (map f coll)
           (fn [step]
             ;; The inner reduction takes one wrapper off, and the other stops the outer one.
             (let [rewrap #(if (reduced? %) (reduced %) %)
                   inner (fn ([result x] (rewrap (step result x)))
                           ([result k v] (rewrap (step result k v))))]
               (fn ([] (step))
                 ([result items] (reduce inner result items))))))))

(defn- gate
  "Transforms a reducing function so that it gets what passes, and (otherwise result) is the rest."
  [step passes? otherwise]
  (fn ([] (step))
    ([result x] (if (passes? x) (step result x) (otherwise result)))
    ([result k v] (if (passes? k v) (step result k v) (otherwise result)))))

(defn filter
  "A foldable view of the items that satisfy pred. Without coll, a function of one."
  ([pred] #(filter pred %))
  ([pred coll] (folder coll #(gate % pred identity))))

(defn remove
  "A foldable view of the items that fail pred. Without coll, a function of one."
  ([pred] #(remove pred %))
  ([pred coll] (filter (complement pred) coll)))

(defn flatten
  "A foldable view of the leaves of nested sequential things. Without coll, a function of one."
  ([] flatten)
  ([coll]
   (folder coll (fn [step]
                  (fn ([] (step))
                    ([result x] (if (sequential? x)
                                  (protocols/coll-reduce (flatten x) step result)
                                  (step result x))))))))

(defn take-while
  "A reducible view of the items before the first that fails pred. Without coll, a function of one."
  ([pred] #(take-while pred %))
  ([pred coll] (reducer coll #(gate % pred reduced))))

(defn- countdown
  "A predicate that is true the first n times."
  [n]
  (let [left (atom n)]
    (fn [& _] (not (neg? (swap! left dec))))))

(defn take
  "A reducible view of the first n items. Without coll, a function of one."
  ([n] #(take n %))
  ([n coll] (reducer coll #(gate % (countdown n) reduced))))

(defn drop
  "A reducible view of all but the first n items. Without coll, a function of one."
  ([n] #(drop n %))
  ([n coll] (reducer coll #(gate % (complement (countdown n)) identity))))

;; How many threads the folds of this process have started and not yet joined.
(def ^:private forks (atom 0))

(defn- fork-join
  "Combines the results of two functions, and runs the second on its own thread if a processor is free."
  [combinef left right]
  (let [limit (dec (.availableProcessors (Runtime/getRuntime)))
        [before after] (swap-vals! forks #(if (< % limit) (inc %) %))]
    (if (== before after)
      (combinef (left) (right))
      (let [outcome (promise)
            work (fn []
                   (deliver outcome (try [(right)]
                                         (catch Throwable failure [nil failure])
                                         (finally (swap! forks dec)))))]
        ;; Unlike a future's thread, this one does not keep the process alive.
        (doto (Thread. ^Runnable work) (.setDaemon true) .start)
        (let [first-half (left)
              [second-half failure] @outcome]
          (when failure (throw failure))
          (combinef first-half second-half))))))

;; Libraries write their own folds with these.

(def pool
  "A delay of the ForkJoinPool in which libraries fold their collections."
  (delay ((requiring-resolve 'clojure.core.reducers.fork-join/new-pool))))

(defn fjtask
  "A ForkJoinTask that calls f."
  [f]
  ((requiring-resolve 'clojure.core.reducers.fork-join/task) f))

(defn- fjinvoke [f] ((requiring-resolve 'clojure.core.reducers.fork-join/invoke) @pool f))
(defn- fjfork [task] ((requiring-resolve 'clojure.core.reducers.fork-join/fork) task))
(defn- fjjoin [task] ((requiring-resolve 'clojure.core.reducers.fork-join/join) task))

(deftype Cat [cnt left right]
  clojure.lang.Counted
  (count [_] cnt)
  clojure.lang.Seqable
  (seq [_] (concat (seq left) (seq right)))
  protocols/CollReduce
  (coll-reduce [this f] (protocols/coll-reduce this f (f)))
  (coll-reduce [_ f init] (protocols/coll-reduce right f (protocols/coll-reduce left f init)))
  CollFold
  (coll-fold [_ n combinef reducef]
    (fork-join combinef #(coll-fold left n combinef reducef) #(coll-fold right n combinef reducef))))

(defn cat
  "A combining function that joins two counted collections without copying. It starts from an
  ArrayList; (cat ctor) is such a function that starts from (ctor)."
  ([] (java.util.ArrayList.))
  ([ctor] (fn ([] (ctor)) ([left right] (cat left right))))
  ([left right]
   (cond (zero? (count left)) right
         (zero? (count right)) left
         :else (Cat. (+ (count left) (count right)) left right))))

(defn append!
  "Adds x to the java.util.Collection acc, and returns acc."
  [^java.util.Collection acc x]
  (.add acc x)
  acc)

(defn foldcat
  "The items of coll, gathered by a fold."
  [coll]
  (fold cat append! coll))

(defn monoid
  "A combining function that is op for two arguments, and ctor for none."
  [op ctor]
  (fn ([] (ctor)) ([a b] (op a b))))

(defn- foldvec [items n combinef reducef]
  (let [half (quot (count items) 2)]
    (if (<= (count items) (max n 1))
      (reduce reducef (combinef) items)
      (fork-join combinef
                 #(foldvec (subvec items 0 half) n combinef reducef)
                 #(foldvec (subvec items half) n combinef reducef)))))

(defn- fold-branches
  "Combines what fold-branch gives for each of the vectors in branches, by halves."
  [branches n combinef fold-branch]
  (if (next branches)
    (let [half (quot (count branches) 2)
          left #(fold-branches (subvec branches 0 half) n combinef fold-branch)
          right #(fold-branches (subvec branches half) n combinef fold-branch)]
      (if (< n (transduce (clojure.core/map count) + branches))
        (fork-join combinef left right)
        (combinef (left) (right))))
    (fold-branch (first branches))))

(defn- fold-trie-node
  "Folds the entries whose hashes agree below the bit shift. The parts are those of the JVM, whatever
  n is: it splits each node of its trie that has more than 16 branches."
  [entries shift n combinef reducef]
  (let [branch-of #(bit-and (bit-shift-right (bit-and (hash (key %)) 0xFFFFFFFF) shift) 31)
        branches (when (< 16 (count entries)) (into [] (partition-by branch-of) entries))]
    (if (< 16 (count branches))
      (fold-branches branches n combinef #(fold-trie-node % (+ shift 5) n combinef reducef))
      (reduce #(reducef %1 (key %2) (val %2)) (combinef) entries))))

(defn- fold-hash-map [m n combinef reducef]
  (let [entries (vec (dissoc m nil))
        result (cond-> (combinef)
                 (seq entries) (combinef (fold-trie-node entries 0 n combinef reducef)))]
    (if-let [entry (find m nil)]
      (combinef result (reducef (combinef) nil (val entry)))
      result)))

(extend-protocol CollFold
  nil
  (coll-fold [_ _ combinef _] (combinef))
  Object
  (coll-fold [coll _ combinef reducef] (reduce reducef (combinef) coll))
  clojure.lang.IPersistentVector
  (coll-fold [items n combinef reducef] (foldvec items n combinef reducef))
  clojure.lang.PersistentHashMap
  (coll-fold [m n combinef reducef] (fold-hash-map m n combinef reducef)))
