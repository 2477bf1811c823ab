(ns bytecode.keeps-the-time
  "A macro may run Java code that reads the clock, but its expansion must not depend on the reading."
  (:import (sample Classes)))

(defmacro seed-is-odd [] (odd? (Classes/seed)))
(defmacro seed [] (Classes/seed))
(def allowed (seed-is-odd))
(def refused (seed))
