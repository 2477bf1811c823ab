;; Macros for choosing, threading and looping.
(in-ns 'clojure.core)

;; The macros down to lazy-seq use neither syntax-quote nor any macro that is not native: they are
;; what the functions behind syntax-quote are written with. Their temporaries have fixed names,
;; which is safe because no form that the user wrote can mention them.

(defmacro when
  "Evaluates body if test is truthy; otherwise gives nil."
  [test & body]
  (list 'if test (cons 'do body)))

(defmacro when-not
  "Evaluates body if test is nil or false; otherwise gives nil."
  [test & body]
  (list 'if test nil (cons 'do body)))

(defmacro if-not
  "Like if, with the branches the other way round."
  ([test then] (list 'if test nil then))
  ([test then else] (list 'if test else then)))

(defmacro cond
  "Takes tests and expressions in turn, and gives the expression after the first truthy test, or nil."
  [& clauses]
  (if clauses
    (if (next clauses)
      (list 'if (first clauses) (first (next clauses))
            (cons 'clojure.core/cond (next (next clauses))))
      (reject-form "cond requires an even number of forms; nothing follows" (first clauses)))))

(defmacro and
  "Evaluates forms until one is nil or false, and gives the last value. (and) is true."
  ([] true)
  ([x] x)
  ([x & more]
   (list 'let* ['and__value__auto__ x]
         (list 'if 'and__value__auto__ (cons 'clojure.core/and more) 'and__value__auto__))))

(defmacro or
  "Evaluates forms until one is truthy, and gives the last value. (or) is nil."
  ([] nil)
  ([x] x)
  ([x & more]
   (list 'let* ['or__value__auto__ x]
         (list 'if 'or__value__auto__ 'or__value__auto__ (cons 'clojure.core/or more)))))

(defn- check-one-binding [macro bindings]
  (if (if (vector? bindings) (== 2 (count bindings)) false)
    nil
    (reject-form (str macro " requires a vector of one binding form and one value, not") bindings)))

(defn- conditional-binding
  "The form that binds and evaluates then if test, a form about tested__value__auto__, is truthy."
  [macro bindings test then else]
  (check-one-binding macro bindings)
  (list 'let* ['tested__value__auto__ (nth bindings 1)]
        (list 'if test
              (list 'clojure.core/let [(nth bindings 0) 'tested__value__auto__] then)
              else)))

(defmacro if-let
  "Evaluates then with the binding form bound to the value if that is truthy, and otherwise else."
  ([bindings then] (conditional-binding "if-let" bindings 'tested__value__auto__ then nil))
  ([bindings then else] (conditional-binding "if-let" bindings 'tested__value__auto__ then else)))

(defmacro when-let
  "Evaluates body with the binding form bound to the value, if that is truthy."
  [bindings & body]
  (conditional-binding "when-let" bindings 'tested__value__auto__ (cons 'do body) nil))

(defmacro lazy-seq
  "A sequence that evaluates body, once, when it is first needed. Body gives anything seqable."
  [& body]
  (list 'kiln.lang.Collections/lazySeq (cons '^:once fn* (cons [] body))))

(defmacro lazy-cat
  "Like concat, but evaluates each expression only when its items are needed."
  [& colls]
  `(concat ~@(map #(list `lazy-seq %) colls)))

(defn- binding-unless-nil [macro bindings then else]
  (conditional-binding macro bindings '(if (clojure.core/nil? tested__value__auto__) false true)
                       then else))

(defmacro if-some
  "Evaluates then with the binding form bound to the value if that is not nil, and otherwise else."
  ([bindings then] (binding-unless-nil "if-some" bindings then nil))
  ([bindings then else] (binding-unless-nil "if-some" bindings then else)))

(defmacro when-some
  "Evaluates body with the binding form bound to the value, if that is not nil."
  [bindings & body]
  (binding-unless-nil "when-some" bindings (cons 'do body) nil))

(defmacro when-first
  "Evaluates body with the binding form bound to the first item of the collection, if it has one."
  [bindings & body]
  (check-one-binding "when-first" bindings)
  `(when-let [items# (seq ~(nth bindings 1))]
     (let [~(nth bindings 0) (first items#)] ~@body)))

(defn- no-matching-clause [value]
  `(throw (new IllegalArgumentException (str "No matching clause: " ~value))))

(defmacro condp
  "Gives the result of the first clause `test result` for which (pred test expr) is truthy; a clause
  `test :>> f` calls f on that value. A last lone form is the default, without which a miss throws."
  [pred expr & clauses]
  (let [matches? (gensym "pred__")
        subject (gensym "subject__")
        choose (fn choose [[test result & more :as remaining]]
                 (cond (nil? remaining) (no-matching-clause subject)
                       (nil? (next remaining)) test
                       (and (= :>> result) more) `(if-let [found# (~matches? ~test ~subject)]
                                                    (~(first more) found#)
                                                    ~(choose (next more)))
                       :else `(if (~matches? ~test ~subject) ~result ~(choose more))))]
    `(let [~matches? ~pred ~subject ~expr] ~(choose clauses))))

(defn- add-case-constant [seen constant]
  (when (contains? seen constant)
    (reject-form "Duplicate case test constant" constant))
  (conj seen constant))

(defmacro case
  "Gives the result after the constant, which is not evaluated, that equals e; a list offers several
  constants. A last lone form is the default, without which a miss throws."
  [e & clauses]
  (let [subject (gensym "subject__")]
    ;; The form is the JVM's, which code walkers know, but the keys of its map only give the order.
    (loop [remaining clauses, table (sorted-map), seen #{}]
      (if (next remaining)
        (let [test (first remaining)
              result (first (next remaining))
              constants (if (seq? test) test [test])]
          (recur (next (next remaining))
                 (reduce #(assoc %1 (count %1) [%2 result]) table constants)
                 (reduce add-case-constant seen constants)))
        (list 'let* [subject e]
              (list 'case* subject 0 0 (if remaining (first remaining) (no-matching-clause subject))
                    table :sparse :hash-equiv nil))))))

(defmacro assert
  "Throws AssertionError unless x is truthy. Expands to nothing while *assert* is false."
  ([x]
   (when *assert*
     `(when-not ~x
        (throw (new AssertionError ~(str "Assert failed: " (pr-str x)))))))
  ([x message]
   (when *assert*
     `(when-not ~x
        (throw (new AssertionError (str "Assert failed: " ~message ~(str "\n" (pr-str x)))))))))

;; Threading

(defn- thread-first [value step]
  (if (seq? step)
    (with-meta (cons (first step) (cons value (next step))) (meta step))
    (list step value)))

(defn- thread-last [value step]
  (if (seq? step)
    (with-meta (apply list (conj (vec step) value)) (meta step))
    (list step value)))

(defmacro ->
  "Passes x through the forms, making each result the first argument of the next form."
  [x & forms]
  (reduce thread-first x forms))

(defmacro ->>
  "Passes x through the forms, making each result the last argument of the next form."
  [x & forms]
  (reduce thread-last x forms))

(defn- rebind-in-turn
  "The form that binds name to start and then to each step but the last, which it gives."
  [name start steps]
  (loop [bindings [name start], remaining (seq steps)]
    (if (next remaining)
      (recur (conj bindings name (first remaining)) (next remaining))
      (list `let bindings (if remaining (first remaining) name)))))

(defmacro as->
  "Binds name to expr and then to the value of each form in turn, and gives the last."
  [expr name & forms]
  (rebind-in-turn name expr forms))

(defn- thread-while-some [thread expr forms]
  (let [value (gensym "value__")]
    (rebind-in-turn value expr (map (fn [form] `(if (nil? ~value) nil ~(thread value form))) forms))))

(defmacro some->
  "Like ->, but gives nil as soon as a result is nil."
  [expr & forms]
  (thread-while-some thread-first expr forms))

(defmacro some->>
  "Like ->>, but gives nil as soon as a result is nil."
  [expr & forms]
  (thread-while-some thread-last expr forms))

(defn- thread-where-true [macro thread expr clauses]
  (when (odd? (count clauses))
    (reject-form (str macro " requires a form after each test; nothing follows") (last clauses)))
  (let [value (gensym "value__")]
    (rebind-in-turn value expr (map (fn [[test form]] (list 'if test (thread value form) value))
                                    (partition 2 clauses)))))

(defmacro cond->
  "Takes tests and forms in turn, and threads expr as -> does through the forms whose test is truthy."
  [expr & clauses]
  (thread-where-true "cond->" thread-first expr clauses))

(defmacro cond->>
  "Takes tests and forms in turn, and threads expr as ->> does through the forms whose test is truthy."
  [expr & clauses]
  (thread-where-true "cond->>" thread-last expr clauses))

(defmacro doto
  "Evaluates each form with the value of x as its first argument, and gives that value."
  [x & forms]
  (let [target (gensym "target__")]
    `(let [~target ~x]
       ~@(map #(thread-first target %) forms)
       ~target)))

(defmacro ..
  "Chains member accesses: (.. x a (b 1)) is (. (. x a) (b 1))."
  [x form & more]
  (reduce #(list '. %1 %2) x (cons form more)))

(defmacro memfn
  "A function that calls the named method on its first argument, passing the others."
  [name & args]
  (let [receiver (with-meta (gensym "receiver__") (meta name))]
    `(fn [~receiver ~@args] (. ~receiver (~name ~@args)))))

;; Loops and scopes

(defmacro while
  "Evaluates body again and again for as long as test is truthy."
  [test & body]
  `(loop [] (when ~test ~@body (recur))))

(defmacro dotimes
  "Evaluates body with the name bound to each integer from 0 up to, but not including, n."
  [bindings & body]
  (check-one-binding "dotimes" bindings)
  (let [index (nth bindings 0)]
    `(let [limit# (long ~(nth bindings 1))]
       (loop [~index 0]
         (when (< ~index limit#)
           ~@body
           (recur (unchecked-inc ~index)))))))

(defn- check-binding-pairs [macro bindings]
  (when-not (vector? bindings)
    (reject-form (str macro " requires a vector of bindings, not") bindings))
  (when (odd? (count bindings))
    (reject-form (str macro " requires an even number of forms in its binding vector") bindings)))

(defmacro with-open
  "Like let with plain names, but closes each value, the last first, however body ends."
  [bindings & body]
  (check-binding-pairs "with-open" bindings)
  (reduce (fn [inner [name resource]]
            (when-not (symbol? name)
              (reject-form "with-open binds only symbols, not" name))
            `(let [~name ~resource] (try ~inner (finally (. ~name ~'close)))))
          (cons 'do body)
          (reverse (partition 2 bindings))))
