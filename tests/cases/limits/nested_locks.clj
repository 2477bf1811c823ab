(ns limits.nested-locks
  "Locks that are held together and entered again, while other threads want them.")

(defn- holding [locks action]
  (if-let [[lock & more] (seq locks)] (locking lock (holding more action)) (action)))

(defn- held [locks] (mapv #(Thread/holdsLock %) locks))

(defn -main []
  (let [locks (vec (repeatedly 100 #(Object.))), counts (long-array 100)]
    (doseq [n [1 4 5 100] :let [some (subvec locks 0 n)]]
      (prn n (every? true? (holding (concat some some (reverse some)) #(held some))) (not-any? true? (held some))))

    ;; Each thread takes its locks in rising order, twice.
    (->> (for [seed (range 4)]
           (future (dotimes [i 3000]
                     (let [chosen (sort (distinct (map #(mod (* % (+ i seed)) 9) [1 2 3 5 7 11])))]
                       (holding (map locks (concat chosen chosen))
                                #(doseq [k chosen] (aset counts k (inc (aget counts k)))))))))
         doall
         (run! deref))
    (prn (take 9 counts))

    ;; `wait` gives up every entry, and has them all again afterwards.
    (let [[outer inner] locks, ready (volatile! false)]
      (holding [outer inner inner]
               (fn []
                 (locking inner
                   (future (locking inner (vreset! ready true) (.notifyAll ^Object inner)))
                   (while (not @ready) (.wait ^Object inner)))
                 (prn (held [outer inner]))))
      (prn (held [outer inner]) @(future (holding [outer inner] #(held [outer inner]))))))
  (shutdown-agents))
