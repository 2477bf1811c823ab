(ns errors.faulty-raw
  (:include "cstdint"))

(cpp/raw "int broken( {")
