(ns classes.reflection
  "java.lang.reflect and clojure.reflect, on built-in classes and on the program's own."
  (:require [clojure.reflect :as reflect])
  (:import (clojure.lang Reflector)
           (java.lang.reflect Constructor Field InvocationTargetException Member Method Modifier)
           (java.util ArrayList LinkedHashMap List)))

(defmacro show
  "Prints the value of each form, or the class of what it throws."
  [& forms]
  `(prn ~@(for [form forms] `(try ~form (catch Exception e# (class e#))))))

(defn classes [& types] (into-array Class types))
(defn method ^Method [^Class type name & types] (.getMethod type name (apply classes types)))
(defn call [^Method m receiver & arguments] (.invoke m receiver (object-array arguments)))
(defn visible [members]
  (filter #(pos? (bit-and (Member/.getModifiers %) (bit-or Modifier/PUBLIC Modifier/PROTECTED))) members))
(defn digest [members] [(count members) (hash (sort (map str members)))])

(defprotocol Shape (area [shape]) (scaled-by [shape factor]))
(defrecord Point [x ^long y])
(deftype Square [side ^double half-side]
  Shape
  (area [_] (* side side))
  (scaled-by [_ factor] (* side factor))
  Comparable
  (compareTo [_ other] (compare side (.-side ^Square other)))
  Object
  (toString [_] "a square"))

(defn listings []
  (doseq [^Class type [Object String StringBuilder Long Thread Math List ArrayList LinkedHashMap Comparable
                       java.time.LocalDate java.io.PrintWriter java.util.Optional java.util.concurrent.TimeUnit
                       clojure.lang.PersistentVector clojure.lang.IFn Long/TYPE String/1]]
    (prn type (Modifier/toString (.getModifiers type))
         (mapv digest [(.getMethods type) (.getFields type) (.getConstructors type)
                       (visible (.getDeclaredMethods type)) (visible (.getDeclaredFields type))
                       (visible (.getDeclaredConstructors type))]))))

(defn descriptions []
  (doseq [member [(method String "format" String Object/1) (method Thread "sleep" java.time.Duration)
                  (method List "sort" java.util.Comparator) (method List "size") (method ArrayList "getClass")
                  (method StringBuilder "append" Character/TYPE) (method String "compareTo" Object)
                  (.getDeclaredMethod LinkedHashMap "removeEldestEntry" (classes java.util.Map$Entry))
                  (.getConstructor java.io.FileReader (classes String)) (.getField Long "MAX_VALUE")
                  (.getField java.util.concurrent.TimeUnit "DAYS")]]
    (prn (str member) (Member/.getName member) (Member/.getModifiers member) (Member/.isSynthetic member) (.hashCode member)))
  (let [format (method String "format" String Object/1)]
    (show (.isVarArgs format) (.isBridge format) (.isDefault format) (.getReturnType format) (vec (.getParameterTypes format))
          (.getParameterCount format) (= format (method String "format" String Object/1)) (= format (method String "trim"))
          (vec (.getExceptionTypes (method Thread "join")))))
  (show (method String "nothing") (method String "charAt" String) (method ArrayList "of") (.getField String "nothing")
        (.getMethod LinkedHashMap "removeEldestEntry" (classes java.util.Map$Entry)) (.getConstructor Math (classes))
        (.getDeclaredMethod ArrayList "getClass" (classes)) (.getName (.getMethod String "length" nil)))
  (show (Modifier/isStatic 9) (Modifier/isFinal 9) Modifier/ABSTRACT (Modifier/toString 0) (Modifier/toString 0xFFF)))

(defn uses []
  (let [char-at (method String "charAt" Integer/TYPE)
        items (ArrayList. [(int 1) 7 8])]
    (show (call char-at "abc" (int 1)) (call char-at "abc" (short 1)) (call char-at "abc" 1) (call char-at "abc")
          (call char-at 5 (int 1)) (call char-at nil (int 1)) (call char-at "abc" nil)
          (try (call char-at "abc" (int 9)) (catch InvocationTargetException e (class (ex-cause e)))))
    (show (call (method List "remove" Integer/TYPE) items (int 1)) (call (method List "remove" Object) items (int 1)) (vec items)
          (call (method Math "sqrt" Double/TYPE) nil 16) (call (method Object "toString") [1])
          (call (method String "compareTo" Object) "a" "b") (call (method Comparable "compareTo" Object) 2 1)
          (call (.getDeclaredMethod Object "clone" (classes)) items)))
  (show (.get (.getField Integer "MAX_VALUE") nil) (.getType (.getField Integer "MAX_VALUE"))
        (str (.get (.getField java.util.concurrent.TimeUnit "DAYS") nil))
        (str (.newInstance (.getConstructor StringBuilder (classes String)) (object-array ["x"])))))

(defn own-types []
  (let [square (Square. 2 1.0)
        instance-fields (fn [^Class type] (remove #(Modifier/isStatic (Field/.getModifiers %)) (.getFields type)))]
    (run! prn (sort (map str (concat (.getDeclaredMethods Square) (instance-fields Square) (.getConstructors Square)))))
    (show (call (method Square "area") square) (call (method Square "scaled_by" Object) square 3)
          (call (method Comparable "compareTo" Object) square (Square. 3 1.5)) (call (method Square "getBasis") nil)
          (.get (.getField Square "half_side") square) (.get (doto (.getDeclaredField Square "side") (.setAccessible true)) square)
          (.get (.getField Square "side") "no square") (Modifier/toString (.getModifiers Square)))
    (show (sort (map str (instance-fields Point))) (.get (.getField Point "__extmap") (assoc (Point. 1 2) :z 3))
          (str (method Point "size")) (call (method Point "size") (Point. 1 2))
          (call (method Point "create" clojure.lang.IPersistentMap) nil {:x 1 :y 2})
          (Reflector/invokeStaticMethod Point "getBasis" (object-array 0))
          (Constructor/.newInstance (.getConstructor Point (classes Object Long/TYPE Object Object))
                                    (object-array [1 2 nil {:z 3}])))))

(defn as-data []
  (let [plain (fn [member] (update (into (sorted-map) member) :flags sort))
        named (fn [name type] (filter #(= name (:name %)) (:members (reflect/type-reflect type))))
        {:keys [bases flags]} (reflect/reflect "text")]
    (prn (sort bases) (sort flags) (:bases (reflect/reflect Object)) (sort (:flags (reflect/type-reflect 'java.util.List))))
    (doseq [member (concat (named 'toCharArray String) (named 'MAX_VALUE Long) (named 'java.lang.Object Object)
                           (named 'call Callable) (named 'area Square))]
      (prn (class member) (plain member))))
  (let [{:keys [ancestors members]} (reflect/reflect (ArrayList.) :ancestors true)]
    (prn (sort ancestors))
    (prn (sort (for [member members :when (= 'size (:name member)) :when (:return-type member)] (:declaring-class member)))))
  (show (reflect/typename String/2) (reflect/typename 'byte<>) (reflect/type-reflect 'no.Such)
        (reflect/type-reflect 'Anything :reflector (reify reflect/Reflector (do-reflect [_ type] {:asked type})))))

(defn -main []
  (listings)
  (descriptions)
  (uses)
  (own-types)
  (as-data))
