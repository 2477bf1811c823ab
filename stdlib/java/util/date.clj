(ns java.util.date
  "The members of Date that are not in C++."
  (:require [java.util.date-parser]))
