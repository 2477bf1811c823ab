(ns library.compiler
  "What code can ask of the compiler: qualified methods, array classes, munged names and &env."
  (:import (clojure.lang Compiler Compiler$LocalBinding RT) (java.util ArrayList)))

(defn show [label & xs] (println (str label ":") (apply pr-str xs)))
(defmacro thrown [& body] `(try ~@body (catch Throwable e# (symbol (.getSimpleName (class e#))))))

(defprotocol Labelled (label-of [x]) (valid? [x]))
(definterface Stepper (step_by [n]))
(deftype Tag [first-name]
  Labelled
  (label_of [_] first-name)
  (valid? [_] true)
  Stepper
  (step-by [_ n] (inc n)))

(defmacro loop-locals []
  (when (bound? Compiler/LOOP_LOCALS)
    (mapv #(str (.sym ^Compiler$LocalBinding %)) @Compiler/LOOP_LOCALS)))
(defmacro locals []
  (into (sorted-map)
        (for [[k ^Compiler$LocalBinding b] &env]
          [(str k) [(str (.sym b)) (str (.-tag b)) (when (.hasJavaClass b) (.getName (.getJavaClass b)))]])))

(def outside-a-loop (loop-locals))
(defn row-count [^String/2 rows] (alength rows))
(defn total [^long/1 xs] (areduce xs i sum 0 (+ sum (aget xs i))))

(set! *unchecked-math* :warn-on-boxed)
(defn wrapped [^long x] [(inc x) (* x 2) (- (- x) 2) (int x) (byte 200)])
(set! *unchecked-math* false)

(defn -main [& _]
  (show "qualified calls" (String/.toUpperCase "a") (String/new "b") (Long/parseLong "ff" 16) (^[long] Math/abs -2)
        (^[double] Math/abs -2) (^[_ int] Long/toString 255 16) (^[char] String/valueOf \c) (^[int] String/.substring "abc" 1))
  (show "qualified values" (map String/.length ["a" "bc"]) (map ^[String] Long/parseLong ["1"]) (map ^[double] Math/abs [-1 -2.5])
        (map Character/isDigit [\1 \a]) (mapv vec (map ^[java.util.Collection] ArrayList/new [[1]])) (map #(.-first_name %) (map Tag/new [1]))
        (map ^[] String/.toUpperCase ["x"]) (apply String/.indexOf ["abc" "c"]) Long/MAX_VALUE (map Tag/.valid_QMARK_ [(Tag. 1)]))
  (show "array classes" String/1 long/2 java.util.UUID/1 (instance? long/1 (long-array 1)) (resolve 'byte/1) (str Tag/1)
        (row-count (make-array String 2 3)) (total (long-array [1 2])) (class (into-array String/1 [])))
  (let [tag (identity (Tag. "t"))]
    (show "munged names" (label-of tag) (.label_of tag) (.label-of ^Tag tag) (.first_name tag) (.-first_name ^Tag tag)
          (.valid_QMARK_ tag) (.step_by ^Stepper tag 1) (.step-by tag 2) (thrown (.first_nam tag))))
  (show "undeclared methods" (thrown (eval '(reify Runnable (walk [_])))) (thrown (eval '(deftype T [] Object (size [_] 1)))))
  (show "loop locals" outside-a-loop (loop [i 0, acc []] (let [x i] (loop-locals))) ((fn [a b] (loop-locals)) 1 2))
  (show "&env" (dissoc (let [n 1, ^String s (identity "s"), v (identity 2)] (locals)) "_"))
  (show "unchecked" (wrapped Long/MAX_VALUE))
  (show "Compiler" (contains? Compiler/specials 'recur) (Compiler/demunge "a_b$c_QMARK_") (get Compiler/CHAR_MAP \*) (get Compiler/CHAR_MAP \a))
  (show "RT" RT/checkSpecAsserts (set! RT/checkSpecAsserts true) (. RT checkSpecAsserts) (< (RT/nextID) (RT/nextID))
        (RT/var "clojure.core" "inc") (RT/classForName "java.lang.Long") (RT/readString "[1]") (RT/printString "s") (RT/intCast 2.5))
  (show "StringReader" (with-in-str "a\\n\\\\\\\"b\" rest" [((clojure.lang.LispReader$StringReader.) *in* nil nil nil) (read)])
        (thrown (with-in-str "open" ((clojure.lang.LispReader$StringReader.) *in* nil nil nil)))))
