;; Private functions of the JVM's clojure.core that libraries reach by #', and that nothing in Kiln needs.
;; Those that core uses too, such as imap-cons and binding-conveyor-fn, are beside their users.
(in-ns 'clojure.core)

;;; Collections and references

(defn- reduce1
  ([f coll] (reduce f (seq coll)))
  ([f start coll] (reduce f start (seq coll))))

(defn- into1 [to from] (reduce conj to from))
(defn- spread [arguments] (apply list* (or (seq arguments) [nil])))
(defn- array [& items] (into-array items))
(defn- >0? [n] (> n 0))
(defn- >1? [n] (> n 1))

(defn- filter-key [keyfn pred m]
  (into {} (filter #(pred (keyfn %))) m))

(defn- preserving-reduced
  "Like rf, but a reduced result is wrapped again, so that it outlasts an inner reduction."
  [rf]
  (fn [result item]
    (let [result (rf result item)]
      (if (reduced? result) (reduced result) result))))

(defn- setup-reference [reference options]
  (with-reference-options reference (apply hash-map options)))

(defn- deref-future
  ([^java.util.concurrent.Future task] (.get task))
  ([^java.util.concurrent.Future task timeout-ms timeout-val]
   (try (.get task timeout-ms java.util.concurrent.TimeUnit/MILLISECONDS)
        (catch java.util.concurrent.TimeoutException _ timeout-val))))

;;; Writing macros

(defmacro ^:private assert-args
  "In a macro, takes tests that are each followed by what the call lacks if the test fails."
  [& tests+requirements]
  `(do ~@(for [[test requirement] (partition 2 tests+requirements)]
           `(when-not ~test
              (throw (new IllegalArgumentException
                          (str (first ~'&form) " requires " ~requirement " in " *ns* ":" (:line (meta ~'&form)))))))
       nil))

(defn- throw-if [failed? pattern & arguments]
  (when failed? (throw (new clojure.lang.Compiler$CompilerException
                            (str *file*) (int @clojure.lang.Compiler/LINE) (int @clojure.lang.Compiler/COLUMN)
                            (new Exception ^String (apply format pattern arguments))))))

(defn- check-valid-options [options & valid-keys]
  (when (seq (apply dissoc options valid-keys))
    (throw (new IllegalArgumentException
                (apply str "Only these options are valid: " (interpose ", " valid-keys))))))

(defn- assert-valid-fdecl [arities]
  (when (empty? arities)
    (throw (new IllegalArgumentException "Parameter declaration missing")))
  (doseq [arity arities]
    (when-not (and (seq? arity) (vector? (first arity)))
      (reject-form "An arity is a list that begins with a vector of parameters, not" arity))))

(defn- sigs
  "The :arglists for the arities of a function or a macro."
  [arities]
  (assert-valid-fdecl arities)
  (apply list (for [[params conditions & body] arities]
                (cond-> params
                  (= '&form (first params)) (subvec 2)
                  (and body (map? conditions)) (vary-meta merge conditions)))))

(defn- maybe-destructured
  "A vector of plain parameters followed by a body, which takes the given parameters apart."
  [params body]
  (let [[plain patterns] (plain-parameters params)]
    (if (seq patterns) `(~plain (let ~patterns ~@body)) (cons params body))))

(defn- nary-inline
  "An :inline function, which folds its arguments with a method of clojure.lang.Numbers."
  ([op] (nary-inline op op))
  ([op unchecked-op]
   (fn [& arguments]
     (let [call (fn [& operands] `(. clojure.lang.Numbers (~(if *unchecked-math* unchecked-op op) ~@operands)))]
       (if (next arguments) (reduce call arguments) (apply call arguments))))))

;;; Types and protocols

(defn- parse-opts [forms] (leading-options forms))
(defn- parse-impls [specs] (into {} (sections specs)))

(defn- parse-opts+specs
  "A vector of the interfaces, the methods and the options in the body of a deftype."
  [opts+specs]
  (let [[interfaces & methods] (interfaces-and-methods opts+specs)]
    [interfaces methods (first (leading-options opts+specs))]))

(defn- validate-fields [fields type] (check-type-header "deftype" type fields))

;; These take a type's name twice, as the JVM's do. Its options only steer the JVM's class loading.
(defn- build-positional-factory [_tag type fields] (positional-factory type fields))

