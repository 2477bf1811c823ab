(ns stdlib.overloads-and-proxies
  "Methods that differ only in their parameters' types, and proxies of abstract classes.")

(definterface Describer
  (describe [^long x])
  (describe [^double x])
  (describe [^String x])
  (describe [^CharSequence x])
  (describe [^chars x]))

(deftype Describing [^:unsynchronized-mutable calls]
  Describer
  (describe [_ ^CharSequence x] [:sequence (.length x)])
  (describe [_ ^long x] (set! calls (inc calls)) [:long (inc x) calls])
  (describe [_ ^double x] [:double (/ x 2)])
  (describe [_ ^String x] [:string (.toUpperCase x)])
  (describe [_ ^chars x] [:chars (alength x)]))

(defn recorder [log]
  (reify Appendable
    (^Appendable append [this ^char c] (swap! log conj [:char c]) this)
    (^Appendable append [this ^CharSequence s] (swap! log conj [:text (str s)]) this)))

(defn countdown [n]
  (proxy [clojure.lang.ASeq] [{:from n}]
    (first [] n)
    (next [] (when (> n 1) (countdown (dec n))))))

(defn -main []
  (let [d (Describing. 0)]
    (prn (.describe d 1) (.describe d 3.0) (.describe d "s") (.describe d (StringBuilder. "abc"))
         (.describe d (char-array 2)) (.describe d 5)))
  (let [log (atom [])]
    (.. ^Appendable (recorder log) (append \a) (append "bc"))
    (prn @log))
  (let [items (countdown 3)]
    (prn items (count items) (rest items) (conj items 4) (meta items) (= items [3 2 1]) (= [3 2 1] items)
         (= (hash items) (hash [3 2 1])) (reduce + items) (vec items)))
  (let [f (proxy [clojure.lang.AFn] [] (invoke ([] :none) ([x & more] [x more])))]
    (prn (f) (f 1) (f 1 2 3) (apply f [4 5]) (map f [6])))
  (let [order (proxy [Object java.util.Comparator] []
                (compare [& pair] (apply compare (reverse pair)))
                (equals [other] (proxy-super equals other)))]
    (prn (sort order [1 3 2]) (= order order) (.equals order 1)))
  (let [seen (promise)
        thread (proxy [Thread] ["worker"] (run [] (deliver seen (.getName this))))]
    (.start thread)
    (prn @seen))
  (let [local (proxy [ThreadLocal] [] (initialValue [] (instance? ThreadLocal this)))]
    (prn (.get local))))
