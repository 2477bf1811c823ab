;; Atoms, volatiles and delays, and what all references share.
(in-ns 'clojure.core)

(defn deref
  "Returns the value of a reference, also written @ref. For a future or a promise it waits, and with
  a timeout gives timeout-val if that many milliseconds pass first."
  ([ref] (kiln.lang.References/deref ref))
  ([ref timeout-ms timeout-val]
   (if (instance? clojure.lang.IBlockingDeref ref)
     (.deref ^clojure.lang.IBlockingDeref ref (long timeout-ms) timeout-val)
     (try (.get ^java.util.concurrent.Future ref (long timeout-ms) java.util.concurrent.TimeUnit/MILLISECONDS)
          (catch java.util.concurrent.TimeoutException _ timeout-val)))))

(defn realized?
  "Returns true if a delay, future, promise or lazy sequence has its value."
  [^clojure.lang.IPending x]
  (.isRealized x))

(defn alter-meta!
  "Sets the metadata of a reference or a namespace to (apply f its-metadata args), and returns it."
  [^clojure.lang.IReference iref f & args]
  (.alterMeta iref f args))

(defn reset-meta!
  "Replaces the metadata of a reference or a namespace, and returns the new map."
  [^clojure.lang.IReference iref metadata-map]
  (.resetMeta iref metadata-map))

(defn set-validator!
  "Has every new value of a reference checked by validator-fn, which rejects one by throwing or by
  returning a false value. The present value must pass too. nil removes the check."
  [^clojure.lang.IRef iref validator-fn]
  (.setValidator iref validator-fn))

(defn get-validator
  "Returns the validator of a reference, or nil."
  [^clojure.lang.IRef iref]
  (.getValidator iref))

(defn add-watch
  "Has (fn key reference old new) called after each change to a reference, in place of any watch
  with the same key."
  [^clojure.lang.IRef reference key fn]
  (.addWatch reference key fn))

(defn remove-watch
  "Removes the watch with this key from a reference."
  [^clojure.lang.IRef reference key]
  (.removeWatch reference key))

(defn- with-reference-options
  "Gives a new reference the :meta and :validator in the map of options, and returns it."
  [reference options]
  (when-let [m (:meta options)]
    (reset-meta! reference m))
  (when-let [validator (:validator options)]
    (set-validator! reference validator))
  reference)

(defn atom
  "Makes a reference to x that threads can change atomically. The options are :meta and :validator."
  ([x] (clojure.lang.Atom. x))
  ([x & options] (with-reference-options (atom x) (apply hash-map options))))

(defn swap!
  "Sets an atom to (apply f its-value args), and returns the result. f runs again if another change
  comes between, so it should have no side effects."
  ([atom f] (kiln.lang.Cells/swap atom f))
  ([atom f x] (kiln.lang.Cells/swap atom f x))
  ([atom f x y] (kiln.lang.Cells/swap atom f x y))
  ([atom f x y & args] (kiln.lang.Cells/swap atom f x y args)))

(defn swap-vals!
  "Like swap!, but returns [old new]."
  ([^clojure.lang.IAtom2 atom f] (.swapVals atom f))
  ([^clojure.lang.IAtom2 atom f x] (.swapVals atom f x))
  ([^clojure.lang.IAtom2 atom f x y] (.swapVals atom f x y))
  ([^clojure.lang.IAtom2 atom f x y & args] (.swapVals atom f x y args)))

(defn reset!
  "Sets an atom to newval, whatever it held, and returns newval."
  [atom newval]
  (kiln.lang.Cells/reset atom newval))

(defn reset-vals!
  "Like reset!, but returns [old new]."
  [^clojure.lang.IAtom2 atom newval]
  (.resetVals atom newval))

(defn compare-and-set!
  "Sets an atom to newval if its value is identical to oldval, and returns whether it did."
  [atom oldval newval]
  (kiln.lang.Cells/compareAndSet atom oldval newval))

(defn volatile!
  "Makes a mutable cell that holds val. It is faster than an atom, but changes are not atomic."
  ^clojure.lang.Volatile [val]
  (clojure.lang.Volatile. val))

(defn volatile?
  "Returns true if x is a volatile."
  [x]
  (instance? clojure.lang.Volatile x))

(defn vreset!
  "Sets a volatile to newval, and returns newval."
  [vol newval]
  (kiln.lang.Cells/resetVolatile vol newval))

(defmacro vswap!
  "Sets a volatile to (apply f its-value args), and returns the result."
  [vol f & args]
  `(let [cell# ~vol]
     (kiln.lang.Cells/resetVolatile cell# (~f (kiln.lang.Cells/getVolatile cell#) ~@args))))

(defmacro delay
  "Makes a reference that evaluates body when it is first forced or dereferenced, and then keeps the
  result or the exception."
  [& body]
  (list 'new 'clojure.lang.Delay (list* (with-meta 'fn* {:once true}) [] body)))

(defn delay?
  "Returns true if x is a delay."
  [x]
  (instance? clojure.lang.Delay x))

(defn force
  "Returns the value of x if it is a delay, and otherwise x."
  [x]
  (clojure.lang.Delay/force x))

(defmacro locking
  "Evaluates body while it holds the lock of x. A thread may take the same lock again."
  [x & body]
  `(let [object# ~x]
     (kiln.lang.References/monitorEnter object#)
     (try ~@body (finally (kiln.lang.References/monitorExit object#)))))

(defmacro time
  "Evaluates expr, prints how long that took, and returns its value."
  [expr]
  `(let [began# (System/nanoTime)
         result# ~expr]
     (prn (str "Elapsed time: " (/ (- (System/nanoTime) began#) 1e6) " msecs"))
     result#))
