(ns library.references
  "Classes, exceptions, metadata, vars and the references that need no second thread.")

(defn show [label & xs] (println (str label ":") (apply pr-str xs)))
(defmacro thrown [& body] `(try ~@body (catch Throwable e# (symbol (.getSimpleName (class e#))))))

(def ^:dynamic *a* 1)
(def ^:dynamic *b* 2)
(def ^:redef limit 10)
(declare ^:redef missing)

(defn classes []
  (show "class" (map class [true \a 1 (int 1) 1.0 "s" :k nil String (atom 1) (delay 1) #'limit]))
  (show "names" (map (juxt #(.getName ^Class %) #(.getSimpleName ^Class %) str)
                     [java.util.Map$Entry (class (long-array 0)) (class (make-array String 0 0)) Long/TYPE]))
  (show "hierarchy" (take-while some? (iterate #(.getSuperclass ^Class %) NumberFormatException))
        (.getSuperclass Runnable) (.isAssignableFrom Object Runnable) (.isInstance Number 1))
  (show "cast" (cast Number 1) (cast String nil) (thrown (cast String 1)) (instance? Object nil))
  (show "type" (type (with-meta [] {:type :mine})) (type 1) (type nil))
  (show "predicates" (map (juxt fn? ifn? var? boolean? true? false?) [inc :k #'limit true false nil]))
  (show "booleans" (Boolean/parseBoolean "TRUE") (Boolean/valueOf "no") (compare false true) (hash true) Boolean/TRUE))

(defn functions []
  (let [f (with-meta (fn [& xs] (take 2 xs)) {:a 1})]
    (show "metadata on functions" (meta f) (meta (vary-meta f assoc :b 2)) (apply f (range)) (f 1) (fn? f)))
  (let [seen (atom 0)]
    (apply (fn [a & _] a) (repeatedly 9 #(swap! seen inc)))
    (show "apply realizes" @seen))
  (show "apply" (apply #'list 1 2 3 4 5 [6]) (apply {:a 1} [:b 2]) (thrown (apply 1 [])) (thrown (apply + 1)))
  (show "comparators" (.compare ^java.util.Comparator < 1 2) (.compare ^java.util.Comparator < 2 1)
        (.compare ^java.util.Comparator - 5 2) (.call ^Callable (fn [] 1)) (.run ^Runnable (fn [] 1))))

(defn exceptions []
  (let [e (ex-info "outer" {:a 1} (IllegalStateException. (Error. "root")))]
    (show "strings" (str e) (str (ex-cause e)) (str (Exception.)) (ex-message (AssertionError. 42)))
    (show "as data" (-> (Throwable->map e) (dissoc :trace) (update :via (partial mapv #(dissoc % :at))))))
  (let [e (Exception. "e")]
    (.addSuppressed e (Error. "s"))
    (.initCause e (Error. "c"))
    (show "parts" (map ex-message (.getSuppressed e)) (ex-message (ex-cause e)) (thrown (.initCause e (Error.)))))
  (show "bad ex-info" (thrown (ex-info :k {})) (thrown (ex-info "m" 1)) (str (ex-info nil {}))))

(defn vars []
  (show "binding" (binding [*a* *b* *b* *a*] [*a* *b* (get (get-thread-bindings) #'*a*)]) (binding [] 1))
  (show "unbound" (str missing) (thrown (missing)) (bound? #'missing #'limit) (bound?))
  (let [seen (atom [])]
    (add-watch #'limit :w (fn [_ _ old new] (swap! seen conj [old new])))
    (set-validator! #'limit pos?)
    (show "roots" (alter-var-root #'limit + 1 2) (thrown (alter-var-root #'limit -)) (with-redefs [limit 1] limit) limit @seen))
  (show "local vars" (with-local-vars [x 1 y 2] (var-set x (+ @x (var-get y))) [@x (str x)]))
  (show "main's bindings" (str *ns*) *print-namespace-maps* *command-line-args* (set! *print-length* nil) (clojure-version)))

(defn cells []
  (let [a (atom 1 :meta {:m 1})]
    (show "metadata" (alter-meta! a assoc :n 2) (reset-meta! a {:o 3}) (meta a) (thrown (with-meta a {})))
    (show "swap-vals!" (swap-vals! a + 1) (swap-vals! a + 1 2) (swap-vals! a + 1 2 3 4))
    (show "validators" (thrown (set-validator! a neg?)) (get-validator a)
          (thrown (set-validator! a (fn [_] (throw (Exception.))))) (thrown (set-validator! a (fn [_] (/ 1 0))))))
  (show "wrong kinds" (map #(thrown (deref %)) [nil 1]) (thrown (swap! (volatile! 1) inc)) (thrown (vreset! (atom 1) 2)))
  (let [d (delay (println "once") nil)]
    (show "delay" (delay? d) (realized? d) @d (realized? d) @d))
  (show "own references" @(reify clojure.lang.IDeref (deref [_] :own))
        (swap! (reify clojure.lang.IAtom (swap [_ f] (f 1))) inc)))

(defn system []
  (let [xs (int-array [1 2 3 4])]
    (System/arraycopy xs 0 xs 1 3)
    (show "arraycopy" (vec xs) (thrown (System/arraycopy xs 2 xs 0 3)) (thrown (System/arraycopy xs 0 (long-array 4) 0 1))
          (thrown (System/arraycopy (object-array [1]) 0 (make-array String 1) 0 1))))
  (show "properties" (System/setProperty "k" "v") (System/getProperty "k") (System/clearProperty "k")
        (System/getProperty "k" "none") (System/getProperty "file.separator") (System/getenv "NO_SUCH_VARIABLE")))

(defn -main [& _]
  (classes)
  (functions)
  (exceptions)
  (vars)
  (cells)
  (system))
