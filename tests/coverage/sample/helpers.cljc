(ns sample.helpers
  "Small enough for other targets to inline.")

(defn twice [x] ; 3
  #?(:cljs (js/twice x)
     :default (* 2 x))) ; 3

(defmacro unless [test & body]
  `(if ~test
     nil
     (do ~@body)))

(definline thrice [x]
  `(* 3 ~x))
