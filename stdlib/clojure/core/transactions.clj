;; Refs and the transactions that change them.
(in-ns 'clojure.core)

(defn ref-history-count
  "Returns how many earlier values the ref keeps for transactions that began before its changes."
  [^clojure.lang.Ref ref]
  (.getHistoryCount ref))

(defn ref-min-history
  "Returns how many earlier values the ref always keeps, or sets that to n and returns the ref."
  ([^clojure.lang.Ref ref] (.getMinHistory ref))
  ([^clojure.lang.Ref ref n] (.setMinHistory ref (int n))))

(defn ref-max-history
  "Returns how many earlier values the ref keeps at most, or sets that to n and returns the ref."
  ([^clojure.lang.Ref ref] (.getMaxHistory ref))
  ([^clojure.lang.Ref ref n] (.setMaxHistory ref (int n))))

(defn ref
  "Makes a reference to x that changes only in transactions. The options are :meta, :validator,
  :min-history and :max-history."
  ([x] (clojure.lang.Ref. x))
  ([x & options]
   (let [{:keys [min-history max-history] :as settings} (apply hash-map options)]
     (cond-> (with-reference-options (ref x) settings)
       min-history (ref-min-history min-history)
       max-history (ref-max-history max-history)))))

(defmacro dosync
  "Evaluates the expressions in a transaction, or as part of the one that is running. They see all
  refs as of one moment, their changes take effect together, and they run again after a conflict."
  [& exprs]
  `(clojure.lang.LockingTransaction/runInTransaction (^:scoped fn* [] ~@exprs)))

(defmacro sync
  "Like dosync. The first argument is ignored."
  [flags-ignored-for-now & body]
  `(dosync ~@body))

(defmacro io!
  "Evaluates body, but throws IllegalStateException in a transaction. A leading string is the
  message for that."
  [& body]
  (let [[message forms] (if (string? (first body))
                          [(first body) (rest body)]
                          ["I/O in transaction" body])]
    `(if (clojure.lang.LockingTransaction/isRunning)
       (throw (IllegalStateException. ~message))
       (do ~@forms))))

(defn ref-set
  "In a transaction, sets the ref to val and returns val."
  [^clojure.lang.Ref ref val]
  (.set ref val))

(defn alter
  "In a transaction, sets the ref to (apply fun its-value args) and returns the result."
  [^clojure.lang.Ref ref fun & args]
  (.alter ref fun args))

(defn commute
  "Like alter, but never conflicts: fun is applied again to the newest value at the commit. So the
  order of such changes must not matter."
  [^clojure.lang.Ref ref fun & args]
  (.commute ref fun args))

(defn ensure
  "In a transaction, returns the value of the ref, and commits only if no other has changed it."
  [^clojure.lang.Ref ref]
  (.touch ref)
  (deref ref))
