(ns java.net.http.web-socket-frames
  "The frames of RFC 6455, as a client writes and reads them."
  (:import (java.io DataInputStream)
           (java.net ProtocolException)
           (java.nio ByteBuffer)
           (java.security SecureRandom)))

(def ^:const continuation 0)
(def ^:const text 1)
(def ^:const binary 2)
(def ^:const close 8)
(def ^:const ping 9)
(def ^:const pong 10)

(def ^:const largest-control 125)

(defn frame
  "A masked frame with the payload."
  ^bytes [opcode last? ^bytes payload ^SecureRandom random]
  (let [size (alength payload)
        out (ByteBuffer/allocate (+ size (cond (< size 126) 6 (< size 65536) 8 :else 14)))
        mask (byte-array 4)]
    (.nextBytes random mask)
    (.put out (unchecked-byte (bit-or (long opcode) (if last? 128 0))))
    (cond (< size 126) (.put out (unchecked-byte (+ 128 size)))
          (< size 65536) (doto out (.put (unchecked-byte 254)) (.putShort (unchecked-short size)))
          :else (doto out (.put (unchecked-byte 255)) (.putLong size)))
    (let [start (.position (.put out mask)), content (.array out)]
      (dotimes [i size]
        (aset content (+ start i) (unchecked-byte (bit-xor (aget payload i) (aget mask (bit-and i 3))))))
      content)))

(defn violation [^String reason] (throw (ProtocolException. reason)))

(defn read-header
  "The :opcode, :last? and :size of the next frame."
  [^DataInputStream in]
  (let [flags (.readUnsignedByte in), length (.readUnsignedByte in)
        opcode (long (bit-and flags 15)), last? (bit-test flags 7)
        size (long (case length 126 (.readUnsignedShort in) 127 (.readLong in) length))]
    (cond (pos? (bit-and flags 0x70)) (violation "Unexpected rsv bit")
          (bit-test length 7) (violation "Masked frame received")
          (> (bit-and opcode 7) 2) (violation (str "Unexpected opcode " opcode))
          (neg? size) (violation (str "Negative payload length: " size))
          (and (>= length 126) (< size (if (== length 126) 126 65536)))
          (violation (str "Not minimally-encoded payload length:" size))
          (and (>= opcode close) (not last?)) (violation (str "Fragmented control frame " opcode))
          (and (>= opcode close) (> size largest-control)) (violation (str "Control frame's payload length " size))
          :else {:opcode opcode :last? last? :size size})))

(defn sendable-status? [status]
  (and (<= 1000 status 4999) (not (<= 1016 status 2999))
       (not (#{1002 1003 1004 1005 1006 1007 1009 1010 1012 1013 1014 1015} status))))

(defn receivable-status? [status]
  (and (<= 1000 status 65535) (not (<= 1016 status 2999)) (not (#{1004 1005 1006 1010 1014 1015} status))))
