(ns bytecode.interop
  "Clojure code that calls, implements and extends the classes of a jar."
  (:import (sample Classes Classes$Named Classes$Shape Classes$Shouting Classes$Square Classes$Squares
                   Exceptions Exceptions$Refusal Modern$Leaf Modern$Operation Reflective Show Show$Attempt)))

(defmacro area-at-build-time [side]
  (.area (Classes$Square. side)))

(defmacro seeded-at-build-time []
  (odd? (Classes/seed)))

(defn- calls []
  (let [square (Classes$Square. 3)
        unhinted (identity square)]
    (prn (area-at-build-time 5) (.take square "s") (.take square 1) (.take square (int 1)) (.take square :k))
    (prn (seeded-at-build-time) (.take unhinted :k) (.greet unhinted 2) (.greet unhinted "you"))
    (prn (.title square) (.sides square) (.name unhinted) Classes$Named/PREFIX (.title (Classes$Named/of "y")))
    (set! (.sides square) 5)
    (prn (.-sides unhinted) (str square) (= square (Classes$Square. 3)) (hash square)
         (map str (sort [square (Classes$Square. 1)])))
    (let [leaf (Modern$Leaf. 1 0.5 \m false 2)]
      (prn (map class [(.number leaf) (.weight leaf) (.mark leaf) (.live leaf) (.big leaf)])))
    (prn (map str (Modern$Operation/values)) (.sign Modern$Operation/PLUS) (.applyAsInt Modern$Operation/TIMES 6 7))
    (prn (vec (Classes$Squares.)) (count (Classes$Squares.)) (reduce + (Classes/countdown)))
    (prn (str (doto (Classes$Shouting.) (as-> out (binding [*out* out] (pr :a "b"))))))))

(defn- subtypes []
  (prn (.title (reify Classes$Named (name [_] "reified"))))
  (prn (Show/outcome (reify Show$Attempt (run [_] (/ 1 0)))))
  (let [circle (proxy [Classes$Shape] ["circle"]
                 (area [] 3.0)
                 (scale [] (float 2)))]
    (prn (.describe circle) (.greet circle 1) (.greet circle "me") (compare circle (Classes$Square. 1))))
  (let [link (fn [next-source] (proxy [sample.Shortcuts$Source] [] (next [] next-source)))]
    (prn (sample.Shortcuts/depthOf (link (link nil))))))

(defn- boxed-ints []
  (let [boxed (Integer/valueOf -7)
        table (zipmap (range -20 20) (range))]
    (prn (= boxed -7) (= 7 boxed) (compare boxed 3) (compare -7 boxed) (table boxed) (number? boxed))
    (prn (for [x [boxed 1 1.5 "s" nil (int-array 0)]]
           (condp instance? x Integer :int Number :number CharSequence :text Object (.isArray (class x)) :none)))))

(defn- failures []
  (try
    (Exceptions/fail 1)
    (catch Exceptions$Refusal refusal
      (prn (ex-message refusal) (.code refusal) (instance? java.io.IOException refusal)))))

(defn- reflection []
  (prn (Class/forName "sample.other.Stranger") (.getSuperclass Classes$Square) (.isInterface Classes$Named)
       (isa? Classes$Square Comparable))
  (doseq [^Class type [Classes Classes$Shape Classes$Named Modern$Operation (class Modern$Operation/PLUS)]]
    (prn (.getSimpleName type) (.getCanonicalName type) (.getModifiers type) (.isAnonymousClass type) (.isEnum type)))
  (prn (.invoke (.getMethod Classes$Square "area" (make-array Class 0)) (Classes$Square. 2) (object-array 0))))

(defn- static-fields []
  (prn (set! Reflective/level (int 5)) Reflective/level (set! (. Reflective motto) "new") Reflective/motto)
  (prn (.size (Packageless.)) Packageless/NAME))

(defn- functions []
  (prn ((clojure.java.api.Clojure/var "clojure.core/count") (clojure.java.api.Clojure/read "[1 2]"))
       (clojure.java.api.Clojure/var 'clojure.core "inc"))
  (prn (Reflective/scoreWith (fn [text bonus] (+ (count text) bonus)))
       (Reflective/scoreWith (identity (constantly 1)))))

;; A search that backtracks reads its text again and again, so the text can end it.
(defn- runaway-search []
  (let [reads (atom 0)
        text (str (apply str (repeat 28 "a")) "!")
        watched (reify CharSequence
                  (length [_] (count text))
                  (charAt [_ index]
                    (if (> (swap! reads inc) 1000) (throw (ex-info "enough" {})) (.charAt text index))))]
    (prn (try (re-matches #"^(.*a){20}$" watched) (catch clojure.lang.ExceptionInfo e (ex-message e))))))

(defn -main []
  (calls)
  (subtypes)
  (boxed-ints)
  (failures)
  (reflection)
  (Reflective/run)
  (sample.Handles/run)
  (sample.Scripts/run)
  (static-fields)
  (functions)
  (runaway-search))
