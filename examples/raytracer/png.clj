(ns raytracer.png
  "Encodes an image as a PNG file, with no compression. Bytes are numbers from 0 to 255.")

(def ^:private signature [137 80 78 71 13 10 26 10])

(def ^:private max-block-size 65535)

(defn- big-endian-32 [n]
  (for [shift [24 16 8 0]]
    (bit-and (bit-shift-right n shift) 0xff)))

(defn- little-endian-16 [n]
  [(bit-and n 0xff) (bit-and (bit-shift-right n 8) 0xff)])

(def ^:private crc-table
  (let [step (fn [crc]
               (cond-> (bit-shift-right crc 1)
                 (odd? crc) (bit-xor 0xedb88320)))]
    (mapv #(nth (iterate step %) 8) (range 256))))

(defn crc-32 [data]
  (bit-xor 0xffffffff
           (reduce (fn [crc octet]
                     (bit-xor (nth crc-table (bit-and (bit-xor crc octet) 0xff))
                              (bit-shift-right crc 8)))
                   0xffffffff
                   data)))

(defn adler-32 [data]
  (let [[low high] (reduce (fn [[low high] octet]
                             (let [low (mod (+ low octet) 65521)]
                               [low (mod (+ high low) 65521)]))
                           [1 0]
                           data)]
    (+ (* high 65536) low)))

(defn- stored-block
  "The deflate block that holds the vector's bytes from start on, as many as fit."
  [data start]
  (let [end (min (+ start max-block-size) (count data))
        size (- end start)]
    (concat [(if (= end (count data)) 1 0)]
            (little-endian-16 size)
            (little-endian-16 (bit-not size))
            (subvec data start end))))

(defn- zlib-stream [data]
  (concat [0x78 0x01]
          (mapcat #(stored-block data %) (range 0 (count data) max-block-size))
          (big-endian-32 (adler-32 data))))

(defn- png-chunk [kind data]
  (let [body (into (mapv int kind) data)]
    (concat (big-endian-32 (- (count body) (count kind)))
            body
            (big-endian-32 (crc-32 body)))))

(defn encode
  "Returns the file as a byte array. Each row holds the red, green and blue of its pixels in turn."
  [width rows]
  (let [eight-bit-rgb [8 2 0 0 0]
        header (concat (big-endian-32 width) (big-endian-32 (count rows)) eight-bit-rgb)
        no-filter 0
        scanlines (into [] (mapcat #(cons no-filter %)) rows)]
    (->> (concat signature
                 (png-chunk "IHDR" header)
                 (png-chunk "IDAT" (zlib-stream scanlines))
                 (png-chunk "IEND" []))
         (map unchecked-byte)
         byte-array)))
