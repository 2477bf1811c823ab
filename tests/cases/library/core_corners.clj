(ns library.core-corners
  "Seldom used vars of clojure.core, and bad arguments that must throw."
  {:added "1.0"})

(defmacro attempt [form]
  `(try ~form (catch Exception e# (symbol (.getSimpleName (class e#))))))

(defmacro show [label & forms]
  `(prn ~label ~@(map #(list `attempt %) forms)))

(def first-metadata (meta *ns*))
(alter-meta! *ns* assoc :loaded-by (fn [] :a-function))

(def one-pair [1 2])
(def other-pair [1 2])
(defn pair [] [1 2])

(defrecord Point [x y])

(defrecord Tick [seconds]
  Inst
  (inst-ms* [_] (* 1000 seconds)))

(defn countdown [n]
  (let [left (atom n)]
    (reify java.util.Enumeration
      (hasMoreElements [_] (pos? @left))
      (nextElement [_] (swap! left dec)))))

(defn -main [& _]
  (show :primitive-casts (byte 127.5) (byte -128.5) (byte 126.9) (short 32767.25) (short -7.9)
        (char -0.5) (char 65.9) (char 65535.5) (byte ##NaN) (byte (float 127.5)))
  (show :boxed-casts (mapv byte [127.5 -128.5]) (mapv short [32767.25]) (mapv char [65.9]))
  (show :shuffle (shuffle nil) (shuffle "ab") (shuffle {:a 1}) (shuffle [1]) (shuffle ()))
  (show :underive (underive nil ::a ::b) (underive {} ::a ::b) (underive (make-hierarchy) ::a ::b))
  (show :instants (inst? (->Tick 2)) (inst-ms (->Tick 2)) (inst? 2) (inst-ms 2)
        (satisfies? Inst #inst "1971") (inst-ms* #inst "1970-01-02") (uri? "a:b"))
  (show :enumeration (enumeration-seq (countdown 3)) (enumeration-seq (countdown 0)))
  (show :suppress-read (binding [*suppress-read* true] (read-string "[#a/b 1 #inst 2]")))
  (show :verbose-records (binding [*print-dup* true] (pr-str (->Point 1 2)))
        (binding [*print-dup* true *verbose-defrecords* true] (pr-str (->Point 1 2))))
  (show :big-first-keys (sorted-set 2N 1) (sorted-map 2N :a) (sorted-set {}))
  (doseq [autoflush? [false true]]
    (doto (PrintWriter-on #(prn :flushed %) #(prn :closed) autoflush?)
      (.print "a") (.println 1) (.write "bc") .flush .flush (.print \d) .close))
  (show :literal-identity (identical? [1 2] [1 2]) (identical? one-pair other-pair) (identical? [] [])
        (identical? (pair) (pair)) (compare #{1} #{1}) (compare {:a 1} {:a 1}) (= [##NaN] [##NaN]))
  (let [counter (doto (agent 0) (send inc) await)
        seen (promise)]
    (add-watch counter :late (fn [_ _ before after] (deliver seen [before after])))
    (send counter inc)
    (show :watch-after-await @seen (await-for 5000 counter) @counter)
    (shutdown-agents))
  (show :tooling *repl* *compile-files* (with-loading-context 1 2)
        (binding [*1 1 *2 2 *3 3 *e 4] [*1 *2 *3 *e]))
  (show :namespace-metadata first-metadata
        (update (meta (the-ns 'library.core-corners)) :loaded-by #(%))))
