;; How data is laid out: simple-dispatch. Libraries reach use-method and the pprint- functions by #'.
(in-ns 'clojure.pprint)

(defn- gap
  "A space at which the line may break."
  [style]
  (put " ")
  (pprint-newline style))

(defn- write-items
  "Writes items with gaps between, until *print-length* objects are in the block. Returns true if that
  cuts them short."
  [items style]
  (when-let [[item & more] (seq items)]
    (or (write-out item)
        (when more
          (gap style)
          (recur more style)))))

(defn- write-each
  "Calls write-one on at most *print-length* items, with the separator and a gap between."
  [write-one separator style items]
  (print-length-loop [items (seq items)]
    (when items
      (write-one (first items))
      (when (next items)
        (put separator)
        (gap style)
        (recur (next items))))))

(defn- pprint-meta [x]
  (when-let [metadata (and *print-meta* (meta x))]
    (put "^")
    (write-out metadata)
    (gap :linear)))

(defn- write-bracketed [prefix suffix items]
  (call-in-block prefix nil suffix #(write-each write-out "" :linear items)))

(defn- write-abbreviated
  "Writes a form such as (quote x) as the reader's shorthand and returns true, if it has one."
  [form]
  (let [mark (when (symbol? (first form))
               ('{quote "'", var "#'", clojure.core/deref "@", clojure.core/unquote "~"} (first form)))]
    (when (and mark (= 2 (bounded-count 3 form)))
      (put mark)
      (write-out (second form))
      true)))

(defn- pprint-list [items]
  (when-not (write-abbreviated items)
    (pprint-meta items)
    (write-bracketed "(" ")" items)))

(defn- pprint-vector [items]
  (pprint-meta items)
  (write-bracketed "[" "]" items))

(defn- pprint-set [items]
  (pprint-meta items)
  (write-bracketed "#{" "}" items))

(defn- pprint-pqueue [items]
  (write-bracketed "<-(" ")-<" items))

(defn- write-entry [[k v]]
  (call-in-block nil nil nil
                 (fn []
                   (write-out k)
                   (gap :linear)
                   (set! *current-length* 0)
                   (write-out v))))

(defn- shared-namespace [m]
  (when (and *print-namespace-maps* (not (record? m)) (seq m) (every? qualified-ident? (keys m))
             (apply = (map namespace (keys m))))
    (namespace (ffirst m))))

(defn- pprint-map [m]
  (pprint-meta m)
  (let [shared (shared-namespace m)
        shorten (fn [[k v]] [((if (keyword? k) keyword symbol) nil (name k)) v])]
    (call-in-block (if shared (str "#:" shared "{") "{") nil "}"
                   #(write-each write-entry "," :linear (if shared (map shorten m) m)))))

(defn- pprint-ideref [reference]
  (let [pending? (and (instance? clojure.lang.IPending reference) (not (realized? reference)))
        label (cond (future? reference) "Future"
                    (and (ifn? reference) (instance? clojure.lang.IPending reference)) "Promise"
                    :else (.getSimpleName (class reference)))
        failed? (and (instance? clojure.lang.Agent reference) (agent-error reference))
        prefix (str "#<" label "@" (Integer/toHexString (System/identityHashCode reference))
                    (when failed? " FAILED") ": ")]
    (call-in-block prefix nil ">"
                   (fn []
                     (pprint-indent :block (- 2 (count prefix)))
                     (pprint-newline :linear)
                     (write-out (cond (not pending?) @reference
                                      (future? reference) :pending
                                      :else :not-delivered))))))

(defn- pprint-simple-default [x]
  (cond
    (some-> (class x) .isArray) (call-in-block "[" nil "]" #(write-each write-out "," :fill x))
    (and *print-suppress-namespaces* (symbol? x)) (put (name x))
    :else (pr x)))

(defn- use-method [^clojure.lang.MultiFn dispatch value method]
  (.addMethod dispatch value method))

(defn- add-data-methods [dispatch]
  (doto dispatch
    (use-method clojure.lang.ISeq pprint-list)
    (use-method clojure.lang.IPersistentVector pprint-vector)
    (use-method clojure.lang.IPersistentMap pprint-map)
    (use-method clojure.lang.IPersistentSet pprint-set)
    (use-method clojure.lang.PersistentQueue pprint-pqueue)
    (use-method clojure.lang.IDeref pprint-ideref)
    (use-method nil pprint-simple-default)
    (use-method :default pprint-simple-default)))

(defmulti simple-dispatch
  "Pretty-prints an object as data. It dispatches on type."
  {:arglists '[[object]]}
  type)

(add-data-methods simple-dispatch)
(defmethod simple-dispatch clojure.lang.Var [v] (pprint-simple-default v))

(set-pprint-dispatch simple-dispatch)
