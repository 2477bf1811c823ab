;; The line that a trace shows for a calling frame, however the call was compiled.
(ns faults.caller-lines
  (:require [clojure.string :as str]))

(defn fail [x]
  (if (= x 2) (throw (ex-info "failed" {})) x))

(defn small [x] (fail x))

(defprotocol Priced (price [this x]))
(defrecord Item [] Priced (price [_ x] (fail x)))
(defmulti by-kind (fn [kind _] kind))
(defmethod by-kind :any [_ x] (fail x))

(def seen (atom nil))
(defn note [x] (reset! seen x))

(defn in-reduce [xs]
  (note xs)
  (->> xs
       (map fail)
       (filter odd?)
       (reduce + 0)))

(defn in-reduce-from-first [xs]
  (note xs)
  (->> (map fail xs)
       (reduce (fn [a b] (note b) (+ a b)))))

(defn in-pure-pipeline [xs]
  (note xs)
  (->> xs
       (map (fn [x] (quot 1 (- x 2))))
       (reduce + 0)))

(defn in-count [xs]
  (note xs)
  (-> (filter fail xs)
      (count)
      (inc)))

(defn in-doseq [xs]
  (note xs)
  (doseq [x (map fail xs)]
    (note x)))

(defn in-doseq-body [xs]
  (doseq [x xs]
    (note x)
    (fail x)))

(defn in-equality [xs]
  (let [ys (map fail xs)]
    (note xs)
    (when (= ys xs)
      (note ys))))

(defn in-into [xs]
  (note xs)
  (->> xs
       (map fail)
       (into [])))

(defn in-mapv [xs]
  (note xs)
  (mapv small
        xs))

(defn in-join [xs]
  (->> xs
       (map fail)
       (str/join ",")
       (note)))

(defn in-thread-first [xs]
  (-> xs
      (second)
      (small)
      (note)))

(defn in-some-thread [xs]
  (some-> xs
          (second)
          (small)
          (note)))

(defn in-cond-thread [xs]
  (cond-> (second xs)
    (empty? xs) (note)
    (seq xs) (small)))

(defn in-branch [xs]
  (if (empty? xs)
    (fail (first xs))
    (fail (second xs))))

(defn in-protocol [xs]
  (note xs)
  (price (note (->Item)) (second xs)))

(defn in-multimethod [xs]
  (note xs)
  (by-kind :any
           (second xs)))

(defn in-many-arguments [xs]
  (note xs)
  ((note (fn [_ _ _ _ x] (fail x)))
   1 2 3 4 (second xs)))

(defn in-finally [xs]
  (try
    (note xs)
    (finally
      (fail (second xs)))))

(defn in-destructuring [xs]
  (note xs)
  (let [[a b] (map fail xs)]
    (note [a b])))

(defn in-host-call [xs]
  (let [text (str xs)]
    (note text)
    (Long/parseLong text)))

(defn in-case [xs]
  (let [ys (map fail xs)]
    (note xs)
    (case ys
      [1 2 3] :all
      :other)))

(defn line-of [function-name f]
  (try (f [1 2 3])
       (catch Exception e
         (some (fn [^StackTraceElement frame]
                 (when (str/ends-with? (.getClassName frame) (str "$" (munge function-name)))
                   (.getLineNumber frame)))
               (.getStackTrace e)))))

(defmacro show-lines [& names]
  `(do ~@(for [function names] `(println '~function (line-of '~function ~function)))))

(defn -main [& _]
  (show-lines in-reduce in-reduce-from-first in-pure-pipeline in-count in-doseq in-doseq-body
              in-equality in-into in-mapv in-join in-thread-first in-some-thread
              in-cond-thread in-branch in-protocol in-multimethod in-many-arguments in-finally
              in-destructuring in-host-call in-case))
