(ns java.text.field-position
  (:require [java.text.format]))
