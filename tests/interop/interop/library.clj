(ns interop.library
  "Uses C++ in a target of its own, and has a macro, for which its source is loaded without Clang."
  (:include "tests/interop/clashing.h" "stdexcept")
  (:refer-global :only [Invoke]))

(def at-load cpp/keywords)

(defn small [n]
  (let [value (cpp/Value. 0)]
    (set! (.-Type value) n)
    (try {:sum (+ (Invoke value) cpp/New cpp/Slot)}
         (catch cpp/std.exception e (.what e)))))

(defmacro twice [form]
  `(* 2 ~form))
