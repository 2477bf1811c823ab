;; Functions that make functions, and the simplest functions of all.
(in-ns 'clojure.core)

(defn not "True if x is nil or false." [x] (kiln.lang.Numbers/not (boolean x)))
(defn nil? "True if x is nil." [x] (nil? x))
(defn some? "True unless x is nil." [x] (if (nil? x) false true))
(defn any? "True, whatever x is." [x] true)
(defn identity "Returns x." [x] x)

(defn- expand-calls
  "Replaces each (call f leading...) in form by a call of f that also passes arguments."
  [form prefix arguments]
  (cond (vector? form) (mapv #(expand-calls % prefix arguments) form)
        (not (seq? form)) form
        (= 'call (first form)) (concat prefix (rest form) arguments)
        :else (map #(expand-calls % prefix arguments) form)))

(defmacro ^:private forwarding
  "A function of any number of arguments. In body, (call f leading...) passes them on to f, with no
  seq in between for up to three."
  [body]
  (let [fixed (fn [params] (list params (expand-calls body nil params)))]
    `(fn ~@(map fixed '[[] [a] [a b] [a b c]])
       (~'[a b c & others] ~(expand-calls body [`apply] '[a b c others])))))

(defn constantly
  "A function that takes any arguments and returns x."
  [x]
  (forwarding x))

(defn complement
  "A function that returns true where f returns nil or false, and otherwise false."
  [f]
  (forwarding (if (call f) false true)))

(defn comp
  "A function that calls the last of the functions on its arguments, then each earlier one on the
  result."
  {:arglists '([] [f] [f g] [f g & fs])}
  ([] identity)
  ([f] f)
  ([f g] (forwarding (f (call g))))
  ;; The optimiser sees through these, and so fuses a stack of transducers.
  ([f g h] (comp (comp f g) h))
  ([f g h i] (comp (comp f g h) i))
  ([f g h i j] (comp (comp f g h i) j))
  ([f g h i j k] (comp (comp f g h i j) k))
  ([f g h i j k l] (comp (comp f g h i j k) l))
  ([f g h i j k l & fs] (reduce comp (comp f g h i j k l) fs)))

(defn partial
  "A function that calls f with these arguments followed by its own."
  ([f] f)
  ([f arg1] (forwarding (call f arg1)))
  ([f arg1 arg2] (forwarding (call f arg1 arg2)))
  ([f arg1 arg2 arg3] (forwarding (call f arg1 arg2 arg3)))
  ([f arg1 arg2 arg3 & more] (fn [& own] (apply f arg1 arg2 arg3 (concat more own)))))

(defn juxt
  "A function that returns a vector of what each of the functions returns for its arguments."
  ([f] (forwarding [(call f)]))
  ([f g] (forwarding [(call f) (call g)]))
  ([f g h] (forwarding [(call f) (call g) (call h)]))
  ([f g h & fs]
   (let [all (list* f g h fs)]
     (forwarding (mapv (fn [each] (call each)) all)))))

(defn- or-default [value default] (if (nil? value) default value))

(defn fnil
  "A function that calls f with x in place of a nil first argument, and likewise y and z."
  ([f x]
   (fn ([a] (f (or-default a x)))
       ([a b] (f (or-default a x) b))
       ([a b c] (f (or-default a x) b c))
       ([a b c & others] (apply f (or-default a x) b c others))))
  ([f x y] (fnil f x y nil))
  ([f x y z]
   (fn ([a b] (f (or-default a x) (or-default b y)))
       ([a b c] (f (or-default a x) (or-default b y) (or-default c z)))
       ([a b c & others] (apply f (or-default a x) (or-default b y) (or-default c z) others)))))

(defn- verdict
  "Tries each predicate on each of args until the truth of a result is decisive. Returns the last
  result."
  [decisive preds args]
  (loop [preds preds, untried args]
    (let [result ((first preds) (first untried))]
      (cond (identical? decisive (if result true false)) result
            (next untried) (recur preds (next untried))
            (next preds) (recur (next preds) args)
            :else result))))

(defn- verdict-on-each
  "Like verdict, but tries all the predicates on one argument before it goes on to the next."
  [decisive preds args]
  (let [result (verdict decisive preds (list (first args)))]
    (if-let [more (and (not (identical? decisive (if result true false))) (next args))]
      (recur decisive preds more)
      result)))

(defn- verdict-on-many
  "Like verdict, in the order that the JVM has: three arguments first, and then the others, one by
  one if there are at most three predicates."
  [decisive preds args]
  (let [others (nthnext args 3)
        few? (< (count preds) 4)
        gives-nil? (or (some? others) (not few?))
        opening (verdict decisive preds (take 3 args))
        result (cond (or (nil? others) (identical? decisive (if opening true false))) opening
                     few? (verdict-on-each decisive preds others)
                     :else (verdict decisive preds others))]
    (if (and decisive (not result) gives-nil?) nil result)))

(defn- every-pred-on [preds args] (boolean (verdict-on-many false preds args)))

(defn every-pred
  "A function that returns true if every predicate is truthy for every one of its arguments."
  ([p]
   (fn ([] true)
       ([x] (boolean (p x)))
       ([x & xs] (every-pred-on (list p) (cons x xs)))))
  ([p1 p2]
   (fn ([] true)
       ([x] (boolean (and (p1 x) (p2 x))))
       ([x & xs] (every-pred-on (list p1 p2) (cons x xs)))))
  ([p1 p2 p3]
   (fn ([] true)
       ([x] (boolean (and (p1 x) (p2 x) (p3 x))))
       ([x & xs] (every-pred-on (list p1 p2 p3) (cons x xs)))))
  ([p1 p2 p3 & ps]
   (let [preds (list* p1 p2 p3 ps)]
     (fn ([] true)
         ([x] (every? #(% x) preds))
         ([x & xs] (every-pred-on preds (cons x xs)))))))

(defn some-fn
  "A function that returns the first truthy result of any predicate for any of its arguments."
  ([p]
   (fn ([] nil)
       ([x] (p x))
       ([x & xs] (verdict-on-many true (list p) (cons x xs)))))
  ([p1 p2]
   (fn ([] nil)
       ([x] (or (p1 x) (p2 x)))
       ([x & xs] (verdict-on-many true (list p1 p2) (cons x xs)))))
  ([p1 p2 p3]
   (fn ([] nil)
       ([x] (or (p1 x) (p2 x) (p3 x)))
       ([x & xs] (verdict-on-many true (list p1 p2 p3) (cons x xs)))))
  ([p1 p2 p3 & ps]
   (let [preds (list* p1 p2 p3 ps)]
     (fn ([] nil)
         ([x] (some #(% x) preds))
         ([x & xs] (verdict-on-many true preds (cons x xs)))))))

(defn comparator
  "A comparator from pred, which says whether its first argument comes before its second."
  [pred]
  (fn [a b] (if (pred a b) -1 (if (pred b a) 1 0))))

(defn memoize
  "A function that calls f once for any given arguments, and afterwards returns the same result."
  [f]
  (kiln.lang.Memos/memoize f))

(defn trampoline
  "Calls f on args, and keeps calling the result for as long as it is a function."
  ([f]
   (loop [result (f)]
     (if (fn? result) (recur (result)) result)))
  ([f & args] (trampoline #(apply f args))))

(defn- best-by-key
  "The last of the items whose key no other item's beats. Calls k once for each."
  [beats? ties-or-beats? k x y more]
  (let [x-key (k x), y-key (k y), x-wins? (beats? x-key y-key), rivals (kiln.lang.Walk/start more)]
    (loop [best (if x-wins? x y), best-key (if x-wins? x-key y-key), index 0]
      (if (kiln.lang.Walk/has rivals index)
        (let [rival (kiln.lang.Walk/item rivals index), rival-key (k rival)]
          (if (ties-or-beats? rival-key best-key)
            (recur rival rival-key (unchecked-inc index))
            (recur best best-key (unchecked-inc index))))
        best))))

(defn max-key
  "The item for which k returns the greatest number; the last, if several do."
  ([k x] x)
  ([k x y] (if (> (k x) (k y)) x y))
  ([k x y & more] (best-by-key > >= k x y more)))

(defn min-key
  "The item for which k returns the least number; the last, if several do."
  ([k x] x)
  ([k x y] (if (< (k x) (k y)) x y))
  ([k x y & more] (best-by-key < <= k x y more)))
