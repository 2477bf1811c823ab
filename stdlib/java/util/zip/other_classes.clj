(ns java.util.zip.other-classes
  "The checksums, and the streams that keep one."
  (:require [java.io.stream-parts :refer [skip-by-reading]]
            [java.util.zip.bytes :refer [check-range]]
            [java.util.zip.checksum]
            [kiln.class :refer [defclass]])
  (:import (java.io FilterInputStream FilterOutputStream InputStream OutputStream)
           (java.util.zip Checksum)
           (kiln.lang Zlib)))

(defclass java.util.zip.CRC32 [^:unsynchronized-mutable ^long sum]
  Checksum
  (new [_])
  (^void update [_ ^int number] (set! sum (Zlib/crcOfByte sum number)))
  (^void update [_ ^bytes array ^int offset ^int length]
    (check-range array offset length)
    (set! sum (Zlib/crc sum array offset length)))
  (^long getValue [_] sum)
  (^void reset [_] (set! sum 0)))

(defclass java.util.zip.Adler32 [^:unsynchronized-mutable ^long sum]
  Checksum
  (new [_] (set! sum 1))
  (^void update [_ ^int number] (set! sum (Zlib/adlerOfByte sum number)))
  (^void update [_ ^bytes array ^int offset ^int length]
    (check-range array offset length)
    (set! sum (Zlib/adler sum array offset length)))
  (^long getValue [_] sum)
  (^void reset [_] (set! sum 1)))

(defclass java.util.zip.CheckedInputStream [^InputStream in ^Checksum checksum] :extends FilterInputStream
  (new [_ ^InputStream in ^Checksum checksum] (super/new in))
  (^int read [_]
    (let [number (.read in)]
      (when-not (neg? number) (.update checksum number))
      number))
  (^int read [_ ^bytes array ^int offset ^int length]
    (let [n (.read in array offset length)]
      (when-not (neg? n) (.update checksum array offset n))
      n))
  (^long skip [this ^long wanted] (skip-by-reading this wanted))
  (^Checksum getChecksum [_] checksum))

(defclass java.util.zip.CheckedOutputStream [^OutputStream out ^Checksum checksum] :extends FilterOutputStream
  (new [_ ^OutputStream out ^Checksum checksum] (super/new out))
  (^void write [_ ^int number]
    (.write out number)
    (.update checksum number))
  (^void write [_ ^bytes array ^int offset ^int length]
    (.write out array offset length)
    (.update checksum array offset length))
  (^Checksum getChecksum [_] checksum))