(defn- emit-deftype* [_tag type fields interfaces methods _options]
  (type-definition type fields (conj interfaces 'clojure.lang.IType) methods))

(defn- emit-defrecord [_tag type fields interfaces methods _options]
  (record-definition type fields interfaces methods))

(defn- emit-impl [[protocol specs]] [protocol (extension-map nil specs)])
(defn- emit-hinted-impl [type [protocol specs]] [protocol (extension-map type specs)])
(defn- emit-extend-type [type specs] (apply #'extend-type nil nil type specs))
(defn- emit-extend-protocol [protocol specs] (apply #'extend-protocol nil nil protocol specs))
(defn- emit-protocol [name opts+sigs] (apply #'defprotocol nil nil name opts+sigs))

(defn- protocol? [x] (boolean (:on-interface x)))
(defn- implements? [protocol atype] (and atype (.isAssignableFrom ^Class (:on-interface protocol) atype)))

(defn- super-chain
  "The class, and then the chains of its superclass and its interfaces."
  [^Class c]
  (when c
    (cons c (mapcat super-chain (cons (.getSuperclass c) (.getInterfaces c))))))

(defn- pref
  "The more specific of two classes, or else the first."
  ([] nil)
  ([a] a)
  ([^Class a ^Class b] (if (.isAssignableFrom a b) b a)))

(def ^{:doc "A map from each primitive class to the code that names it."} primitives-classnames)
(defn- primitives-classnames$init []
  {Float/TYPE "Float/TYPE", Integer/TYPE "Integer/TYPE", Long/TYPE "Long/TYPE", Boolean/TYPE "Boolean/TYPE"
   Character/TYPE "Character/TYPE", Double/TYPE "Double/TYPE", Byte/TYPE "Byte/TYPE", Short/TYPE "Short/TYPE"})

;;; Printing

(def ^:private system-newline)
(defn- system-newline$init [] (System/lineSeparator))

(defn- pr-on [x writer]
  ((if *print-dup* print-dup print-method) x writer)
  nil)

(defn- print-meta [x writer] (kiln.lang.Printer/printMeta x writer))

(defn- print-sequential
  "Writes the items with print-one, as far as *print-level* and *print-length* allow."
  [^String begin print-one ^String separator ^String end items ^java.io.Writer writer]
  (let [most (when-not *print-dup* *print-length*)]
    (binding [*print-level* (when-not *print-dup* (some-> *print-level* dec))]
      (if (some-> *print-level* neg?)
        (.write writer "#")
        (do (.write writer begin)
            (loop [items (seq items), written 0]
              (when items
                (when (pos? written) (.write writer separator))
                (if (and most (== written most))
                  (.write writer "...")
                  (do (print-one (first items) writer)
                      (recur (next items) (inc written))))))
            (.write writer end))))))

(defn- print-prefix-map [prefix entries print-one writer]
  (print-sequential (str prefix "{")
                    (fn [[k v] ^java.io.Writer writer] (print-one k writer) (.write writer " ") (print-one v writer))
                    ", " "}" entries writer))

(defn- print-map [m print-one writer] (print-prefix-map nil m print-one writer))

(defn- print-tagged-object [x representation ^java.io.Writer writer]
  (when (instance? clojure.lang.IMeta x) (print-meta x writer))
  (let [^Class type (class x)]
    (.write writer (str "#object[" (cond-> (.getName type) (.isArray type) pr-str)
                        " 0x" (Integer/toHexString (System/identityHashCode x)) " ")))
  (print-method representation writer)
  (.write writer "]"))

(defn- print-object [x writer] (print-tagged-object x (str x) writer))
(defn- print-throwable [failure writer] ((get-method print-method Throwable) failure writer))

(defn- strip-ns [named]
  ((if (symbol? named) symbol keyword) nil (name named)))

(defn- lift-ns
  "If all the keys of m are symbols or keywords with one namespace, a vector of that and the entries without it."
  [m]
  (when (and *print-namespace-maps* (seq m) (every? qualified-ident? (keys m)) (apply = (map namespace (keys m))))
    [(namespace (ffirst m)) (mapv (fn [[k v]] [(strip-ns k) v]) m)]))

;;; Libraries

(defn- libspec? [x]
  (or (symbol? x) (and (vector? x) (or (nil? (second x)) (keyword? (second x))))))

(defn- prependss [x coll] (if (symbol? x) (cons x coll) (concat x coll)))

(defn- root-resource
  "The path of a library's file, from the root and without a suffix."
  [lib]
  (str "/" (.replace (.replace (name lib) \- \_) \. \/)))

(defn- root-directory [lib]
  (let [^String path (root-resource lib)]
    (subs path 0 (.lastIndexOf path "/"))))

(defn- serialized-require
  "As require, which threads may call at once."
  [& args]
  (apply require args))

(defn- load-data-readers
  "The readers of the data_readers files, which the build has loaded. A program can gain no others."
  []
  (.getRawRoot #'*data-readers*))
