(ns java.nio.number-buffers
  "The buffers of numbers. Their state, and the work on it, are in runtime/java/nio/buffer.cc."
  (:require [kiln.class :refer [defclass]])
  (:import (java.nio Buffer ByteBuffer ByteOrder)
           (kiln.lang Buffers)))

(defn- checked-capacity [^long capacity]
  (when (neg? capacity) (throw (IllegalArgumentException. (str "capacity < 0: (" capacity " < 0)"))))
  capacity)

(defmacro ^:private defbuffer [title element array]
  (let [Self (symbol (str title "Buffer"))
        hint (fn [tag sym] (vary-meta sym assoc :tag tag))
        self #(hint Self %)
        static #(vary-meta (self %) assoc :static true)
        [this value values other bytes] ['this (hint element 'value) (hint array 'values) (self 'other) 'bytes]
        [index offset length] (map #(hint 'int %) '[index offset length])
        new-array (symbol (str element "-array"))
        get-one (symbol "kiln.lang.Buffers" (str "get" title))
        put-one (symbol "kiln.lang.Buffers" (str "put" title))
        inherited (fn [method & args]
                    `(~(self method) [~this ~@args] (~(symbol "super" (str "." method)) ~this ~@args)))]
    `(do
       (defclass ~(with-meta (symbol (str "java.nio." Self)) {:final true}) [] :extends Buffer
         Comparable
         (~(with-meta 'new {:private true}) [~this ~values ~(hint 'ByteBuffer bytes)] (~'super/new ~values ~bytes))
         (~(static 'allocate) [~length] (new ~Self (~new-array (checked-capacity ~length)) nil))
         (~(static 'wrap) [~values] (new ~Self ~values nil))
         (~(static 'wrap) [~values ~offset ~length] (Buffers/narrowTo (new ~Self ~values nil) ~offset ~length))

         ~@(map inherited '[mark reset rewind flip clear duplicate slice])
         ~(inherited 'position index)
         ~(inherited 'limit index)
         ~(inherited 'slice index length)
         ;; Loops call this, and an inherited method would first look for an override.
         (~(hint 'boolean 'hasRemaining) [~this] (Buffers/hasRemaining ~this))
         (~(hint array 'array) [~this] (~'super/.array ~this))
         (~(self 'compact) [~this] (Buffers/compact ~this))
         (~(self 'asReadOnlyBuffer) [~this] (Buffers/asReadOnly ~this))
         (~(hint 'ByteOrder 'order) [~this] (Buffers/order ~this))
         (~(hint 'int 'mismatch) [~this ~other] (Buffers/mismatch ~this ~other))
         (~'compareTo [~this ~'that] (Buffers/compare ~this ~'that))

         (~(hint element 'get) [~this] (~get-one ~this))
         (~(hint element 'get) [~this ~index] (~get-one ~this ~index))
         (~(self 'get) [~this ~values] (Buffers/get ~this ~values 0 (alength ~values)))
         (~(self 'get) [~this ~values ~offset ~length] (Buffers/get ~this ~values ~offset ~length))
         (~(self 'get) [~this ~index ~values] (Buffers/get ~this ~index ~values 0 (alength ~values)))
         (~(self 'get) [~this ~index ~values ~offset ~length] (Buffers/get ~this ~index ~values ~offset ~length))

         (~(self 'put) [~this ~value] (~put-one ~this ~value) ~this)
         (~(self 'put) [~this ~index ~value] (~put-one ~this ~index ~value) ~this)
         (~(self 'put) [~this ~values] (Buffers/put ~this ~values 0 (alength ~values)))
         (~(self 'put) [~this ~values ~offset ~length] (Buffers/put ~this ~values ~offset ~length))
         (~(self 'put) [~this ~index ~values] (Buffers/put ~this ~index ~values 0 (alength ~values)))
         (~(self 'put) [~this ~index ~values ~offset ~length] (Buffers/put ~this ~index ~values ~offset ~length))
         (~(self 'put) [~this ~other] (Buffers/putBuffer ~this ~other))
         (~(self 'put) [~this ~index ~other ~offset ~length] (Buffers/putBuffer ~this ~index ~other ~offset ~length)))

       (defn ~(symbol (str element "-view")) [~(hint 'ByteBuffer bytes)] (new ~Self (~new-array 0) ~bytes)))))

(defbuffer "Short" short shorts)
(defbuffer "Int" int ints)
(defbuffer "Long" long longs)
(defbuffer "Float" float floats)
(defbuffer "Double" double doubles)
