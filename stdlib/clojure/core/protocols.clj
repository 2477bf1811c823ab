(ns clojure.core.protocols
  "The protocols behind reduce, reduce-kv, datafy and nav.")

(defprotocol CollReduce
  "Things that reduce can fold."
  (coll-reduce [coll f] [coll f val] "Folds coll with f, from val or else from its first item."))

(defprotocol InternalReduce
  "Seqs that know a faster way to fold themselves."
  (internal-reduce [seq f start] "Folds seq with f from start."))

(defprotocol IKVReduce
  "Things that reduce-kv can fold."
  (kv-reduce [amap f init] "Folds amap from init, calling f with the result, a key and its value."))

(defprotocol Datafiable
  "Things that can be shown as plain data."
  :extend-via-metadata true
  (datafy [o] "Plain data that stands for o."))

(defprotocol Navigable
  "Collections whose values lead somewhere."
  :extend-via-metadata true
  (nav [coll k v] "What v, found in coll under k, leads to."))

(defn iterator-reduce!
  "Folds what is left in an Iterator with f, from val or else from its first item."
  ([iter f] (reduce f (reify Iterable (iterator [_] iter))))
  ([iter f val] (reduce f val (reify Iterable (iterator [_] iter)))))

(defn- reduce-items
  ([coll f]
   (if (instance? clojure.lang.IReduce coll)
     (reduce f coll)
     (kiln.lang.Reductions/items coll f)))
  ([coll f val]
   (if (instance? clojure.lang.IReduceInit coll)
     (reduce f val coll)
     (kiln.lang.Reductions/items coll f val))))

(defn- reduce-entries [amap f init]
  (if (instance? clojure.lang.IKVReduce amap)
    (reduce-kv f init amap)
    (kiln.lang.Reductions/entries amap f init)))

(doseq [type [nil Object]]
  (extend type
    CollReduce {:coll-reduce reduce-items}
    InternalReduce {:internal-reduce reduce-items}
    IKVReduce {:kv-reduce reduce-entries}
    Datafiable {:datafy identity}))

(extend Object Navigable {:nav (fn [_ _ v] v)})

;; Core knows nothing of these protocols, so that a program that never extends them does not link them.
(kiln.lang.Reductions/useProtocols coll-reduce kv-reduce)
