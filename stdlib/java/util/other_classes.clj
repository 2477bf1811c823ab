(ns java.util.other-classes
  "The classes of java.util that share a file."
  (:require [java.util.optional-primitives]
            [java.util.summary-statistics]))
