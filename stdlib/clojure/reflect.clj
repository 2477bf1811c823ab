(ns clojure.reflect
  "Classes and their members as data. It shows the public and protected members that the JVM has,
  whether or not Kiln implements them."
  (:require [clojure.string :as string]))

(defprotocol Reflector
  "A way to find out what a type holds."
  (do-reflect [reflector typeref] "A map of the type's :bases, :flags and :members."))

(defprotocol TypeReference
  "Something that names one type."
  (typename [o] "The name as Java source spells it, such as java.lang.String[]."))

(extend-protocol TypeReference
  clojure.lang.Symbol
  (typename [name] (string/replace (str name) "<>" "[]"))
  Class
  (typename [type] (.getTypeName type)))

(def flag-descriptors
  "Each modifier's :name, its bit as :flag, and as :contexts the kinds of thing that may have it."
  (let [any #{:class :field :method}]
    (mapv #(zipmap [:name :flag :contexts] %)
          [[:public 0x1 any] [:private 0x2 any] [:protected 0x4 any] [:static 0x8 #{:field :method}]
           [:final 0x10 any] [:synchronized 0x20 #{:method}] [:volatile 0x40 #{:field}]
           [:bridge 0x40 #{:method}] [:varargs 0x80 #{:method}] [:transient 0x80 #{:field}]
           [:native 0x100 #{:method}] [:interface 0x200 #{:class}] [:abstract 0x400 #{:class :method}]
           [:strict 0x800 #{:method}] [:synthetic 0x1000 any] [:annotation 0x2000 #{:class}]
           [:enum 0x4000 #{:class :field :inner}]])))

(defrecord Constructor [name declaring-class parameter-types exception-types flags])
(defrecord Method [name return-type declaring-class parameter-types exception-types flags])
(defrecord Field [name type declaring-class flags])

(defn- flags-of [context modifiers]
  (set (for [{:keys [name flag contexts]} flag-descriptors
             :when (and (contexts context) (pos? (bit-and flag modifiers)))]
         name)))

(defn- type-symbol
  "A symbol cannot hold [], so an array's name ends in <>."
  [type]
  (symbol (string/replace (typename type) "[]" "<>")))

(defn- members-of [^Class type]
  (let [owner (type-symbol type)
        symbols #(mapv type-symbol %)]
    (-> #{}
        (into (for [^java.lang.reflect.Field field (.getDeclaredFields type)]
                (->Field (symbol (.getName field)) (type-symbol (.getType field)) owner
                         (flags-of :field (.getModifiers field)))))
        (into (for [^java.lang.reflect.Method method (.getDeclaredMethods type)]
                (->Method (symbol (.getName method)) (type-symbol (.getReturnType method)) owner
                          (symbols (.getParameterTypes method)) (symbols (.getExceptionTypes method))
                          (flags-of :method (.getModifiers method)))))
        (into (for [^java.lang.reflect.Constructor constructor (.getDeclaredConstructors type)]
                (->Constructor (symbol (.getName constructor)) owner
                               (symbols (.getParameterTypes constructor))
                               (symbols (.getExceptionTypes constructor))
                               (flags-of :method (.getModifiers constructor))))))))

(deftype JavaReflector [classloader])

;; Apart from the type, so that a program that only looks classes up by name links no reflection.
(extend-type JavaReflector
  Reflector
  (do-reflect [reflector typeref]
    (let [^Class type (if (class? typeref)
                        typeref
                        (Class/forName (typename typeref) false (.-classloader reflector)))]
      {:bases (not-empty (into #{} (map type-symbol) (bases type)))
       :flags (flags-of :class (.getModifiers type))
       :members (members-of type)})))

(defn type-reflect
  "A map that describes the type, which is a class or the symbol for one: its direct supertypes as
  :bases, its modifiers as :flags, and its own :members, each a Constructor, a Method or a Field.
  With the option :ancestors true, :ancestors has all its supertypes, and :members theirs too. The
  option :reflector gives another Reflector to ask."
  [typeref & {:keys [ancestors reflector] :or {reflector (JavaReflector. nil)}}]
  (let [own (do-reflect reflector typeref)]
    (loop [result (cond-> own ancestors (assoc :ancestors #{}))
           pending (when ancestors (:bases own))]
      (if-let [[base & others] (seq (remove (:ancestors result) pending))]
        (let [{:keys [bases members]} (do-reflect reflector base)]
          (recur (-> result (update :ancestors conj base) (update :members into members))
                 (into (vec others) bases)))
        result))))

(defn reflect
  "What type-reflect gives for obj if that is a class, and otherwise for the class of obj."
  [obj & options]
  (apply type-reflect (if (class? obj) obj (class obj)) options))
