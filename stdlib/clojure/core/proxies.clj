;; Objects that stand in for Java's: proxies and beans.
(in-ns 'clojure.core)

(defn- proxy-arities
  "The ([this params*] body) forms of a proxy's method."
  [[_ & tail]]
  (map (fn [[params & body]] (cons (into ['this] params) body))
       (if (vector? (first tail)) [tail] tail)))

(defn- stream-proxy [^Class base interfaces specs]
  (let [by-name (zipmap (map (comp keyword name first) specs) (map proxy-arities specs))
        takes? (fn [method n]
                 (boolean (some (fn [[params]] (or (some #{'&} params) (== (count params) (inc n))))
                                (by-name method))))]
    `(let [~(with-meta 'stream {:tag (symbol (.getName base))})
           (kiln.lang.Proxies/stream ~(symbol (.getName base))
                                     ~(contains? interfaces clojure.lang.IDeref)
                                     ~(update-vals by-name #(cons `fn %))
                                     ~(or (takes? :read 0) (takes? :write 1))
                                     ~(or (takes? :read 3) (takes? :write 3)))]
       ~'stream)))

(defn- fixed-arities
  "The arities as methods have them. One with & serves each count of up to eight that no other has."
  [arities]
  (let [variadic? #(some #{'&} (first %))
        fixed (remove variadic? arities)
        counts (set (map (comp count first) fixed))]
    (concat fixed
            (for [[params & body] (filter variadic? arities)
                  n (remove counts (range (- (count params) 2) 10))
                  :let [arguments (vec (repeatedly n #(gensym "argument")))]]
              `(~arguments (let [~params ~arguments] ~@body))))))

(defn- abstract-base
  "The interfaces and methods with which a reify stands in for an abstract class of clojure.lang."
  [base]
  (condp = base
    Object {}
    clojure.lang.AFn
    '{:interfaces [clojure.lang.IFn]
      :methods [(applyTo [this args] (clojure.lang.AFn/applyToHelper this args))
                (call [this] (this))
                (run [this] (this))]}
    clojure.lang.ASeq
    '{:interfaces [clojure.lang.ISeq clojure.lang.Sequential clojure.lang.IHashEq Iterable]
      :methods [(seq [this] this)
                (more [this] (clojure.core/or (.next this) ()))
                (cons [this item] (new clojure.lang.Cons item this))
                (count [this] (clojure.core/reduce (fn* [n _] (clojure.core/inc n)) 0 this))
                (empty [this] ())
                (equiv [this other] (clojure.core/= (clojure.core/lazy-seq this) other))
                (equals [this other] (.equals (clojure.core/lazy-seq this) other))
                (hasheq [this] (clojure.core/hash-ordered-coll this))
                (hashCode [this] (.hashCode (clojure.core/lazy-seq this)))
                (iterator [this] (new clojure.lang.SeqIterator this))]}
    nil))

(defn- reified-proxy [base interfaces meta-form specs]
  (let [inherited (abstract-base base)
        overridden (set (map (comp name first) specs))
        form `(reify ~@(:interfaces inherited) ~@interfaces
                ~@(remove (comp overridden name first) (:methods inherited))
                ~@(for [spec specs, arity (fixed-arities (proxy-arities spec))]
                    (cons (first spec) arity)))]
    (if meta-form `(with-meta ~form ~meta-form) form)))

(defn- callback-proxy
  "Code for an object that is made from a function, which does the work of its only method."
  [class-name construct specs]
  (let [self (gensym "self")
        this (with-meta 'this {:tag class-name})]
    `(let [~self (volatile! nil)]
       (vreset! ~self ~(construct `(fn [] (let [~this @~self]
                                            ~@(rest (first (mapcat proxy-arities specs)))))))
       ~(with-meta `(deref ~self) {:tag class-name}))))

(defmacro proxy
  "Makes an object with these methods, each (name [params*] body) or (name ([params*] body)+), in
  which `this` is the object. Kiln can extend Object, AFn and ASeq with any interfaces; Reader, Writer,
  InputStream and OutputStream; ThreadLocal with an initialValue; and Thread with a run."
  [class-and-interfaces args & fs]
  (let [classes (map resolve class-and-interfaces)
        base (first (concat (remove #(and (class? %) (.isInterface ^Class %)) classes) [Object]))
        interfaces (disj (set classes) base)
        overrides? (fn [names] (every? #(names (name (first %))) fs))
        overrides-only? (fn [names] (and (empty? args) (overrides? names)))]
    (cond
      (and (abstract-base base) (<= (count args) (if (= base clojure.lang.ASeq) 1 0)))
      (reified-proxy base (remove #(= base (resolve %)) class-and-interfaces) (first args) fs)

      (and (#{java.io.Reader java.io.Writer java.io.InputStream java.io.OutputStream} base)
           (every? #{clojure.lang.IDeref java.io.Closeable java.io.Flushable} interfaces)
           (overrides-only? #{"read" "ready" "available" "write" "flush" "close" "deref" "toString"}))
      (stream-proxy base interfaces fs)

      (and (= base ThreadLocal) (empty? interfaces) (overrides-only? #{"initialValue"}))
      (callback-proxy `ThreadLocal (fn [f] `(ThreadLocal/withInitial ~f)) fs)

      (and (= base Thread) (empty? interfaces) (seq fs) (<= (count args) 1) (overrides? #{"run"}))
      (callback-proxy `Thread (fn [f] `(new Thread ~f ~@args)) fs)

      :else
      `(kiln.lang.Gaps/refuse "proxy"
                              ~(str "Kiln cannot make a proxy of " class-and-interfaces " with the methods "
                                    (mapv first fs) ". See the docstring of proxy.")))))

(defmacro proxy-super
  "In a proxy, calls the method of the class that it extends. Kiln has only those of Object."
  [meth & args]
  (case [(name meth) (count args)]
    ["equals" 1] `(identical? ~'this ~@args)
    ["hashCode" 0] `(System/identityHashCode ~'this)
    ["toString" 0] `(str (.getName (class ~'this)) "@" (Integer/toHexString (.hashCode ~'this)))
    `(kiln.lang.Gaps/refuse "proxy-super"
                            ~(str "Kiln cannot call the inherited method " meth " of a proxy"))))

(defn bean
  "A map of what the getters of x give now, such as :name for getName and :empty for isEmpty."
  [x]
  (into {}
        (for [^String getter (kiln.lang.Beans/getters x)
              :let [property (subs getter (if (.startsWith getter "is") 2 3))]
              :when (seq property)]
          [(keyword (if (and (next property) (Character/isUpperCase (.charAt property 1)))
                      property
                      (str (Character/toLowerCase (.charAt property 0)) (subs property 1))))
           (clojure.lang.Reflector/invokeNoArgInstanceMember x getter)])))
