(ns library.eval
  "eval and its kin in a compiled program, over compiled vars, macros and types."
  (:require [clojure.string :as str]))

(defn show [label & xs] (println (str label ":") (apply pr-str xs)))
(defmacro failure [form]
  `(try ~form (catch Throwable e# (mapv #(some-> % class .getSimpleName) [e# (ex-cause e#)]))))

(defprotocol Shape (area [this]) (scale-by [this k]))
(defrecord Rect [^long w h]
  Shape
  (area [_] (* w h))
  (scale-by [_ k] (->Rect (* w k) (* h k))))
(deftype Blank [])
(definterface Sized (^long size []))
(defmulti describe :kind)
(defmethod describe :default [_] :unknown)
(defn half ^double [x] (/ x 2.0))
(defn twice {:inline (fn [x] `(list :inlined ~x))} [x] (* 2 x))
(defmacro refuse [] (throw (IllegalStateException. "no")))
(def ^:redef greeting "hello")
(defn greet [] greeting)

(defn compiled-things []
  (show "records" (eval '[(Rect. 2 3) (area (->Rect 2 3)) (.-w (Rect. 4 5)) (.scale_by (Rect. 1 2) 2)
                          (Rect/getBasis) (instance? Blank (Blank.)) (.area ^library.eval.Shape (Rect. 3 3))]))
  (show "hints" (eval '(/ (half 2) 0.0)) (eval '(twice 4)) (eval '(map twice [4])))
  (show "extension" (eval '(do (extend-type String Shape (area [s] (count s)))
                               (defmethod describe :new [_] :from-eval)
                               nil))
        (area "four") (describe {:kind :new}))
  (show "reify" (area (eval '(let [n 7] (reify Shape (area [_] n)))))
        (.size ^Sized (eval '(reify Sized (size [_] 3)))))
  (show "an open var" (do (eval '(def ^:redef greeting "bye")) (greet))))

(defn new-things []
  (show "a namespace"
        (load-string "(ns scratch.pad (:require [clojure.set :as set] [library.eval :as e]) (:import java.util.ArrayList))
                      (defprotocol Named (title [x]))
                      (deftype Counter [^:unsynchronized-mutable n]
                        Named (title [_] (set! n (inc n)) (str \"n\" n))
                        e/Shape (area [_] n))
                      (defrecord Pair [a b])
                      (defmacro unless [test & body] `(if ~test nil (do ~@body)))
                      (defn lined [])
                      (let [c (Counter. 0)]
                        [(title c) (title c) (e/area c) (map->Pair {:a 1}) (unless false (set/union #{1}))
                         (vec (doto (ArrayList.) (.add 1))) (:line (meta #'lined))])")
        (ns-name *ns*) (require 'scratch.pad) (sort (keys (ns-publics 'scratch.pad))))
  (show "settings stay inside" (load-string "(set! *unchecked-math* true) (+ Long/MAX_VALUE 1)") *unchecked-math*)
  (show "load-reader" (load-reader (java.io.StringReader. "1 2 (str/join [3 4])")) (load-string ""))
  (let [file (java.io.File/createTempFile "eval" ".cljc")]
    (spit file "(def loaded #?(:clj :yes :cljs :no)) [loaded (.endsWith *file* \".cljc\")]")
    (show "load-file" (load-file (str file)))
    (.delete file)))

(defn -main [& _]
  (binding [*ns* (the-ns 'library.eval)]
    (compiled-things)
    (new-things)
    (show "mistakes" (failure (eval 'nowhere)) (failure (eval '(refuse))) (failure (eval '(/ 1 0)))
          (failure (eval '((fn f [n] (inc (f n))) 1))))
    (show "threads" (reduce + (pmap #(eval `(let [f# (fn [x#] (reduce + (for [i# (range x#)] i#)))] (f# ~%))) (range 200)))))
  (shutdown-agents))
