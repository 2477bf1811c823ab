(ns library.number-library
  "Parsing and formatting numbers, Math, Random, UUID and arrays."
  (:require [clojure.math :as math])
  (:import (java.util Arrays Random UUID)))

(defmacro show [label & forms]
  `(prn '~label ~@(for [form forms]
                    `(try ~form (catch Exception e# (symbol (.getSimpleName (class e#))))))))

(defn parsing []
  (show longs (Long/parseLong "+5") (Long/parseLong "+-5") (Long/parseLong "z" 36) (Long/parseLong "1" 37) (parse-long "٤٢")
        (Byte/parseByte "128") (Long/decode "-0x1F") (Integer/decode "#ff") (Long/decode "010") (Long/decode "0x-1")
        (Long/parseUnsignedLong "18446744073709551615") (Integer/parseUnsignedInt "-1") (Integer/valueOf "12") (parse-long 1))
  (show doubles (mapv parse-double ["1e400" "-1e-400" "0x1.8p1" "0x1" "1f" "1ff" "inf" "nan" "+Infinity" "." "1e" "" "\t1\n"])
        (Float/parseFloat "0.1") (Double/parseDouble "x") (Float/toString 1e7) Float/MIN_VALUE Double/MIN_NORMAL)
  (show exact (bigdec "+.5e2") (bigdec "1e") (bigdec ".-5") (bigdec "1e9999999999") (bigint "-007") (BigInteger. "zz" 36)
        (str (.pow (biginteger -7) 151)) (.nextProbablePrime (.pow BigInteger/TEN 30))))

(defn formatting []
  (doseq [[pattern & args] [["%5b|%-5B|%.2b|%h|%10.3S|%<s" nil 1 true "a" "straße"] ["%d|%x|%c|%.2f" nil nil nil nil]
                            ["%,012d|%(,d|%(08d|%+d|%#o|%#010X" -1234567 -1000 -5 0 8 255] ["%x|%x|%o" (int -1) (byte -1) (short -1)]
                            ["%x|%+#x|%(d" (biginteger -255) (biginteger 255) (biginteger -1)] ["%c|%C|%3c" (int 128512) \é \a]
                            ["%(f|%+f|%010f|%E" ##-Inf ##Inf ##NaN ##Inf] ["%f|%#.0f|%.0e|%e|%g|%.0g" -0.0 2.5 95.0 0.0 0.0 15.0]
                            ["%g|%g|%g|%,g" 0.0001 0.00001 999999.5 123456.0] ["%.1f|%e|%g|%,.3f" 0.25M 12345.678M 1e-7M 1e7M]
                            ["%f|%s|%a|%A|%.1a" (float 0.1) (float 0.1) 1.0 -0.1 1.99] ["%3$s %s %1$s %s %5%|%-3%|" 1 2 3]
                            ["%"] ["%-d" 1] ["%--5d" 1] ["%+s" 1] ["%.1d" 1] ["%+ d" 1] ["%+x" 1] ["%,e" 1.0] ["%5n"] ["%<s" 1]
                            ["%c" 97] ["%c" (int -1)] ["%.f" 1.0] ["%D" 1] ["%f" 1/2] ["%2$s" 1]]]
    (show format pattern (apply format pattern args))))

(defn mathematics []
  (show pow (math/pow 1 ##NaN) (math/pow -1 ##Inf) (math/pow ##NaN 0) (math/pow -8 1/3) (math/pow -0.0 -1) (math/pow 10 15) (math/cbrt 27))
  (show round (mapv math/round [0.49999999999999994 -0.5 -0.51 4503599627370497.0 1e300 ##-Inf ##NaN]) (Math/round (float 1e20)) (math/rint 2.5))
  (show signs (math/signum -0.0) (math/copy-sign 2 -0.0) (Math/abs Integer/MIN_VALUE) (Math/min 0.0 -0.0) (Math/max 1 2) (math/IEEE-remainder 7 2))
  (show neighbours (math/next-up 0.0) (math/next-after 1 0) (math/ulp ##-Inf) (math/scalb 3 -1) (math/get-exponent 0.0) (Math/nextUp (float 1)))
  (show exact (math/add-exact Long/MAX_VALUE 1) (Math/addExact Integer/MAX_VALUE (int 1)) (Math/toIntExact 5) (math/floor-div -7 2) (math/floor-mod 7 0))
  (show angles (math/to-degrees math/PI) (math/to-radians 90) (math/atan2 0 -1) (math/hypot 3 4) (math/log10 1000) (math/log math/E))
  (show chance (every? #(<= 0 % 9) (repeatedly 100 #(rand-int 10))) (< (rand) 1) (< 50 (count (set (repeatedly 100 math/random)))))
  (let [r (Random. 42)]
    (show Random (.nextInt r) (.nextInt r 10) (.nextInt r 16) (.nextInt r -5 7) (.nextInt r Integer/MIN_VALUE Integer/MAX_VALUE) (.nextLong r)
          (.nextLong r 1000) (.nextLong r -8 8) (.nextDouble r) (.nextDouble r 1.0 3.0) (.nextFloat r) (.nextBoolean r)
          (format "%.12f %.12f" (.nextGaussian r) (.nextGaussian r)) (vec (doto (byte-array 5) (->> (.nextBytes r)))) (.nextInt r 0)))
  (let [id (random-uuid)]
    (show UUID (.version id) (.variant id) (= id (parse-uuid (str id))) (parse-uuid "1-2-3-4-5") (parse-uuid "1-2-3-4") (parse-uuid "1-2-3-4-5-6")
          (parse-uuid "g-2-3-4-5") (hash (UUID. -1 2)) (compare (UUID. -1 0) (UUID. 1 0)))))

(defn store [array value] (aset array 0 value) (vec array))

(defn arrays []
  (show making (vec (char-array 2 \a)) (vec (byte-array 2 1)) (vec (short-array [70000])) (vec (boolean-array [1])) (vec (char-array [97]))
        (vec (float-array 3 [1/3])) (vec (long-array nil)) (vec (object-array '(1 nil))) (to-array 1) (vec (to-array "ab")))
  (show classes (mapv #(.getName (class %)) [(into-array []) (into-array [:a]) (make-array String 1 1) (make-array Double/TYPE 0 0) (to-array-2d [])])
        (vec (into-array Double/TYPE [1 (float 2)])) (vec (into-array Byte/TYPE [200])) (vec (into-array Number [1 2.0])) (make-array Long/TYPE 0 -1))
  (show stores (store (long-array 1) (int 1)) (store (int-array 1) 5) (store (double-array 1) 1) (store (byte-array 1) 1) (store (into-array ["a"]) 1)
        (apply aset (double-array 1) [0 1]) (aset-long (int-array 1) 0 1) (aset-int (object-array 1) 0 1) (aset-byte (byte-array 1) 0 200)
        (let [grid (make-array Character/TYPE 2 2)] (aset-char grid 1 0 97) (aget grid 1 0)) (longs (identity (int-array 1))))
  (let [a (double-array [3 ##NaN -0.0 0.0 -1]) words (into-array ["bb" "c" "aa" "b"]) ns (int-array [9 7 5 3 1])]
    (show sorting (vec (doto a Arrays/sort)) (vec (doto ns (Arrays/sort 1 4))) (into [] (doto ^objects words (Arrays/sort #(< (count %1) (count %2)))))
          (vec (doto ^objects words Arrays/sort)) (Arrays/binarySearch a 3.0) (Arrays/binarySearch a 1.0) (Arrays/sort ns 3 2) (Arrays/sort ns 0 9))
    (show copies (vec (Arrays/copyOf ns 7)) (vec (Arrays/copyOfRange ns 3 6)) (Arrays/copyOfRange ns 2 1) (Arrays/copyOf ns -1)
          (vec (doto (long-array 3) (Arrays/fill 1 2 7))) (vec (amap a i _ (- (aget a i)))) (Arrays/asList words))
    (show contents (Arrays/equals a (aclone a)) (Arrays/equals ns (int-array 5)) (Arrays/toString a) (Arrays/hashCode ns) (Arrays/hashCode a)
          (Arrays/deepToString (object-array [ns nil (to-array [1 :a])])) (Arrays/deepEquals (to-array-2d [[1]]) (to-array-2d [[1]]))
          (Arrays/deepHashCode (to-array-2d [[1 2] []])))))

(defn typed-vectors []
  (let [v (vector-of :byte 1 2.9 3)]
    (show vector-of v (class v) (map class v) (conj v 200) (assoc v 0 9.5) (assoc v 9 1) (into (empty v) [4.5]) (pop v) (peek v) (v 1) (rseq v)
          (subvec v 1) (= v [1 2 3]) (= [1 2 3] v) (= (hash v) (hash [1 2 3])) (compare v [1 2 4]) (compare [1 2 4] v) (reduce + v)
          (reduce-kv + 0 v) (meta (conj (with-meta v {:a 1}) 1)) (vector? v) (vec v) (vector-of :char 97) (vector-of :float 0.1) (vector-of :text))))

(defn -main [& _]
  (parsing)
  (formatting)
  (mathematics)
  (arrays)
  (typed-vectors))
