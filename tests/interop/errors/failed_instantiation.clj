(ns errors.failed-instantiation
  (:include "cstdint"))

(cpp/raw "template <typename T> int Use(T value) { return value.Missing(); } struct Empty {};")

(defn f [] (cpp/Use (cpp/Empty.)))
