(ns clojure.core
  "The functions and macros that every namespace starts with.")

;; Each part is its own translation unit. Every definition in core sees every other, whatever the
;; order; the order below decides only when a part's top-level effects run.

;; The language
(load "core/definitions")

;; Numbers and arrays

;; Collections

;; Sequences

;; Classes, errors, vars and references

;; Types and dispatch

;; Text, reading and printing

;; Namespaces
