(ns java.io.stream-parts
  "Methods that streams in Clojure share. Such a stream does its work in those that take a range of an array."
  (:import (java.io IOException InputStream OutputStream)))

(defn read-one ^long [^InputStream in]
  (let [one (byte-array 1)]
    (if (neg? (.read in one 0 1)) -1 (bit-and (aget one 0) 0xFF))))

(defn write-one [^OutputStream out ^long number]
  (.write out (doto (byte-array 1) (aset 0 (unchecked-byte number))) 0 1))

(defn skip-by-reading ^long [^InputStream in ^long wanted]
  (let [scrap (byte-array (min (max wanted 0) 4096))]
    (loop [skipped 0]
      (let [n (if (< skipped wanted) (.read in scrap 0 (int (min (- wanted skipped) (alength scrap)))) -1)]
        (if (neg? n) skipped (recur (+ skipped n)))))))

(defn check-open [closed?]
  (when closed? (throw (IOException. "Stream closed"))))
