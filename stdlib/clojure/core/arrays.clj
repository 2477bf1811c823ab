;; JVM arrays.
;; A body that seems to call itself is the analyzer's primitive of that name.
(in-ns 'clojure.core)

(defn make-array
  "Returns a cleared array of the class `type`, with one dimension for each length."
  ([type len] (kiln.lang.Arrays/makeArray type (int len)))
  ([type dim & more-dims] (kiln.lang.Arrays/makeNestedArray type (cons dim more-dims))))

(defn object-array
  "Returns an Object array of the given size, or of the items of a collection."
  ^objects [size-or-seq]
  (kiln.lang.Arrays/objectArrayFrom size-or-seq))

(defn to-array
  "Returns an Object array of the items of coll."
  ^objects [coll]
  (kiln.lang.Arrays/toObjectArray coll))

(defn to-array-2d
  "Returns an array with an Object array for each collection in coll."
  ^"[[Ljava.lang.Object;" [coll]
  (into-array (class (object-array 0)) (map to-array (.toArray ^java.util.Collection coll))))

(defn into-array
  "Returns an array of the items of aseq. Its class of element is `type`, or the first item's."
  ([aseq] (kiln.lang.Arrays/intoArray aseq))
  ([type aseq] (kiln.lang.Arrays/intoTypedArray type aseq)))

;; With one argument, these take a size or a collection. With two, they take a size and either one
;; value for every element or a collection of the first elements.

(defn long-array
  "Returns an array of longs of the given size or contents."
  (^longs [size-or-seq] (kiln.lang.Arrays/longArrayFrom size-or-seq))
  (^longs [size init-val-or-seq]
   (kiln.lang.Arrays/longArrayFilled (int (num size)) init-val-or-seq)))

(defn int-array
  "Returns an array of ints of the given size or contents."
  (^ints [size-or-seq] (kiln.lang.Arrays/intArrayFrom size-or-seq))
  (^ints [size init-val-or-seq]
   (kiln.lang.Arrays/intArrayFilled (int (num size)) init-val-or-seq)))

(defn short-array
  "Returns an array of shorts of the given size or contents."
  (^shorts [size-or-seq] (kiln.lang.Arrays/shortArrayFrom size-or-seq))
  (^shorts [size init-val-or-seq]
   (kiln.lang.Arrays/shortArrayFilled (int (num size)) init-val-or-seq)))

(defn byte-array
  "Returns an array of bytes of the given size or contents."
  (^bytes [size-or-seq] (kiln.lang.Arrays/byteArrayFrom size-or-seq))
  (^bytes [size init-val-or-seq]
   (kiln.lang.Arrays/byteArrayFilled (int (num size)) init-val-or-seq)))

(defn double-array
  "Returns an array of doubles of the given size or contents."
  (^doubles [size-or-seq] (kiln.lang.Arrays/doubleArrayFrom size-or-seq))
  (^doubles [size init-val-or-seq]
   (kiln.lang.Arrays/doubleArrayFilled (int (num size)) init-val-or-seq)))

(defn float-array
  "Returns an array of floats of the given size or contents."
  (^floats [size-or-seq] (kiln.lang.Arrays/floatArrayFrom size-or-seq))
  (^floats [size init-val-or-seq]
   (kiln.lang.Arrays/floatArrayFilled (int (num size)) init-val-or-seq)))

(defn char-array
  "Returns an array of chars of the given size or contents."
  (^chars [size-or-seq] (kiln.lang.Arrays/charArrayFrom size-or-seq))
  (^chars [size init-val-or-seq]
   (kiln.lang.Arrays/charArrayFilled (int (num size)) init-val-or-seq)))

(defn boolean-array
  "Returns an array of booleans of the given size or contents."
  (^booleans [size-or-seq] (kiln.lang.Arrays/booleanArrayFrom size-or-seq))
  (^booleans [size init-val-or-seq]
   (kiln.lang.Arrays/booleanArrayFilled (int (num size)) init-val-or-seq)))

(defn longs "Casts xs to long[]." ^longs [xs] (kiln.lang.Arrays/longArrayCast xs))
(defn ints "Casts xs to int[]." ^ints [xs] (kiln.lang.Arrays/intArrayCast xs))
(defn shorts "Casts xs to short[]." ^shorts [xs] (kiln.lang.Arrays/shortArrayCast xs))
(defn bytes "Casts xs to byte[]." ^bytes [xs] (kiln.lang.Arrays/byteArrayCast xs))
(defn doubles "Casts xs to double[]." ^doubles [xs] (kiln.lang.Arrays/doubleArrayCast xs))
(defn floats "Casts xs to float[]." ^floats [xs] (kiln.lang.Arrays/floatArrayCast xs))
(defn chars "Casts xs to char[]." ^chars [xs] (kiln.lang.Arrays/charArrayCast xs))
(defn booleans "Casts xs to boolean[]." ^booleans [xs] (kiln.lang.Arrays/booleanArrayCast xs))

(defn bytes? "Returns true if x is an array of bytes." [x] (kiln.lang.Arrays/isByteArray x))

;; Elements

(defn alength "Returns the number of elements of the array." [array] (alength array))
(defn aclone "Returns a shallow copy of the array." [array] (kiln.lang.Arrays/cloneArray array))

(defn aget
  "Returns the element at idx. Further indices go into nested arrays."
  ([array idx] (aget array idx))
  ([array idx & idxs] (reduce aget (aget array idx) idxs)))

(defn- store-nested
  "Calls `store` on the innermost array. `path` is the indices that lead there, and then a value."
  [store array path]
  (if (nnext path)
    (recur store (aget array (first path)) (next path))
    (store array (first path) (second path))))

(defn aset
  "Stores val at idx and returns it. Further indices go into nested arrays."
  ([array idx val] (kiln.lang.Arrays/arrayStore array (int idx) val))
  ([array idx idx2 & idxv] (store-nested aset array (list* idx idx2 idxv))))

(defn aset-long
  "Like aset, but first converts val to a long."
  ([array idx val] (kiln.lang.Arrays/primitiveArrayStore array (int idx) (long val)) val)
  ([array idx idx2 & idxv] (store-nested aset-long array (list* idx idx2 idxv))))

(defn aset-int
  "Like aset, but first converts val to an int."
  ([array idx val] (kiln.lang.Arrays/primitiveArrayStore array (int idx) (int val)) val)
  ([array idx idx2 & idxv] (store-nested aset-int array (list* idx idx2 idxv))))

(defn aset-short
  "Like aset, but first converts val to a short."
  ([array idx val] (kiln.lang.Arrays/primitiveArrayStore array (int idx) (short val)) val)
  ([array idx idx2 & idxv] (store-nested aset-short array (list* idx idx2 idxv))))

(defn aset-byte
  "Like aset, but first converts val to a byte."
  ([array idx val] (kiln.lang.Arrays/primitiveArrayStore array (int idx) (byte val)) val)
  ([array idx idx2 & idxv] (store-nested aset-byte array (list* idx idx2 idxv))))

(defn aset-double
  "Like aset, but first converts val to a double."
  ([array idx val] (kiln.lang.Arrays/primitiveArrayStore array (int idx) (double val)) val)
  ([array idx idx2 & idxv] (store-nested aset-double array (list* idx idx2 idxv))))

(defn aset-float
  "Like aset, but first converts val to a float."
  ([array idx val] (kiln.lang.Arrays/primitiveArrayStore array (int idx) (float val)) val)
  ([array idx idx2 & idxv] (store-nested aset-float array (list* idx idx2 idxv))))

(defn aset-char
  "Like aset, but first converts val to a char."
  ([array idx val] (kiln.lang.Arrays/primitiveArrayStore array (int idx) (char val)) val)
  ([array idx idx2 & idxv] (store-nested aset-char array (list* idx idx2 idxv))))

(defn aset-boolean
  "Like aset, but first converts val to a boolean."
  ([array idx val] (kiln.lang.Arrays/primitiveArrayStore array (int idx) (boolean val)) val)
  ([array idx idx2 & idxv] (store-nested aset-boolean array (list* idx idx2 idxv))))

;; Loops

(defmacro amap
  "Returns a copy of the array a, named ret, with each element set to expr for its index idx."
  [a idx ret expr]
  `(let [source# ~a
         end# (alength source#)
         ~ret (aclone source#)]
     (loop [~idx 0]
       (when (< ~idx end#)
         (aset ~ret ~idx ~expr)
         (recur (unchecked-inc ~idx))))
     ~ret))

(defmacro areduce
  "Starts ret at init, sets it to expr for each index idx of the array a, and returns it."
  [a idx ret init expr]
  `(let [end# (alength ~a)]
     (loop [~idx 0
            ~ret ~init]
       (if (< ~idx end#)
         (recur (unchecked-inc ~idx) ~expr)
         ~ret))))
