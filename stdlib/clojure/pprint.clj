(ns clojure.pprint
  "A pretty printer that programs can extend, tables, and Common Lisp's format."
  (:require [clojure.string :as string])
  (:import (java.io StringWriter Writer)))

(load "pprint/layout")
(load "pprint/printing")
(load "pprint/data")
(load "pprint/code")
(load "pprint/numerals")
(load "pprint/control_strings")
(load "pprint/directives")
