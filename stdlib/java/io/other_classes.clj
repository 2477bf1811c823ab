(ns java.io.other-classes
  "The classes of java.io that share a file."
  (:require [java.io.char-arrays]
            [java.io.pipes]))
