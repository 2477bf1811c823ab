;; Objects that stand in for Java's: proxies and beans.
(in-ns 'clojure.core)

(defn- proxy-arities
  "The ([this params*] body) forms of a proxy's method."
  [[_ & tail]]
  (map (fn [[params & body]] (cons (into ['this] params) body))
       (if (vector? (first tail)) [tail] tail)))

(defn- fixed-arities
  "The arities as methods have them. One with & serves each count of up to eight that no other has. In
  `invoke` it serves up to twenty, and then the arity that takes all further arguments in an array."
  [method arities]
  (let [variadic? #(some #{'&} (first %))
        fixed (remove variadic? arities)
        counts (set (map (comp count first) fixed))
        with-array 22]
    (concat fixed
            (for [[params & body] (filter variadic? arities)
                  n (remove counts (range (- (count params) 2) (if (= "invoke" (name method)) (inc with-array) 10)))
                  :let [arguments (vec (repeatedly n #(gensym "argument")))]]
              `(~arguments (let [~params ~(if (== n with-array) `(into ~(pop arguments) ~(peek arguments)) arguments)]
                             ~@body))))))

(defmacro proxy
  "Makes an object of a new class, which extends a class and implements interfaces. args are for the
  constructor of that class. Each method is (name [params*] body) or (name ([params*] body)+), in which
  `this` is the object."
  [class-and-interfaces args & fs]
  (let [head (first class-and-interfaces)
        named (when head (resolve head))
        [base & interfaces] (if (and (class? named) (not (.isInterface ^Class named)))
                              class-and-interfaces
                              (cons 'java.lang.Object class-and-interfaces))
        ;; Code walkers do not look into metadata, so the arguments are evaluated outside it.
        names (map #(if (or (coll? %) (symbol? %)) (gensym "argument") %) args)]
    `(let [~@(mapcat #(when (symbol? %1) [%1 %2]) names args)]
       (reify* ~(with-meta (conj (vec interfaces) 'clojure.lang.IProxy) {:kiln/proxy (cons base names)})
               ~@(for [spec fs, arity (fixed-arities (first spec) (proxy-arities spec))]
                   (method-form (with-meta (cons (first spec) arity) (meta spec))))))))

(defn proxy-call-with-super
  "Calls `call`, while this thread sees the proxy's methods of this name as those of its superclass."
  [call this meth]
  (kiln.lang.Classes/callAsSuperclass this (keyword meth) call))

(defmacro proxy-super
  "In a method of a proxy, calls the method of the class that it extends."
  [meth & args]
  `(proxy-call-with-super (fn [] (. ~'this ~meth ~@args)) ~'this ~(name meth)))

(defn proxy-name
  "The name of the class that get-proxy-class makes in this namespace for a superclass and interfaces."
  [^Class super interfaces]
  (let [names (into (sorted-set) (map #(.getName ^Class %)) interfaces)]
    (apply str (namespace-munge *ns*) ".proxy"
           (interleave (repeat "$")
                       `[~(.getName super)
                         ~@(map #(re-find #"[^.]*$" %) names)
                         ~(Integer/toHexString (hash names))]))))

(def ^:private proxy-classes)
(defn- proxy-classes$init [] (java.util.concurrent.ConcurrentHashMap.))

(defn get-proxy-class
  "A class that extends the first of bases, unless that is an interface, and implements the others. Its
  instances, from construct-proxy, call the functions of their mappings, and else the inherited methods."
  [& bases]
  (let [[super & interfaces] (if (.isInterface ^Class (first bases)) (cons Object bases) bases)]
    (.computeIfAbsent ^java.util.concurrent.ConcurrentHashMap proxy-classes
                      (proxy-name super interfaces)
                      #(kiln.lang.Proxies/newClass % super interfaces))))

(defn construct-proxy
  "An instance of a class from get-proxy-class. The arguments are for the constructor of its superclass."
  [c & ctor-args]
  (kiln.lang.Proxies/construct c ctor-args))

(defn proxy-mappings
  "A map from the names of a proxy's own methods, as strings, to functions that take the proxy first."
  [proxy]
  (kiln.lang.Proxies/mappings proxy))

(defn init-proxy
  "Replaces the mappings of a proxy, and returns it."
  [proxy mappings]
  (kiln.lang.Proxies/setMappings proxy mappings)
  proxy)

(defn update-proxy
  "Adds to the mappings of a proxy, and returns it. A nil in place of a function restores the inherited method."
  [proxy mappings]
  (init-proxy proxy (merge (proxy-mappings proxy) mappings)))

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

(defn method-sig
  "A vector of the name, the parameter types and the result type of a java.lang.reflect.Method."
  [^java.lang.reflect.Method method]
  [(.getName method) (seq (.getParameterTypes method)) (.getReturnType method)])
