(ns java.security.byte-arrays
  "Steps on arrays of bytes that the classes of cryptography share."
  (:import (java.nio ByteBuffer)
           (java.util Arrays)))

(defn copy ^bytes [^bytes source] (when source (aclone source)))

(defn slice ^bytes [^bytes source ^long from ^long to] (Arrays/copyOfRange source (int from) (int to)))

(defn in-range? [^bytes source ^long offset ^long length]
  (and (some? source) (>= offset 0) (>= length 0) (<= (+ offset length) (alength source))))

(defn join ^bytes [parts]
  (let [joined (byte-array (reduce (fn [size ^bytes part] (+ (long size) (alength part))) 0 parts))]
    (reduce (fn [at ^bytes part]
              (System/arraycopy part 0 joined at (alength part))
              (+ (long at) (alength part)))
            0 parts)
    joined))

(defn take-remaining ^bytes [^ByteBuffer buffer]
  (let [taken (byte-array (.remaining buffer))]
    (.get buffer taken)
    taken))

(defn put!
  "Copies all of `source` into `target`, and returns its length."
  ^long [^bytes source ^bytes target ^long offset]
  (System/arraycopy source 0 target offset (alength source))
  (alength source))

(defn fit
  "A big-endian number in exactly `size` bytes."
  ^bytes [^bytes number ^long size]
  (let [fitted (byte-array size), kept (min size (alength number))]
    (System/arraycopy number (- (alength number) kept) fitted (- size kept) kept)
    fitted))
