(ns clojure.lang.persistent-vector
  "A vector as the JVM lays it out, for libraries that build on its trie. Kiln's own nodes are no arrays, so each of
  these is a view that makes its array when it is first asked."
  (:require [kiln.class :refer [defclass extend-class]])
  (:import (clojure.lang IChunkedSeq Indexed PersistentVector PersistentVector$TransientVector)
           (java.util.concurrent.atomic AtomicReference)))

;; `contents` is the array, or a function that makes it.
(defclass ^:final clojure.lang.PersistentVector$Node [^:public ^AtomicReference edit ^:volatile-mutable contents]
  java.io.Serializable
  (new [_ ^AtomicReference edit ^objects contents])
  (^:private new [_ ^AtomicReference edit contents ^boolean _is-view])
  (^:field ^objects array [this]
    (let [known contents]
      (if (fn? known)
        (locking this (if (fn? contents) (set! contents (contents)) contents))
        known))))

(defn- tail-start ^long [items] (#'clojure.core/tail-start (count items)))

(defn- height
  "By how many bits an index is shifted to choose a child of the root."
  ^long [items]
  (loop [shift 5]
    (if (< (bit-shift-left 32 shift) (tail-start items)) (recur (+ shift 5)) shift)))

(defn- leaf
  "An array of this size with the items from the index start."
  [^Indexed items ^long start ^long size]
  (let [array (object-array size)]
    (dotimes [i (min size (- (count items) start))]
      (aset array i (.nth items (+ start i))))
    array))

(defn- node-view [edit items ^long start ^long shift]
  (PersistentVector$Node.
    ^AtomicReference edit
    (fn []
      (if (zero? shift)
        (leaf items start 32)
        (object-array (for [slot (range 32), :let [first-index (+ start (bit-shift-left slot shift))]]
                        (when (< first-index (tail-start items))
                          (node-view edit items first-index (- shift 5)))))))
    true))

(defn- tail-of [items] (leaf items (tail-start items) (- (count items) (tail-start items))))

(extend-class clojure.lang.PersistentVector
  (def ^PersistentVector$Node EMPTY_NODE (PersistentVector$Node. (AtomicReference.) (object-array 32)))
  (^:static ^PersistentVector adopt [^objects items] (vec items))
  (^:field ^int shift [this] (height this))
  (^:field ^PersistentVector$Node root [this]
    (let [empty-node PersistentVector/EMPTY_NODE]
      (if (zero? (tail-start this)) empty-node (node-view (.-edit empty-node) this 0 (height this)))))
  (^:field ^objects tail [this] (tail-of this))
  (^objects arrayFor [this ^int index]
    (nth this index)
    (if (< index (tail-start this)) (leaf this (bit-and index -32) 32) (tail-of this)))
  (^IChunkedSeq chunkedSeq [this] (seq this))
  ;; Reflection can open these.
  (^:private ^:field ^int cnt [this] (count this))
  (^:private ^int tailoff [this] (tail-start this)))

(extend-class clojure.lang.PersistentVector$TransientVector
  (^:private ^:field ^int cnt [this] (count this))
  (^:private ^:field ^int shift [this] (height this))
  (^:private ^:field ^PersistentVector$Node root [this]
    (node-view (AtomicReference. (Thread/currentThread)) this 0 (height this)))
  (^:private ^:field ^objects tail [this] (leaf this (tail-start this) 32))
  (^:private ^int tailoff [this] (tail-start this)))
