(ns clojure.lang.other-classes
  "The small classes of clojure.lang that only libraries use."
  (:require [clojure.lang.a-seq]
            [kiln.class :refer [defclass]])
  (:import (clojure.lang ASeq ILookup IPersistentMap IPersistentVector MapEntry SeqIterator)
           (java.io PushbackReader)
           (java.util Iterator)))

(defclass clojure.lang.Box [^:public ^:unsynchronized-mutable val])

(defclass ^:final clojure.lang.RecordIterator
  [^ILookup record ^IPersistentVector fields ^Iterator others ^:unsynchronized-mutable ^long index]
  Iterator
  (new [_ ^ILookup record ^IPersistentVector fields ^Iterator others])
  (hasNext [_] (or (< index (count fields)) (.hasNext others)))
  (next [_]
    (if (< index (count fields))
      (let [k (nth fields index)]
        (set! index (inc index))
        (MapEntry. k (.valAt record k)))
      (.next others))))

(defclass ^:abstract clojure.lang.ArrayIter []
  (^:static ^Iterator create [] (SeqIterator. nil))
  (^:static ^Iterator create [^objects items] (SeqIterator. (seq items)))
  (^:static ^Iterator createFromObject [items] (SeqIterator. (seq items))))

;; `item` and `others` are delays, which copies with other metadata share.
(defclass clojure.lang.IteratorSeq [item others]
  :extends ASeq
  (^:private new [_ ^IPersistentMap metadata item others] (super/new metadata))
  (^:static ^IteratorSeq create [^Iterator items]
    (when (.hasNext items)
      (let [item (delay (.next items))]
        (IteratorSeq. nil item (delay @item (IteratorSeq/create items))))))
  (first [_] @item)
  (next [_] @others)
  (^IteratorSeq withMeta [_ ^IPersistentMap metadata] (IteratorSeq. metadata item others)))

(defclass ^:abstract clojure.lang.LispReader []
  (^:static read [^PushbackReader in options] (read options in))
  (^:static read [^PushbackReader in ^boolean eof-error? eof ^boolean recursive?] (read in eof-error? eof recursive?))
  (^:static read [^PushbackReader in ^boolean eof-error? eof ^boolean _recursive? options]
    (read (if eof-error? (dissoc options :eof) (assoc options :eof eof)) in)))
