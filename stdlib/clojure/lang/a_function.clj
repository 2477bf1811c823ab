(ns clojure.lang.a-function
  (:require [clojure.lang.a-fn]
            [kiln.class :refer [defclass]])
  (:import (clojure.lang AFn$Methods IObj IPersistentMap)
           (java.util Comparator)))

(defclass ^:interface clojure.lang.AFunction$Methods []
  AFn$Methods IObj Comparator
  (meta [_] nil)
  (withMeta [this ^IPersistentMap metadata]
    (if metadata (with-meta (fn [& arguments] (.applyTo this arguments)) metadata) this))
  (compare [this a b] (.compare ^Comparator (fn [a b] (this a b)) a b)))

(defclass ^:abstract clojure.lang.AFunction [] AFunction$Methods)
