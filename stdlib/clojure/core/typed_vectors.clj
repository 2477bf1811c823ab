;; Vectors of one primitive type.
(in-ns 'clojure.core)

;; An ordinary vector holds numbers and characters without boxes already, so this one only sends
;; each new item through `convert`.
(deftype Vec [convert ^clojure.lang.APersistentVector items]
  clojure.lang.IPersistentVector
  (cons [_ item] (Vec. convert (conj items (convert item))))
  (assocN [_ index item] (Vec. convert (assoc items index (convert item))))
  (assoc [_ index item] (Vec. convert (assoc items index (convert item))))
  (pop [_] (Vec. convert (pop items)))
  (empty [_] (Vec. convert []))
  (peek [_] (peek items))
  (count [_] (count items))
  (length [_] (count items))
  (nth [_ index] (nth items index))
  (nth [_ index not-found] (nth items index not-found))
  (valAt [_ index] (get items index))
  (valAt [_ index not-found] (get items index not-found))
  (containsKey [_ index] (contains? items index))
  (entryAt [_ index] (find items index))
  (seq [_] (seq items))
  (rseq [_] (rseq items))
  (equiv [_ other] (= items other))

  clojure.lang.IFn
  (invoke [_ index] (items index))

  clojure.lang.IObj
  (meta [_] (meta items))
  (withMeta [_ metadata] (Vec. convert (with-meta items metadata)))

  clojure.lang.IHashEq
  (hasheq [_] (hash items))

  Comparable
  (compareTo [_ other] (.compareTo ^Comparable items other))

  java.util.List
  (iterator [_] (.iterator ^Iterable items))
  (size [_] (count items))
  (isEmpty [_] (empty? items))
  (get [_ index] (nth items index))
  (contains [_ item] (.contains ^java.util.List items item))
  (indexOf [_ item] (.indexOf ^java.util.List items item))
  (lastIndexOf [_ item] (.lastIndexOf ^java.util.List items item))
  (^objects toArray [_] (to-array items))

  Object
  (equals [_ other] (.equals items other))
  (hashCode [_] (.hashCode items)))

(defn vector-of
  "Returns a vector that converts each of its items to the primitive type t, which is one of :long,
  :int, :short, :byte, :double, :float, :char and :boolean."
  [t & elements]
  (let [convert (case t
                  :long long
                  :int int
                  :short short
                  :byte byte
                  :double double
                  :float float
                  :char char
                  :boolean boolean
                  (throw (IllegalArgumentException. (str "Unrecognized type " t))))]
    (Vec. convert (mapv convert elements))))
