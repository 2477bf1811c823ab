(ns java.text.rule-based-collator
  (:require [java.text.collator]))
