(ns java.text.collation-key
  (:require [java.text.collator]))
