(ns clojure.core
  "The functions and macros that every namespace starts with.")

;; Each part is its own translation unit. Every definition in core sees every other, whatever the
;; order; the order below decides only when a part's top-level effects run.

;; The language
(load "core/definitions")
(load "core/control")
(load "core/comprehensions")
(load "core/functions")

;; Numbers and arrays
(load "core/arithmetic")
(load "core/numbers")
(load "core/arrays")
(load "core/typed_vectors")

;; Collections
(load "core/equality")
(load "core/collections")
(load "core/constructors")
(load "core/maps")
(load "core/seqs")

;; Sequences
(load "core/lazy")
(load "core/slices")
(load "core/consumers")
(load "core/transducers")
(load "core/streams")

;; Classes, errors, vars and references
(load "core/objects")
(load "core/references")
(load "core/vars")
(load "core/futures")
(load "core/agents")
(load "core/transactions")

;; Types and dispatch
(load "core/types")
(load "core/records")
(load "core/proxies")
(load "core/extensions")
(load "core/multimethods")

;; Text, reading and printing
(load "core/text")
(load "core/printing")
(load "core/reading")

;; Namespaces
(load "core/namespaces")
(load "core/tooling")

;; What libraries reach by #'
(load "core/borrowed")
