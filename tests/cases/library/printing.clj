(ns library.printing
  "The printer, before and after a program extends print-method."
  (:require [clojure.string :as str]))

(defrecord Box [a])
(deftype Opaque [] Object (toString [_] "opaque"))
(deftype Reference [] clojure.lang.IDeref (deref [_] (throw (doto (Exception. "no") (.setStackTrace (make-array StackTraceElement 0))))))

(defn with-trace [^Throwable e & frames]
  (doto e (.setStackTrace (into-array StackTraceElement frames))))

(defn values []
  [nil true 1 (int 1) (byte 1) (float 1.5) ##-Inf 1e21 1N (biginteger 1) 1/2 1E+3M "a\t\"" \a \space :k 'a/b
   [1] (subvec [1 2] 1) (first {1 2}) (list 1) () (range 2) {:a 1} {:a/b 1} (hash-map 1 2) #{1}
   (sorted-map 1 2) (sorted-set 1) (->Box "s") (Opaque.) (Reference.) String Long/TYPE (class (int-array 0))
   (class (make-array String 0 0)) #'values (atom "a") (delay 1) (volatile! 1) (reduced 1)
   (java.util.ArrayList. ["a"]) (java.util.HashMap. {1 2}) (java.util.HashSet. [1]) (int-array 1)
   (re-pattern "a\"\\Q\"\\E\\\"") (StringBuilder. "a") (eduction [1]) (with-meta [1] {:a 1})
   (java.io.File. "a") (java.util.Date. 86400001) (tagged-literal 'a ["b"]) (reader-conditional '[a] true)
   (with-trace (ex-info "a" {:b 1} (with-trace (Exception.) (StackTraceElement. "c" "d" nil 2)))
               (StackTraceElement. "a" "b" "c" 1))])

(defn without-addresses [text] (str/replace text #"(0x|@)[0-9a-f]+" "$1"))

(defn duplicate [x]
  (try (binding [*print-dup* true] (pr-str x))
       (catch IllegalArgumentException _ :no-method)))

(defn describe [x]
  (without-addresses (str (pr-str x) " | " (print-str x) " | " (duplicate x))))

(defn noisy [n] (map #(do (print (str "<" % ">")) %) (take n (iterate inc 0))))

(defn limits []
  (binding [*print-level* 1 *print-length* 1]
    (prn (->Box [1]) (tagged-literal 'a [[1]]) (java.util.ArrayList. [1 2]) {:a/b [] :a/c 2}))
  (binding [*print-level* 0] (prn (->Box 1) {:a/b 1} 1))
  (binding [*print-length* 1] (prn (noisy 5)))
  (prn (noisy 3))
  (prn (pr-str (lazy-seq (print "x") [1])) (str [(lazy-seq (print "y") ["s"])]))
  (binding [*print-meta* true]
    (prn (with-meta [1] {:type :unknown}) (with-meta 'a {:tag "s"}) (with-meta (->Box 1) {:a 1})))
  (prn (try (pr-str (nth (iterate vector 0) 2000000)) (catch StackOverflowError _ :too-deep))))

(defn round-trips []
  (doseq [x [(int 1) (array-map 1 2) (sorted-map 2 1 1 2) (->Box 1) String #'values]
          :let [copy (read-string (duplicate x))]]
    (prn copy (= (class x) (class copy)))))

(defn extension []
  (let [plain-string (get-method print-method String)]
    (defmethod print-method String [s ^java.io.Writer w] (.write w "s") (plain-string s w))
    (defmethod print-method ::tagged [x w] (print-method (count x) w))
    (defmethod print-dup Opaque [x w] (print-ctor x (fn [_ _]) w))
    (prn ["a" {"b" (with-meta [1 2] {:type ::tagged})}] (duplicate [(Opaque.)]))
    (.addMethod ^clojure.lang.MultiFn print-method String plain-string)))

(defn -main [& _]
  (let [before (mapv describe (values))]
    (run! println before)
    (limits)
    (round-trips)
    (methods print-method)
    (methods print-dup)
    (prn (= before (mapv describe (values))))
    (extension)
    (limits)))
