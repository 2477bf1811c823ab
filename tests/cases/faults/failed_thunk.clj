(ns faults.failed-thunk
  "A lazy seq whose body threw runs it again, with some of its locals cleared.")

(defn failing-once []
  (let [calls (atom 0)]
    (fn [x & _] (if (== 1 (swap! calls inc)) (throw (ex-info "first call" {})) x))))

(defn endless [f]
  (lazy-seq (cons (f 1) (endless f))))

(defn show [label items]
  (let [attempt #(try (vec (take 3 items)) (catch Exception e (.getSimpleName (class e))))]
    (println label (attempt) (attempt))))

(defn -main []
  (show "local function"
        (let [calls (atom 0)
              produce (fn [] (if (== 1 (swap! calls inc)) (throw (ex-info "first call" {})) @calls))]
          (lazy-seq (list (produce) (produce)))))
  (show "known argument" (endless (failing-once)))
  (show "map" (map (failing-once) [1 2 3])))
