(ns faulty.macro)

(defmacro ^:export twice [x] `(* 2 ~x))
