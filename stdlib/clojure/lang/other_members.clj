(ns clojure.lang.other-members
  "Members of Clojure's collections and references that libraries call in place of core's functions."
  (:require [kiln.class :refer [extend-class]])
  (:import (clojure.lang ArraySeq IChunk IFn IPersistentMap ISeq Namespace PersistentArrayMap PersistentHashMap RT
                         Symbol Util Util$EquivPred Var)
           (java.util Comparator Map)))

;;; Seqs

(extend-class clojure.lang.Cons
  (new [^IPersistentMap metadata item ^ISeq more] (with-meta (clojure.lang.Cons. item more) metadata)))

(extend-class clojure.lang.ArraySeq
  (^:static ^ArraySeq create [] nil)
  (^:static ^ArraySeq create [^objects items] (seq items)))

(defn- chunk-of [^objects items ^long start ^long end]
  (let [buffer (chunk-buffer (- end start))]
    (dotimes [i (- end start)] (chunk-append buffer (aget items (+ start i))))
    (chunk buffer)))

(extend-class clojure.lang.ArrayChunk
  (new [^objects items] (chunk-of items 0 (alength items)))
  (new [^objects items ^int start] (chunk-of items start (alength items)))
  (new [^objects items ^int start ^int end] (chunk-of items start end)))

(extend-class clojure.lang.ChunkedCons
  (new [^IChunk items ^ISeq more] (chunk-cons items more)))

(extend-class clojure.lang.LongRange
  (^:static ^ISeq create [^long end] (range end))
  (^:static ^ISeq create [^long start ^long end] (range start end))
  (^:static ^ISeq create [^long start ^long end ^long step] (range start end step)))

(extend-class clojure.lang.Range
  (^:static ^ISeq create [end] (range end))
  (^:static ^ISeq create [start end] (range start end))
  (^:static ^ISeq create [start end step] (range start end step)))

(extend-class clojure.lang.Repeat
  (^:static ^clojure.lang.Repeat create [item] (repeat item))
  (^:static ^ISeq create [^long n item] (repeat n item)))

(extend-class clojure.lang.Iterate
  (^:static ^ISeq create [^IFn f start] (iterate f start)))

(extend-class clojure.lang.Cycle
  (^:static ^ISeq create [^ISeq items] (cycle items)))

(extend-class clojure.lang.StringSeq
  (^:static ^clojure.lang.StringSeq create [^CharSequence text] (seq text)))

(extend-class clojure.lang.PersistentList
  (def ^IFn creator list))

;;; Maps

(extend-class clojure.lang.APersistentMap$KeySeq
  (^:static ^clojure.lang.APersistentMap$KeySeq create [^ISeq entries] (keys entries))
  (^:static ^clojure.lang.APersistentMap$KeySeq createFromMap [^IPersistentMap m] (keys m)))

(extend-class clojure.lang.APersistentMap$ValSeq
  (^:static ^clojure.lang.APersistentMap$ValSeq create [^ISeq entries] (vals entries))
  (^:static ^clojure.lang.APersistentMap$ValSeq createFromMap [^IPersistentMap m] (vals m)))

(extend-class clojure.lang.PersistentArrayMap
  (new [^IPersistentMap metadata ^objects items] (with-meta (PersistentArrayMap. items) metadata)))

(extend-class clojure.lang.PersistentHashMap
  (^:static ^PersistentHashMap create [^IPersistentMap metadata ^objects items]
    (with-meta (PersistentHashMap/create items) metadata)))

(extend-class clojure.lang.PersistentTreeMap
  (new [] (sorted-map))
  (new [^IPersistentMap metadata ^Comparator order] (with-meta (sorted-map-by order) metadata))
  (^:static ^IPersistentMap create [^Map entries] (into (sorted-map) entries))
  (minKey [this] (ffirst this))
  (maxKey [this] (ffirst (rseq this)))
  (^int doCompare [this a b] (.compare (.comparator this) a b)))

;;; References and exceptions

(extend-class clojure.lang.Atom
  (new [state ^IPersistentMap metadata] (atom state :meta metadata)))

(extend-class clojure.lang.ARef
  (^void notifyWatches [this before after]
    (doseq [[k watch] (.getWatches this)] (watch k this before after))))

(extend-class clojure.lang.Var
  (^IFn fn [this] @this)
  (doSet [this value] (.set this value))
  (doReset [this value] (.bindRoot this value) value)
  (alter [this ^IFn f ^ISeq arguments] (.set this (apply f @this arguments)) this)
  (^void setTag [this ^Symbol tag] (alter-meta! this assoc :tag tag))
  (^:static ^Var intern [^Namespace home ^Symbol name root ^boolean replaces]
    (let [v (Var/intern home name)]
      (when (or replaces (not (.hasRoot v))) (.bindRoot v root))
      v))
  (^:static ^Var internPrivate [^String space ^String name]
    (doto (RT/var space name) (alter-meta! assoc :private true))))

(extend-class clojure.lang.Agent
  (^:static ^void shutdown [] (shutdown-agents)))

(extend-class clojure.lang.ExceptionInfo
  (^:field ^IPersistentMap data [this] (ex-data this)))

(extend-class clojure.lang.Util
  (^:static ^boolean isInteger [x] (and (integer? x) (not (instance? Short x)) (not (instance? Byte x))))
  (^:static ^boolean isPrimitive [^Class type] (and (some? type) (.isPrimitive type) (not= type Void/TYPE)))
  (^:static ^Util$EquivPred equivPred [_like] (reify Util$EquivPred (equiv [_ a b] (= a b))))
  (^:static ^RuntimeException runtimeException [^String message ^Throwable cause] (RuntimeException. message cause)))

(extend-class clojure.lang.LineNumberingPushbackReader
  (new [^java.io.Reader in ^int size] (clojure.lang.LineNumberingPushbackReader. (java.io.BufferedReader. in size))))
