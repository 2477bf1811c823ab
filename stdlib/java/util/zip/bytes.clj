(ns java.util.zip.bytes
  "Ranges of bytes, and the little-endian numbers of the gzip and zip formats."
  (:import (java.nio ByteBuffer)))

(defn check-range
  "The check of checksums, deflaters and inflaters. Streams throw the superclass of its exception."
  [^bytes array ^long offset ^long length]
  (when (or (neg? offset) (neg? length) (> (+ offset length) (alength array)))
    (throw (ArrayIndexOutOfBoundsException.
            (str "Range [" offset ", " offset " + " length ") out of bounds for length " (alength array))))))

(defn consume-buffer
  "Calls (f array offset length) for what remains in buffer, and then moves past that."
  [^ByteBuffer buffer f]
  (let [length (.remaining buffer)]
    (if (.hasArray buffer)
      (f (.array buffer) (+ (.arrayOffset buffer) (.position buffer)) length)
      (let [copy (byte-array length)]
        (.get buffer (.position buffer) copy)
        (f copy 0 length)))
    (.position buffer (.limit buffer))))

(defn u8 ^long [^bytes array ^long at] (bit-and (aget array at) 0xFF))
(defn u16 ^long [^bytes array ^long at] (bit-or (u8 array at) (bit-shift-left (u8 array (inc at)) 8)))
(defn u32 ^long [^bytes array ^long at] (bit-or (u16 array at) (bit-shift-left (u16 array (+ at 2)) 16)))
(defn i64 ^long [^bytes array ^long at] (bit-or (u32 array at) (bit-shift-left (u32 array (+ at 4)) 32)))

(defn put-number
  "Gives the index after it, as does `put-bytes`."
  ^long [^bytes out ^long at ^long size ^long number]
  (dotimes [i size] (aset out (+ at i) (unchecked-byte (bit-shift-right number (* 8 i)))))
  (+ at size))

(defn put-bytes ^long [^bytes out ^long at ^bytes array]
  (when array (System/arraycopy array 0 out at (alength array)))
  (+ at (count array)))

(defmacro record
  "The bytes of these fields. Each is a size and a number, or :bytes and an array or nil."
  [& fields]
  (let [out (gensym "out"), at (gensym "at")
        named (for [[size value] (partition 2 fields)] [size value (gensym "field")])]
    `(let [~@(mapcat (fn [[size value local]] [local (if (= :bytes size) value `(long ~value))]) named)
           ~out (byte-array (+ ~@(for [[size _ local] named] (if (= :bytes size) `(count ~local) `(long ~size)))))
           ~at 0
           ~@(mapcat (fn [[size _ local]]
                       [at (if (= :bytes size) `(put-bytes ~out ~at ~local) `(put-number ~out ~at ~size ~local))])
                     named)]
       ~out)))

(defn new-buffer ^bytes [^long size]
  (when-not (pos? size) (throw (IllegalArgumentException. "buffer size <= 0")))
  (byte-array size))
