(ns library.combinators
  "The corners of core's macros, of destructuring, and of the functions that make functions.")

(defmacro thrown [& body] `(try ~@body (catch Throwable e# (symbol (.getSimpleName (class e#))))))
(defmacro show [& forms] `(do ~@(for [form forms] `(prn (thrown ~form)))))

(defn arities [f] (mapv #(thrown (apply f (range %))) (range 7)))

(defn trace
  "The result of a combined predicate, and the order in which it asks."
  [combine answer pred-count arg-count]
  (let [log (atom [])
        preds (for [p (range pred-count)] (fn [x] (swap! log conj (+ (* 10 p) x)) answer))]
    [(apply (apply combine preds) (range arg-count)) @log]))

(defn functions []
  (show (arities (comp vec list)) (arities (comp count str vec list)) (arities (partial list :a)) (arities (partial list :a :b :c :d))
        (arities (juxt list)) (arities (juxt + * list vector)) (arities (complement list)) (arities (constantly 1))
        (arities (fnil list :a)) (arities (fnil list :a :b)) ((fnil list 1 2) nil nil nil) ((fnil list 1 2 3) nil false nil nil)
        (for [p [1 2 3 4] a [0 1 2 5]] (trace every-pred 1 p a))
        (for [p [1 2 3 4] a [0 1 2 5]] (trace some-fn false p a))
        [(trace every-pred nil 3 5) (trace some-fn :hit 3 5)]
        (sort (comparator >) [1 3 2]) (max-key :a {:a 1 :n 1} {:a 1 :n 2} {:a 0}) (min-key - 1 ##NaN 3) (trampoline + 1 2)
        (sort (shuffle (range 5))) (shuffle []) (rand-nth [:only]) (rand-nth []) (random-sample 1 [1 2]) (random-sample 0 [1 2])
        (meta (replace {1 2} (with-meta [1] {:m 1}))) (repeatedly 2 list) (distinct? 1 1)
        (xml-seq {:content ["a" {:content ["b"]}]})
        (let [steps (iteration inc :initk 0 :somef #(< % 4))] [(seq steps) (reduce + 0 steps) (into [] (take 1) steps)])
        (let [it (.iterator ^Iterable (eduction (take 1) [1 2]))] [(.next it) (.hasNext it) (thrown (.next it))])))

(defn ^{:kept 1} documented "Doc." {:first 1} ([] 0) ([a & {:keys [b]}] {:pre [a]} [a b]) {:last 2})
(defn- hidden [^String s] s)
(defmacro two-arities "Macro doc." ([] 0) ([[a] & more] a))
(definline squared [x] `(let [x# ~x] (* x# x#)))
(defonce unset nil)
(defonce unset :again)

(defn definitions []
  (show (map (meta #'documented) [:kept :doc :first :last :arglists]) (documented 1 :b 2) (documented nil)
        (map (meta #'hidden) [:private :arglists]) (map (meta #'two-arities) [:macro :doc :arglists])
        [(two-arities) (two-arities [1] 2)] [(squared 3) (map squared [4])] unset (destructure '[a 1])
        ((fn ^{:pre [(pos? x)]} [x] x) -1) ((fn [[x]] {:post [(= % x)]} (inc x)) [1])
        (let [{:keys [a b] :or {b a}} {:a 1}] b) (let [{[a] :v :strs [s] :syms [n/y]} {:v [1] "s" 2 'n/y 3}] [a s y])
        (loop [[a & more] [1 2] b (inc a) out []] (if a (recur more b (conj out [a b])) out))
        (let [[a & [b :as r] :as all] "xyz"] [a b r all]) (let [[& r] []] r) (let [{} nil [] nil] :empty)))

(defn control []
  (show (condp = 1 :default) (condp get :a {:a 1} :>> inc) (case 'x (x y) 1 2) (case [1] ([1] 2) :listed) (case nil nil 1 2)
        (if-some [[a] [false]] a :none) (when-some [x nil] 1) (if-not 1 2 3) (cond->> 1 true (- 5) nil inc) (as-> [1] [a] a)
        (some->> 1 (vector 0) second) (.. "abc" (substring 1) toUpperCase length) (map (memfn ^String charAt i) ["ab"] [1])
        (macroexpand '(-> a b (c d))) (macroexpand '(->> a b (c d)))
        (try (assert (pos? -1)) (catch AssertionError e (ex-message e)))
        (let [log (atom []) resource (fn [k] (reify java.io.Closeable (close [_] (swap! log conj k))))]
          (thrown (with-open [a (resource :a) b (resource :b)] (swap! log conj :body) (throw (Exception.))))
          @log)))

(defn malformed []
  (prn (for [form '[(let [a]) (let a) (let [1 2]) (let [[a & b c] 1]) (let [{:keys a} 1]) (let [{:other [a]} 1]) (loop (a 1))
                    (fn) (fn f) (fn (a)) (defn) (defn "f" []) (defn f "doc") (defn f (a)) (cond 1)
                    (if-let [a 1 b 2] a) (when-let a) (dotimes [i]) (case 1 2 :a (3 2) :b) (for [a] a)
                    (for [a [] :until 1] a) (with-open [[a] 1]) (cond-> 1 true) (defmulti m f :colour 1)
                    (defprotocol P (m [])) (defprotocol P (m [a]) (m [a b])) (defrecord R [__meta]) (deftype T a)]
             :when (try (macroexpand-1 form) (catch Throwable _ nil))]
         form)))

(defn -main [& _]
  (functions)
  (definitions)
  (control)
  (malformed))
