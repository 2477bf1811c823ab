;; tests/workspaces/debugger stops at lines of this file, which it finds by their `; @` comments.
(ns debugging.shop)

(defrecord Item [name price])

(deftype Loud [volume]
  Object
  (toString [_] (println "toString ran") "loud"))

(defmethod print-method Item [_ writer]
  (println "print-method ran"))

(defn line-total [{:keys [price]} ^long quantity]
  (* price quantity))                                       ; @total

(defn checkout [order tax-rate]
  (let [m {:a 1}                                            ; @first
        item (:item order)
        total (line-total item 3)                           ; @call
        valid? (pos? total)]
    (let [total (str "inner " total)]
      (println total))                                      ; @inner
    (if valid?                                              ; @outer
      (+ total tax-rate)
      :refused)))

(defn ^:redef open-fn [x]
  (inc x))                                                  ; @open

(defn odd-values []
  (let [huge (vec (range 1000000))
        _ (System/gc)
        noisy (map #(do (println "realized" %) %) (list 1 2 3))
        endless (iterate inc 0)
        ring (atom nil)
        later (delay (println "delay ran"))
        loud (Loud. 11)
        made (assoc {} (keyword "made") #{"é" 2.5 1/3 10000000000000000000N})
        failure (ex-info "no" {:code 7})
        host [(StringBuilder. "text") (long-array 2) (java.util.ArrayList. [true \c 'x])]
        function checkout]
    (reset! ring loud)
    (reset! ring ring)
    (first noisy)
    (open-fn 1)))                                           ; @values

(defn churn [n]
  (dotimes [_ n]
    (System/gc)))

(defn threads [settings]
  (let [finished (doall (map inc [1 2]))
        workers (mapv (fn [_] (future (churn 20))) (range 3))]
    (count settings)
    (run! deref workers)
    (println "threads ended")))                             ; @threads

(defn sum-all [numbers]
  (let [unused numbers
        wrapped {:numbers numbers}]
    (reduce + (:numbers wrapped))))

;; Names that C++, the assembler or the linker would take for something else.
(defn größe->*x*?' [new int x-1 x x]
  (let [Value new, char int
        sites (str Value char x-1 x)]
    (println sites)))                                       ; @names

(defmacro define-odd-name []
  `(defn ~(with-meta (symbol "a@b \"c\"\n") {:redef true}) [] 1))

(define-odd-name)

(defn several
  ([] (several 1))
  ([a & more] (cons a more)))                               ; @several

(defn shout [text]
  (-> text                                                  ; @thread
      (str "!")
      keyword
      name))

(defn -main [& [mode]]
  (if (= mode "memory")
    (println (sum-all (map inc (range 20000000))))
    (do (println (checkout {:item (->Item "tea" 4)} 1))
        (shout "hey")
        (odd-values)
        (threads {:size (count mode)})
        (größe->*x*?' 1 2 3 4 5)
        (println (several) ((first (shuffle [several]))))
        (shutdown-agents))))
