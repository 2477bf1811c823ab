(ns faults.loading-again.outer
  (:require [faults.loading-again.inner]))

(println "loading outer")

(def fresh (atom 0))
(defonce kept (atom 0))

(defprotocol Described (describe [this]))
(defrecord Box [content])
(extend-protocol Described Box (describe [this] [:box (:content this)]))

(defmulti kind class)
(defmethod kind Long [_] :long)
