(ns com.sun.net.httpserver.headers
  "The header fields of a request or a response."
  (:require [java.util.collections]
            [java.util.map]
            [kiln.class :refer [defclass]])
  (:import (java.util Collections HashMap LinkedList List Map Map$Entry Objects)
           (java.util.function BiFunction)
           (kiln.lang HttpParser)))

(defn- normal ^String [^String label]
  (when (and (not (HttpParser/isOneLine label)) (some #{\return \newline} label))
    (throw (IllegalArgumentException. "illegal character in key")))
  (HttpParser/capitalize label))

(defn checked-text
  "Rejects what cannot be sent, and a line break that would begin a new field. A value may be folded."
  ^String [^String text folds?]
  (if (or (HttpParser/isOneLine text)
          (and folds? (HttpParser/isOneLine (.replace (.replace text "\r\n " "-") "\r\n\t" "-"))))
    text
    (throw (IllegalArgumentException. "Illegal character found in header"))))

(defn- checked-values [^List values]
  (run! #(checked-text % true) (Objects/requireNonNull values))
  values)

(defn- list-of ^List [value] (doto (LinkedList.) (.add value)))

(defn- append! [^Map table label value]
  (if-let [^List values (.get table label)] (.add values value) (.put table label (list-of value))))

(declare frozen)

;; The size of the table decides the order in which the fields are sent.
(defclass com.sun.net.httpserver.Headers [^:unsynchronized-mutable ^Map table]
  Map
  (new [_] (set! table (HashMap. 32)))
  (new [this ^Map fields]
    (this/new)
    (doseq [^Map$Entry field (.entrySet fields)]
      (.put this (.getKey field) (LinkedList. ^List (.getValue field)))))
  (^:static ^Headers of [^Map fields] (frozen (Headers. fields)))
  (^:static ^Headers of [^String/1 names-and-values]
    (let [size (alength names-and-values), fields (Headers.)]
      (when (odd? size) (throw (IllegalArgumentException. (str "wrong number, " size ", of elements"))))
      (doseq [[label value] (partition 2 names-and-values)] (.add fields ^String label ^String value))
      (frozen fields)))

  (^String getFirst [_ ^String label]
    (let [^List values (.get table (normal label))]
      (when (and values (not (.isEmpty values))) (.get values 0))))
  (^void add [this ^String label ^String value]
    (when-not (instance? HashMap table) (throw (UnsupportedOperationException.)))
    (append! table (HttpParser/capitalize (checked-text label false)) (checked-text value true)))
  (^void set [_ ^String label ^String value]
    (.put table (HttpParser/capitalize (checked-text label false)) (list-of (checked-text value true))))

  (^List get [_ label] (.get table (normal label)))
  (put [_ label values] (.put table (HttpParser/capitalize (checked-text label false)) (checked-values values)))
  (^List remove [_ label] (.remove table (normal label)))
  (putAll [this fields] (doseq [^Map$Entry field (.entrySet fields)] (.put this (.getKey field) (.getValue field))))
  (^void replaceAll [_ ^BiFunction change]
    (.replaceAll table (reify BiFunction (apply [_ label values] (checked-values (.apply change label values))))))
  (clear [_] (.clear table))
  (size [_] (.size table))
  (isEmpty [_] (.isEmpty table))
  (containsKey [_ label] (and (string? (Objects/requireNonNull label)) (.containsKey table (normal label))))
  (containsValue [_ values] (.containsValue table (Objects/requireNonNull values)))
  (keySet [_] (.keySet table))
  (values [_] (.values table))
  (entrySet [_] (.entrySet table))
  (equals [_ other] (.equals table other))
  (hashCode [_] (.hashCode table))
  (toString [_] (str "Headers { " table " }")))

(defn- frozen ^Headers [^Headers fields]
  (let [^Map table (.-table fields)]
    (doseq [^Map$Entry field (.entrySet table)] (.setValue field (Collections/unmodifiableList (.getValue field))))
    (set! (.-table fields) (Collections/unmodifiableMap table))
    fields))

;;; For the server, whose names and values need no check

(defn received
  "The unmodifiable fields among the parts of a head."
  ^Headers [^String/1 parts]
  (let [fields (Headers.)]
    (loop [i 1]
      (when (< i (alength parts))
        (append! (.-table fields) (HttpParser/capitalize (aget parts i)) (aget parts (inc i)))
        (recur (+ i 2))))
    (frozen fields)))

(defn set-normal! [^Headers fields label value] (.put ^Map (.-table fields) label (list-of value)))
(defn get-normal ^List [^Headers fields label] (.get ^Map (.-table fields) label))
