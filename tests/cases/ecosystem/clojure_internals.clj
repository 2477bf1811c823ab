(ns ecosystem.clojure-internals
  "What libraries use of Clojure beyond its documented functions: private vars, clojure.lang, protocols and proxies."
  (:require [clojure.core.reducers :as r]
            [clojure.data :as data]
            [clojure.instant :as instant]
            [clojure.java.io :as io]
            [clojure.main :as main]
            [clojure.pprint :as pprint])
  (:import (clojure.core ArrayManager Vec VecNode)
           (clojure.lang AFunction APersistentVector$RSeq APersistentVector$SubVector Box Compiler$CompilerException
                         IFn$LD IFn$LL Numbers PersistentVector PersistentVector$Node RecordIterator Reflector RT
                         Util)
           (java.io StringWriter)))

(defn show [label & values] (println label (pr-str values)))
(defmacro outcome [form] `(try ~form (catch Throwable e# (symbol (.getSimpleName (class e#))))))

;;; Private vars

(defmacro pairs [bindings]
  (#'clojure.core/check-valid-options {:a 1} :a :b)
  `'~[(#'clojure.core/sigs (list (list bindings 1))) (#'clojure.core/parse-impls '(P (f [x]) Q))])

(defn written [f & arguments]
  (let [out (StringWriter.)]
    (apply f (concat arguments [out]))
    (str out)))

(defrecord Parcel [text])
(defmethod @#'io/do-copy [Parcel java.io.Writer] [parcel out _options] (io/copy (:text parcel) out))
(#'pprint/use-method pprint/simple-dispatch Parcel #(#'pprint/pprint-vector (vec (vals %))))

(defn private-vars []
  (show "other namespaces" (written io/copy (Parcel. "copied")) (written pprint/pprint (Parcel. 1))
        (written #'instant/print-date (java.util.Date. 0)) (#'data/diff-associative {:a 1} {:a 2} [:a])
        (.format (.get @#'instant/thread-local-utc-date-format) (java.util.Date. 1))
        (with-in-str "\n(a)" (meta (main/renumbering-read {} *in* 7))))
  (show "macros" (pairs [a b]) (outcome (#'clojure.core/check-valid-options {:c 1} :a))
        (#'clojure.core/spread [1 [2 3]])
        (first (#'clojure.core/maybe-destructured '[a] '(a))) ((#'clojure.core/nary-inline 'add) 1 2 3))
  (show "printing" (written #'clojure.core/print-map {:a "b"} #'clojure.core/pr-on) @#'clojure.core/system-newline
        (binding [*print-length* 2] (written #'clojure.core/print-sequential "<" print-method ";" ">" (range)))
        (binding [*print-level* 0] (written #'clojure.core/print-sequential "<" print-method ";" ">" [1]))
        (binding [*print-namespace-maps* true] (#'clojure.core/lift-ns {:a/b 1})))
  (show "others" (#'clojure.core/imap-cons {:a 1} {:b 2}) (#'clojure.core/root-resource 'a.b-c)
        (#'clojure.core/deref-future (future 1)) (#'clojure.core/libspec? '[a :as b])
        (primitives-classnames Integer/TYPE)
        (take 2 (#'clojure.core/super-chain Long)) (outcome (#'clojure.core/throw-if true "%s" 1)))
  (show "fork and join" (#'r/fjinvoke #(let [task (#'r/fjfork (r/fjtask (fn [] 2)))] (+ 1 (#'r/fjjoin task))))))

;;; Vectors

(defn leaves [children node shift]
  (if (zero? shift)
    [(vec (children node))]
    (mapcat #(leaves children % (- shift 5)) (remove nil? (children node)))))

(defn layout [shift root tail children]
  (let [all (leaves children root shift)]
    [shift (count all) (ffirst all) (peek (last all)) (count tail) (first tail)]))

(defn plain-layout [^PersistentVector v]
  (layout (.-shift v) (.-root v) (.-tail v) #(.-array ^PersistentVector$Node %)))

(defn typed-layout [^Vec v] (layout (.-shift v) (.-root v) (.-tail v) #(.-arr ^VecNode %)))

(defn vectors []
  (doseq [n [0 1 32 33 64 65 1056 1057 1089]
          :let [typed (into (vector-of :int) (range n))]]
    (show n (plain-layout (vec (range n))) (typed-layout typed) (typed-layout (pop (conj typed 0)))
          (= typed (range n)) (= (hash typed) (hash (vec (range n)))) (reduce + typed)))
  (let [v (into (vector-of :double) (range 40))]
    (show "vector-of" (assoc v 1 7 39 8) (take 2 (rseq v)) (nthnext v 38) (class (seq v)) (outcome (nth v 40))
          (outcome (conj v :a)) (outcome (pop (empty v))) (.indexOf ^java.util.List v 3.0) (subvec v 31 33)))
  (let [^ArrayManager manager (@#'clojure.core/ams :byte), items (.array manager 2)]
    (.aset manager items 1 7)
    (show "arrays" (vec (.aclone manager items)) (.alength manager items) (count (.-arr ^VecNode EMPTY-NODE))))
  (let [^APersistentVector$SubVector part (subvec (subvec [0 1 2 3 4] 1) 1 3)]
    (show "parts" (.-v part) (.-start part) (.-end part) (APersistentVector$RSeq. [1 2 3] 1)))
  (let [items (transient (vec (range 40))), field (.getDeclaredField (class items) "cnt")]
    (show "private field" (outcome (.get field items)) (.get (doto field (.setAccessible true)) items))))

;;; clojure.lang

(defn twice ^long [^long n] (* 2 n))

(defn classes []
  (let [box (Box. 1)]
    (set! (.-val box) 2)
    (show "Box" (.-val box) (iterator-seq (RecordIterator. {:a 1} [:a] (RT/iter {:b 2})))))
  (show "RT" (RT/boundedLength (seq (range)) 3) (RT/list 1 2) (RT/listStar 1 '(2)) (RT/aget (int-array [4]) 0)
        (vec (RT/seqToTypedArray Long/TYPE (seq [1 2]))) (RT/keyword "a" "b") (count RT/EMPTY_ARRAY)
        (vec (RT/seqToPassedArray (seq [1]) (object-array [7 8 9]))))
  (show "Util and Numbers" (map #(Util/isInteger %) [1 1N (short 1) 1.0]) (Numbers/unchecked_int_add 2147483647 1)
        (Numbers/unsignedShiftRightInt -1 28) (vec (Numbers/long_array 2 5)))
  (show "Reflector" (count (Reflector/getMethods String 1 "indexOf" false)) (Reflector/paramArgTypeMatch Long/TYPE Long)
        (Reflector/invokeStaticMethod "java.lang.Math" "abs" (object-array [-1.5])))
  (show "reflection" (.canAccess (.getMethod String "length" nil) "s")
        (map #(.isAnnotationPresent ^Class % java.lang.FunctionalInterface)
             [Runnable java.util.function.Function Comparable]))
  (show "seqs" (clojure.lang.LongRange/create 1 3) (clojure.lang.IteratorSeq/create (RT/iter [1 2]))
        (clojure.lang.ChunkedCons. (clojure.lang.ArrayChunk. (object-array [1 2 3]) 1) '(4)))
  (show "functions" (.invokePrim ^IFn$LL twice 4) (.invokePrim ^IFn$LD (reify IFn$LD (invokePrim [_ n] (/ n 2.0))) 1)
        (instance? clojure.core$long long) (instance? clojure.core$long int))
  (show "primitive interfaces" (instance? IFn$LL twice) (instance? IFn$LD twice) (instance? IFn$LL inc)
        (contains? (ancestors (class (let [k (rand)] (fn ^double [^long n] (* k n))))) IFn$LD)
        (instance? IFn$LD (reify IFn$LD)) (outcome (.invokePrim ^IFn$LL inc 1)))
  (let [marked (fn [m] ^{:m m} (fn own [] own)), f (marked 1)]
    (show "classes of functions" (= (class f) (class (marked 2)) (class (with-meta f nil))) (instance? (class f) f)
          (= (class f) (class ^:m (fn []))) (meta (f)) (meta (vary-meta f assoc :n 2))))
  (show "boxed results" (.hashCode (reify Object (hashCode [_] (identity 99999999999)))) ((fn ^long [x] x) 1e30)
        clojure.lang.PersistentList/EMPTY)
  (let [wrap (fn [f] (fn [& arguments] (vec (apply f arguments))))
        frames ((wrap #(.getStackTrace (Throwable.))))]
    (show "a wrapper's frame" (boolean (some #(= "doInvoke" (.getMethodName ^StackTraceElement %)) frames))))
  (let [e (Compiler$CompilerException. "a.clj" 1 2 'f (Exception. "why"))]
    (show "errors" (ex-message e) (.-line e) (ex-message (main/root-cause (Error. (Exception. "why"))))
          (main/ex-str #:clojure.error{:phase :execution :class 'a.Failure :cause "why" :source "a.clj" :line 3}))))

(defn namespaces []
  (let [^clojure.lang.Namespace home (create-ns 'ecosystem.made)]
    (.addAlias home 'm (the-ns 'clojure.main))
    (.refer home 'double-it #'twice)
    (.importClass home StringWriter)
    (show "namespaces" (mapv #(ns-resolve home %) '[m/demunge double-it StringWriter])))
  (let [^clojure.lang.ARef state (add-watch (atom 1) :k (fn [k _ before after] (show "watch" k before after)))]
    (.notifyWatches state 2 3))
  (binding [*reader-resolver* (reify clojure.lang.LispReader$Resolver
                                (currentNS [_] 'here)
                                (resolveClass [_ name] ('{Thing some.Thing} name))
                                (resolveAlias [_ name] ('{a aliased} name))
                                (resolveVar [_ name] ('{f there/f} name)))]
    (show "resolver" (read-string "[::k ::a/k #::a{:k 1} `f `g `a/h `b/h `Thing `Thing/m `Thing.]"))))

;;; Protocols

(defprotocol Sound (sound [this]))
(extend-protocol Sound Object (sound [_] :thud), String (sound [_] :hiss))

(defmulti sealed identity :hierarchy (reify clojure.lang.IRef (deref [_] (throw (SecurityException.)))))

(defn protocols []
  (show "a hierarchy that refuses" (outcome (defmethod sealed 1 [_] 1)))
  (show "builders" (keys (:method-builders Sound)) (sound "s")
        (.-methodk (.__methodImplCache ^AFunction sound)) (.__methodImplCache ^AFunction twice))
  (-reset-methods (alter-var-root #'Sound update :impls dissoc String))
  (show "reset" (sound "s") (extenders Sound))
  (extend String Sound {:sound (constantly :buzz)})
  (let [^AFunction wrapper (fn [x] x)]
    (set! (.__methodImplCache wrapper) (.__methodImplCache ^AFunction sound))
    (show "cache" (sound "s") (.-methodk (.__methodImplCache wrapper))
          ((-cache-protocol-fn sound 1 (:on-interface Sound) nil) 1))))

;;; Proxies

(defn proxies []
  (let [p (proxy [Object Comparable] [] (toString [] "first") (compareTo [other] 1))
        original (get (proxy-mappings p) "toString")]
    (show "mappings" (sort (keys (proxy-mappings p))) (str p))
    (update-proxy p {"toString" #(str (original %) " and second"), "hashCode" (fn [_] 5)})
    (show "updated" (str p) (.hashCode p) (compare p 0))
    (update-proxy p {"toString" nil, "compareTo" nil})
    (show "restored" (re-find #"@5$" (str p)) (outcome (compare p 0))))
  (let [p (proxy [Object ecosystem.clojure_internals.Sound] [] (sound [] :before))]
    (show "protocol" (sound p) (do (update-proxy p {"sound" (fn [_] :after)}) (sound p))))
  (let [type (get-proxy-class java.util.ArrayList Runnable)
        ^java.util.ArrayList items (construct-proxy type [1 2])]
    (init-proxy items {"run" (fn [^java.util.ArrayList this] (.add this 3))
                       "size" (fn [^java.util.ArrayList this] (* 10 (proxy-super size)))})
    (.run ^Runnable items)
    (show "constructed" (.size items) (.get items 2) (= type (class items))
          (= type (get-proxy-class java.util.ArrayList Runnable)) (outcome (.run ^Runnable (construct-proxy type)))))
  (let [out (init-proxy (construct-proxy (get-proxy-class java.io.FilterWriter) *out*) {"flush" (fn [_] (print "|"))})]
    (doto ^java.io.Writer out (.write "filtered") .flush)
    (println))
  (let [entry (proxy [clojure.lang.MapEntry] [:k nil] (val [] :late))]
    (show "a lazy entry" entry (key entry) (val entry) (into {} [entry]) (= entry [:k :late]) (map-entry? entry)
          (instance? clojure.lang.MapEntry entry) (let [[k v] entry] [v k]) (.getValue ^clojure.lang.MapEntry entry)))
  (show "name" (binding [*ns* (the-ns 'clojure.core)] (proxy-name Object [Runnable Comparable]))))

(defn -main []
  (private-vars)
  (vectors)
  (classes)
  (namespaces)
  (protocols)
  (with-bindings {Compiler/LOADER (RT/makeClassLoader)} (proxies))
  (shutdown-agents))
