(ns java.util.function.templates
  "Macros for the classes that come once for each of int, long and double, and for calling functional objects.")

(defn- spelled-for [^String kind form]
  (let [respell #(spelled-for kind %)
        text #(some-> ^String % (.replace "Xxx" kind) (.replace "xxx" (.toLowerCase kind)))
        spelled (cond (symbol? form) (symbol (text (namespace form)) (text (name form)))
                      (string? form) (text form)
                      (seq? form) (apply list (map respell form))
                      (vector? form) (mapv respell form)
                      :else form)]
    (cond-> spelled
      (meta form) (with-meta (cond-> (meta form) (:tag (meta form)) (update :tag respell))))))

(defn copies
  "The forms once for each kind, such as Int. The kind takes the place of Xxx and xxx in names, hints and strings."
  [kinds forms]
  (for [kind kinds, form forms] (spelled-for (name kind) form)))

(defmacro for-kinds [kinds & forms] `(do ~@(copies kinds forms)))

(defmacro with-primitive-members
  "Adds the members to a class form, once for each of Int, Long and Double."
  [class-form & members]
  (concat class-form (copies '[Int Long Double] members)))

(defmacro as-fn
  "A Clojure function that calls the method of a functional object, which must not be nil. If the object only
  adapts a function, that is the result, so the caller must convert what it returns."
  [object interface method arity]
  (let [params (vec (repeatedly arity gensym))
        hinted (with-meta (gensym "object") {:tag interface})]
    `(let [~hinted (java.util.Objects/requireNonNull ~object)
           function# (kiln.lang.Functionals/adaptedFunction ~hinted)]
       (if (identical? function# ~hinted) (fn ~params (. ~hinted ~method ~@params)) function#))))
