;; Consuming Java's streams.
(in-ns 'clojure.core)

(defn- stream-items
  "Something that can be reduced once. Kiln's own streams may have a quicker way than their iterator."
  [^java.util.stream.BaseStream stream]
  (or (when-let [method (kiln.lang.Classes/findMethod stream :$reducible 1)] (method stream))
      (reify Iterable (iterator [_] (.iterator stream)))))

(defn stream-reduce!
  "As reduce, over a java.util.stream.BaseStream, which it uses up."
  ([f s] (reduce f (stream-items s)))
  ([f init s] (reduce f init (stream-items s))))

(defn stream-seq!
  "A seq of the items of a java.util.stream.BaseStream, which it uses up."
  [^java.util.stream.BaseStream stream]
  (iterator-seq (.iterator stream)))

(defn stream-transduce!
  "As transduce, over a java.util.stream.BaseStream, which it uses up."
  ([xform f stream] (transduce xform f (stream-items stream)))
  ([xform f init stream] (transduce xform f init (stream-items stream))))

(defn stream-into!
  "As into, from a java.util.stream.BaseStream, which it uses up."
  ([to stream] (into to (stream-items stream)))
  ([to xform stream] (into to xform (stream-items stream))))
