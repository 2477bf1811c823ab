(ns java.text.decimal-format
  (:require [java.text.number-format]))
