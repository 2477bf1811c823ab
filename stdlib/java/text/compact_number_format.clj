(ns java.text.compact-number-format
  (:require [java.text.number-format]))
