(ns gzip.zlib
  "Streams in the gzip format, by calling the C library zlib."
  (:include "zlib.h")
  (:import (java.io InputStream OutputStream)))

(def ^:const buffer-size 65536)

;; zlib's way to ask for the largest window, with a gzip header.
(def ^:const gzip-window (+ 15 16))

(defn crc32
  "The checksum of a byte array."
  [^bytes data]
  (cpp/crc32 0 data (alength data)))

(defn- check
  "Returns zlib's status, unless it is an error. Having no input left is none."
  [status message]
  (if (or (>= status cpp/Z_OK) (= status cpp/Z_BUF_ERROR))
    status
    (throw (ex-info (str "zlib: " (or message (cpp/zError status))) {:status status}))))

(defn- pump
  "Moves bytes from in to out until step says that the stream has ended. box holds a
  z_stream, and step takes whether the input is exhausted."
  [box step ^InputStream in ^OutputStream out]
  (let [stream (cpp/unbox (:* z_stream) box)
        input (byte-array buffer-size)
        output (byte-array buffer-size)]
    (loop [exhausted false]
      (let [size (if (and (zero? (.-avail_in stream)) (not exhausted)) (.read in input) 0)
            exhausted (or exhausted (neg? size))]
        (when (pos? size)
          (set! (.-next_in stream) input)
          (set! (.-avail_in stream) size))
        (set! (.-next_out stream) output)
        (set! (.-avail_out stream) buffer-size)
        (let [status (check (step exhausted) (.-msg stream))]
          (.write out output 0 (- buffer-size (.-avail_out stream)))
          (cond (= status cpp/Z_STREAM_END) nil
                (= status cpp/Z_BUF_ERROR) (throw (ex-info "zlib: the input ends early" {:status status}))
                :else (recur exhausted)))))))

(defn compress
  "Writes all of an InputStream to an OutputStream, compressed at a level from 0 to 9."
  [in out level]
  (let [stream (cpp/new z_stream)]
    (try
      (check (cpp/deflateInit2 stream level cpp/Z_DEFLATED gzip-window 8 cpp/Z_DEFAULT_STRATEGY) nil)
      (pump (cpp/box stream) #(cpp/deflate stream (if % cpp/Z_FINISH cpp/Z_NO_FLUSH)) in out)
      (finally
        (cpp/deflateEnd stream)
        (cpp/delete stream)))))

(defn decompress
  "Writes the first compressed file in an InputStream to an OutputStream."
  [in out]
  (let [stream (cpp/new z_stream)]
    (try
      (check (cpp/inflateInit2 stream gzip-window) nil)
      (pump (cpp/box stream) (fn [_] (cpp/inflate stream cpp/Z_NO_FLUSH)) in out)
      (finally
        (cpp/inflateEnd stream)
        (cpp/delete stream)))))
