(ns java.util.hashtable
  "Hashtable, with the JVM's order of iteration."
  (:require [java.util.collections]
            [java.util.forwarding :refer [with-forwarded]]
            [java.util.map]
            [kiln.class :refer [defclass]])
  (:import (java.io Serializable)
           (java.util AbstractMap AbstractMap$SimpleEntry AbstractSet ArrayList Arrays Collections
                      ConcurrentModificationException Dictionary Iterator Map Objects)))

(defclass ^:final Link [^long code ^:unsynchronized-mutable ^Link following]
  :extends AbstractMap$SimpleEntry
  (new [_ k v ^long code] (super/new k v))
  (setValue [this v] (super/.setValue this (Objects/requireNonNull v))))

(defn- code-of ^long [^Object k] (bit-and (.hashCode k) Integer/MAX_VALUE))

(defn- push-link [^objects buckets ^Link link]
  (let [index (rem (.-code link) (alength buckets))]
    (set! (.-following link) (aget buckets index))
    (aset buckets index link)))

(defn- links
  "From the last bucket to the first."
  ^ArrayList [^objects buckets]
  (let [found (ArrayList.)]
    (loop [index (alength buckets), ^Link link nil]
      (cond link (do (.add found link) (recur index (.-following link)))
            (pos? index) (recur (dec index) (aget buckets (dec index)))
            :else found))))

(defclass ^:final Entries [^Map table iterate]
  :extends AbstractSet
  (size [_] (.size table))
  (iterator [_] (iterate)))

;; It does no locking.
(defclass ^:final Table [^:unsynchronized-mutable ^objects buckets ^double load-factor
                         ^:unsynchronized-mutable ^long total ^:unsynchronized-mutable ^long changes]
  :extends AbstractMap
  (^:private ^Link find [_ k]
    (let [code (code-of k)]
      (loop [^Link link (aget buckets (rem code (alength buckets)))]
        (if (or (nil? link) (and (== code (.-code link)) (.equals ^Object (.getKey link) k)))
          link
          (recur (.-following link))))))
  (^:private ^void grow [_]
    (let [larger (object-array (inc (* 2 (alength buckets))))]
      (run! #(push-link larger %) (links buckets))
      (set! buckets larger)))

  (size [_] total)
  (containsKey [this k] (some? (.find this k)))
  (containsValue [this v] (super/.containsValue this (Objects/requireNonNull v)))
  (get [this k] (some-> (.find this k) (.getValue)))
  (put [this k v]
    (Objects/requireNonNull v)
    (if-let [^Link link (.find this k)]
      (.setValue link v)
      (do (when (>= total (long (unchecked-float (* (alength buckets) load-factor)))) (.grow this))
          (push-link buckets (Link. k v (code-of k)))
          (set! total (inc total))
          (set! changes (inc changes))
          nil)))
  (remove [this k]
    (when-let [^Link link (.find this k)]
      (let [index (rem (.-code link) (alength buckets))]
        (loop [^Link before nil, ^Link current (aget buckets index)]
          (cond (not (identical? current link)) (recur current (.-following current))
                before (set! (.-following before) (.-following link))
                :else (aset buckets index (.-following link)))))
      (set! total (dec total))
      (set! changes (inc changes))
      (.getValue link)))
  (clear [_]
    (Arrays/fill buckets nil)
    (set! total 0)
    (set! changes (inc changes)))
  (entrySet [this]
    (Entries. this (fn []
                     (let [^Iterator remaining (locking this (.iterator (links buckets)))
                           expected (volatile! changes)
                           given (volatile! nil)]
                       (reify Iterator
                         (hasNext [_] (.hasNext remaining))
                         (next [_]
                           (when-not (== @expected (.-changes this)) (throw (ConcurrentModificationException.)))
                           (vreset! given (.next remaining)))
                         (remove [_]
                           (locking this (.remove this (key (or @given (throw (IllegalStateException.))))))
                           (vreset! given nil)
                           (vreset! expected (.-changes this)))))))))

(with-forwarded
  (defclass java.util.Hashtable [^:unsynchronized-mutable ^Map table]
    :extends Dictionary
    Map Cloneable Serializable
    (new [_] (this/new 11 0.75))
    (new [_ ^int capacity] (this/new capacity 0.75))
    (new [_ ^int capacity ^float load-factor]
      (when (neg? capacity) (throw (IllegalArgumentException. (str "Illegal Capacity: " capacity))))
      (when-not (pos? load-factor) (throw (IllegalArgumentException. (str "Illegal Load: " load-factor))))
      (set! table (Table. (object-array (max capacity 1)) load-factor 0 0)))
    (new [this ^Map other] (this/new (int (max (* 2 (.size other)) 11))) (.putAll this other))

    (^boolean contains [this v] (.containsValue this v))
    (keys [this] (locking this (Collections/enumeration (ArrayList. (.keySet this)))))
    (elements [this] (locking this (Collections/enumeration (ArrayList. (.values this)))))
    (putAll [this other] (locking this (run! #(.put this (key %) (val %)) (.entrySet ^Map other))))
    (clone [this]
      (locking this
        (let [^Table own table
              copy (Hashtable. (alength (.-buckets own)) (float (.-load-factor own)))]
          (run! #(.put copy (key %) (val %)) (rseq (vec (links (.-buckets own)))))
          copy)))
    (equals [this other] (or (identical? this other) (locking this (.equals table other)))))
  table (locking this)
  [(size) (isEmpty) (get k) (getOrDefault k fallback) (containsKey k) (containsValue v) (put k v) (remove k)
   (remove k v) (clear) (keySet) (values) (entrySet) (putIfAbsent k v) (replace k v) (replace k old v) (replaceAll f)
   (forEach f) (compute k f) (computeIfAbsent k f) (computeIfPresent k f) (merge k v f) (hashCode) (toString)])

(defn keep-entries-in!
  "For Properties, which has the order of another kind of map."
  [^Hashtable hashtable table]
  (set! (.-table hashtable) table))
