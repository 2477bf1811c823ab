;; Vectors of one primitive type. Their classes and fields are the JVM's, since libraries build on them:
;; a trie of VecNodes whose leaves hold primitive arrays, and a tail.
(in-ns 'clojure.core)

(deftype VecNode [edit arr])

(def ^{:doc "The root of a vector-of whose items are all in its tail."} EMPTY-NODE)
(defn- EMPTY-NODE$init [] (VecNode. nil (object-array 32)))

(definterface ArrayManager
  (array [^int size])
  (^int alength [items])
  (aclone [items])
  (aget [items ^int index])
  (aset [items ^int index item]))

(defmacro ^:private mk-am
  "An ArrayManager for arrays of the type with this name, such as int."
  [type]
  (let [items (with-meta (gensym "items") {:tag (symbol (str type "s"))})
        any (with-meta items nil)]
    `(reify clojure.core.ArrayManager
       (~'array [_# size#] (~(symbol (str type "-array")) size#))
       (~'alength [_# ~any] (alength ~items))
       (~'aclone [_# ~any] (aclone ~items))
       (~'aget [_# ~any index#] (aget ~items index#))
       (~'aset [_# ~any index# item#] (aset ~items index# (~type item#))))))

(def ^:private ams)
(defn- ams$init []
  {:int (mk-am int), :long (mk-am long), :float (mk-am float), :double (mk-am double)
   :byte (mk-am byte), :short (mk-am short), :char (mk-am char), :boolean (mk-am boolean)})

(deftype ArrayChunk [^ArrayManager am arr ^int off ^int end]
  clojure.lang.IChunk
  (count [_] (- end off))
  (nth [_ index] (.aget am arr (+ off index)))
  (nth [this index not-found] (if (< -1 index (- end off)) (nth this index) not-found))
  (dropFirst [_]
    (if (< off end) (ArrayChunk. am arr (inc off) end) (throw (IllegalStateException. "dropFirst of empty chunk"))))
  (reduce [_ f start]
    (loop [result start, index (long off)]
      (if (and (< index end) (not (reduced? result)))
        (recur (f result (.aget am arr index)) (inc index))
        result))))

(definterface IVecImpl
  (^int tailoff [])
  (arrayFor [^int index]))

(defn- same-items?
  "Whether other is a list with the same items as the collection, by the test same?."
  [same? items other]
  (and (or (sequential? other) (instance? java.util.List other))
       (loop [ours (seq items), theirs (seq other)]
         (if (and ours theirs)
           (and (same? (first ours) (first theirs)) (recur (next ours) (next theirs)))
           (not (or ours theirs))))))

(defn- java-equal? [a b] (clojure.lang.Util/equals a b))

;; The items of `vec` from the one at `offset` in the leaf `anode`, whose own first item has the index `i`.
(deftype VecSeq [^ArrayManager am ^IVecImpl vec anode ^int i ^int offset _meta]
  clojure.lang.IChunkedSeq
  (chunkedFirst [_] (ArrayChunk. am anode offset (.alength am anode)))
  (chunkedNext [_]
    (let [start (+ i (.alength am anode))]
      (when (< start (count vec)) (VecSeq. am vec (.arrayFor vec start) start 0 nil))))
  (chunkedMore [this] (or (chunk-next this) ()))
  (seq [this] this)
  (first [_] (.aget am anode offset))
  (next [this] (if (< (inc offset) (.alength am anode)) (VecSeq. am vec anode i (inc offset) nil) (chunk-next this)))
  (more [this] (or (next this) ()))
  (cons [this item] (clojure.lang.Cons. item this))
  (count [_] (- (count vec) i offset))
  (empty [_] ())
  (equiv [this other] (same-items? = this other))

  clojure.lang.IObj
  (meta [_] _meta)
  (withMeta [_ metadata] (VecSeq. am vec anode i offset metadata))

  clojure.lang.IHashEq
  (hasheq [this] (hash-ordered-coll this))

  Iterable
  (iterator [this] (clojure.lang.SeqIterator. this))

  Object
  (equals [this other] (same-items? java-equal? this other))
  (hashCode [this] (.hashCode ^Object (into [] this))))

(defn- leaf-iterator [^ArrayManager am ^IVecImpl items ^long size]
  (let [position (long-array 1), leaf (object-array 1)]
    (reify java.util.Iterator
      (hasNext [_] (< (aget position 0) size))
      (next [_]
        (let [index (aget position 0), slot (bit-and index 31)]
          (when (== index size) (throw (java.util.NoSuchElementException.)))
          (when (zero? slot) (aset leaf 0 (.arrayFor items index)))
          (aset position 0 (inc index))
          (.aget am (aget leaf 0) slot))))))

(defn- child-index ^long [^long index ^long shift] (bit-and (bit-shift-right index shift) 31))

(defn- with-leaf
  "A copy of the trie under node, which may be nil, with these items as the leaf that holds the index.
  If there are none it drops that leaf, which is the last, and gives nil for a trie without leaves."
  [^VecNode node ^long shift ^long index items]
  (if (zero? shift)
    (when items (VecNode. nil items))
    (let [^objects children (if node (aclone ^objects (.-arr node)) (object-array 32))
          slot (child-index index shift)]
      (aset children slot (with-leaf (aget children slot) (- shift 5) index items))
      (when (aget children 0) (VecNode. nil children)))))

(defn- tail-start ^long [^long size] (if (zero? size) 0 (bit-and (dec size) -32)))

(defn- resized
  "An array of this size that begins with the first `kept` of the items."
  [^ArrayManager am items ^long kept ^long size]
  (let [copy (.array am size)]
    (System/arraycopy items 0 copy 0 kept)
    copy))

(defn- check-item-index [^long index ^long size]
  (when-not (< -1 index size) (throw (IndexOutOfBoundsException.))))

(defn- integer-key ^long [k]
  (if (integer? k) (long (unchecked-int k)) (throw (IllegalArgumentException. "Key must be integer"))))

(defn- boxed-items ^java.util.List [items] (into [] items))

(deftype Vec [^ArrayManager am ^int cnt ^int shift root tail _meta]
  IVecImpl
  (tailoff [_] (tail-start cnt))
  (arrayFor [_ index]
    (check-item-index index cnt)
    (if (< index (tail-start cnt))
      (loop [^VecNode node root, level (long shift)]
        (if (zero? level)
          (.-arr node)
          (recur (aget ^objects (.-arr node) (child-index index level)) (- level 5))))
      tail))

  clojure.lang.IPersistentVector
  (count [_] cnt)
  (length [_] cnt)
  (nth [this index] (.aget am (.arrayFor this index) (bit-and index 31)))
  (nth [this index not-found] (if (< -1 index cnt) (nth this index) not-found))
  (peek [this] (when (pos? cnt) (nth this (dec cnt))))
  (valAt [this k] (get this k nil))
  (valAt [this k not-found] (if (integer? k) (nth this (integer-key k) not-found) not-found))
  (containsKey [_ k] (and (integer? k) (< -1 (integer-key k) cnt)))
  (entryAt [this k] (when (contains? this k) (clojure.lang.MapEntry. k (get this k))))
  (seq [this] (when (pos? cnt) (VecSeq. am this (.arrayFor this 0) 0 0 nil)))
  (rseq [this] (rseq (subvec this 0 cnt)))
  (empty [_] (Vec. am 0 5 EMPTY-NODE (.array am 0) nil))
  (equiv [this other] (same-items? = this other))

  (cons [_ item]
    (let [slot (bit-and cnt 31)
          new-tail (resized am tail slot (inc slot))]
      (.aset am new-tail slot item)
      (cond (or (pos? slot) (zero? cnt))
            (Vec. am (inc cnt) shift root new-tail _meta)

            (<= cnt (bit-shift-left 32 shift))
            (Vec. am (inc cnt) shift (with-leaf root shift (dec cnt) tail) new-tail _meta)

            :else
            (let [taller (VecNode. nil (doto (object-array 32) (aset 0 root)))]
              (Vec. am (inc cnt) (+ shift 5) (with-leaf taller (+ shift 5) (dec cnt) tail) new-tail _meta)))))
  (assoc [this k item] (.assocN this (integer-key k) item))
  (assocN [this index item]
    (if (== index cnt)
      (conj this item)
      (let [items (.aclone am (.arrayFor this index))]
        (.aset am items (bit-and index 31) item)
        (if (< index (tail-start cnt))
          (Vec. am cnt shift (with-leaf root shift index items) tail _meta)
          (Vec. am cnt shift root items _meta)))))
  (pop [this]
    (when (zero? cnt) (throw (IllegalStateException. "Can't pop empty vector")))
    (if (or (== cnt 1) (pos? (bit-and (dec cnt) 31)))
      (let [kept (bit-and (dec cnt) 31)]
        (Vec. am (dec cnt) shift root (resized am tail kept kept) _meta))
      (let [^VecNode smaller (or (with-leaf root shift (- cnt 2) nil) EMPTY-NODE)
            ^objects children (.-arr smaller)
            lowers? (and (< 5 shift) (nil? (aget children 1)))]
        (Vec. am (dec cnt) (if lowers? (- shift 5) (long shift)) (if lowers? (aget children 0) smaller)
              (.arrayFor this (- cnt 2)) _meta))))

  clojure.lang.IFn
  (invoke [this k] (nth this (integer-key k)))
  (applyTo [this arguments] (clojure.lang.AFn/applyToHelper this arguments))

  clojure.lang.IObj
  (meta [_] _meta)
  (withMeta [_ metadata] (Vec. am cnt shift root tail metadata))

  clojure.lang.IHashEq
  (hasheq [this] (hash-ordered-coll this))

  Comparable
  (compareTo [this other] (.compareTo ^Comparable (boxed-items this) other))

  java.util.List
  (iterator [this] (leaf-iterator am this cnt))
  (listIterator [this] (.listIterator (boxed-items this)))
  (listIterator [this index] (.listIterator (boxed-items this) index))
  (size [_] cnt)
  (isEmpty [_] (zero? cnt))
  (get [this index] (nth this index))
  (subList [this start end] (subvec this start end))
  (contains [this item] (.contains (boxed-items this) item))
  (containsAll [this items] (.containsAll (boxed-items this) items))
  (indexOf [this item] (.indexOf (boxed-items this) item))
  (lastIndexOf [this item] (.lastIndexOf (boxed-items this) item))
  (^objects toArray [this] (to-array (boxed-items this)))

  Object
  (equals [this other] (same-items? java-equal? this other))
  (hashCode [this] (.hashCode (boxed-items this))))

(defn vector-of
  "Returns a vector that holds its items unboxed, as the primitive type t, which is one of :long, :int,
  :short, :byte, :double, :float, :char and :boolean."
  [t & elements]
  (let [^ArrayManager am (or (ams t) (throw (IllegalArgumentException. (str "Unrecognized type " t))))]
    (reduce conj (Vec. am 0 5 EMPTY-NODE (.array am 0) nil) elements)))
