(ns java.util.stream.stream-support
  "Streams of spliterators."
  (:require [java.util.stream.streams :as streams]
            [java.util.stream.views :as views]
            [kiln.class :refer [defclass]])
  (:import (java.util Objects Spliterator Spliterator$OfDouble Spliterator$OfInt Spliterator$OfLong)
           (java.util.function Supplier)
           (java.util.stream BaseStream DoubleStream IntStream LongStream Stream)
           (java.util.stream.cursor Deferred)))

(defn- in-mode [parallel? ^BaseStream stream] (if parallel? (.parallel stream) stream))

(defn- supplied [^Supplier supplier traits cursor-of]
  (Objects/requireNonNull supplier)
  (Deferred. traits #(cursor-of (.get supplier))))

(defclass ^:final java.util.stream.StreamSupport []
  (^:private new [_])
  (^:static ^Stream stream [^Spliterator items ^boolean parallel?]
    (in-mode parallel? (streams/stream-of (views/object-cursor items))))
  (^:static ^IntStream intStream [^Spliterator$OfInt items ^boolean parallel?]
    (in-mode parallel? (streams/int-stream-of (views/int-cursor items))))
  (^:static ^LongStream longStream [^Spliterator$OfLong items ^boolean parallel?]
    (in-mode parallel? (streams/long-stream-of (views/long-cursor items))))
  (^:static ^DoubleStream doubleStream [^Spliterator$OfDouble items ^boolean parallel?]
    (in-mode parallel? (streams/double-stream-of (views/double-cursor items))))

  (^:static ^Stream stream [^Supplier supplier ^int traits ^boolean parallel?]
    (in-mode parallel? (streams/stream-of (supplied supplier traits views/object-cursor))))
  (^:static ^IntStream intStream [^Supplier supplier ^int traits ^boolean parallel?]
    (in-mode parallel? (streams/int-stream-of (supplied supplier traits views/int-cursor))))
  (^:static ^LongStream longStream [^Supplier supplier ^int traits ^boolean parallel?]
    (in-mode parallel? (streams/long-stream-of (supplied supplier traits views/long-cursor))))
  (^:static ^DoubleStream doubleStream [^Supplier supplier ^int traits ^boolean parallel?]
    (in-mode parallel? (streams/double-stream-of (supplied supplier traits views/double-cursor)))))
