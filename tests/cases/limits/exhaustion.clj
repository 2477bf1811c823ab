(ns limits.exhaustion
  "Running out of stack inside the runtime, or out of heap, throws an error that can be caught, and
  the program goes on. The test caps the heap."
  (:require [clojure.edn :as edn]
            [clojure.walk :as walk]))

;; Too deep for a stack of 8 MB, even in frames of 16 bytes.
(def depth 550000)

(defn nest [wrap] (nth (iterate wrap nil) depth))
(defrecord Box [content])

(defmacro attempts [& forms]
  `(do ~@(for [form forms]
           `(println '~form "=>" (try ~form :finished (catch VirtualMachineError e# (.getSimpleName (class e#))))))))

(defn in-map [x] {:inner x})
(defn in-java-list [x] (doto (java.util.ArrayList.) (.add x)))
(defn in-delay [x] (delay @x))
(defn opening [text] (apply str (repeat depth text)))

(defn overflow-the-stack []
  (attempts
   (pr-str (nest vector))
   (str (nest in-map))
   (str (nest in-java-list))
   (= (nest vector) (nest vector))
   (= (nest list) (nest list))
   (= (nest in-map) (nest in-map))
   (= (nest ->Box) (nest ->Box))
   (.equals ^Object (nest vector) (nest vector))
   (hash (nest vector))
   (hash (nest list))
   (hash (nest in-map))
   (hash (nest ->Box))
   (.hashCode ^Object (nest in-java-list))
   (compare (nest vector) (nest vector))
   (read-string (opening "["))
   (read-string (opening "'"))
   (edn/read-string (opening "{"))
   (edn/read-string (opening "#_"))
   (first (nest (fn [xs] (concat xs [1]))))
   (first (nest (partial map inc)))
   (into [] (nest (partial eduction (map inc))))
   (deref (nest in-delay))
   ((nest (fn [f] (comp inc f))) 0)
   (walk/postwalk identity (nest vector))))

(defn bottomless [n] (inc (bottomless (inc n))))
(defn overflows? [] (try (bottomless 0) (catch StackOverflowError _ true)))

(defn on-every-thread []
  (let [result (promise)
        worker (agent nil)]
    (.start (Thread. #(deliver result (overflows?))))
    (await (send worker (fn [_] (overflows?))))
    (prn @result @worker @(future (overflows?)) (pmap (fn [_] (overflows?)) [1 2]))))

(defn fill-the-heap []
  (attempts
   (vec (repeatedly (fn [] (long-array 1000))))
   (into () (range))
   (long-array 200000000)
   (loop [text "x"] (recur (str text text))))
  (prn @(future (try (into () (range)) (catch OutOfMemoryError _ :on-another-thread)))))

(defn -main [& _]
  (overflow-the-stack)
  (on-every-thread)
  (fill-the-heap)
  (prn (count (vec (map str (range 500000)))))
  (shutdown-agents))
