;; Arithmetic, comparison and bit operations.
;;
;; The analyzer turns a direct call of most of these into a primitive, so a body that seems to call
;; itself is that primitive. The definitions serve `apply`, `reduce` and other uses as a value.
(in-ns 'clojure.core)

(defn +
  "Returns the sum of the numbers, or 0 for none. Throws if a long overflows."
  ([] 0)
  ([x] (kiln.lang.Numbers/toNumber x))
  ([x y] (+ x y))
  ([x y & more] (reduce + (+ x y) more)))

(defn -
  "Negates x, or subtracts the other numbers from it. Throws if a long overflows."
  ([x] (- x))
  ([x y] (- x y))
  ([x y & more] (reduce - (- x y) more)))

(defn *
  "Returns the product of the numbers, or 1 for none. Throws if a long overflows."
  ([] 1)
  ([x] (kiln.lang.Numbers/toNumber x))
  ([x y] (* x y))
  ([x y & more] (reduce * (* x y) more)))

(defn /
  "Returns the reciprocal of x, or divides x by the other numbers. Integers give a ratio if needed."
  ([x] (/ 1 x))
  ([x y] (/ x y))
  ([x y & more] (reduce / (/ x y) more)))

(defn inc "Returns x plus one. Throws if a long overflows." [x] (inc x))
(defn dec "Returns x minus one. Throws if a long overflows." [x] (dec x))

(defn +'
  "Like +, but a sum too large for a long becomes a BigInt."
  ([] 0)
  ([x] (kiln.lang.Numbers/toNumber x))
  ([x y] (+' x y))
  ([x y & more] (reduce +' (+' x y) more)))

(defn -'
  "Like -, but a difference too large for a long becomes a BigInt."
  ([x] (-' x))
  ([x y] (-' x y))
  ([x y & more] (reduce -' (-' x y) more)))

(defn *'
  "Like *, but a product too large for a long becomes a BigInt."
  ([] 1)
  ([x] (kiln.lang.Numbers/toNumber x))
  ([x y] (*' x y))
  ([x y & more] (reduce *' (*' x y) more)))

(defn inc' "Like inc, but goes on to a BigInt after the largest long." [x] (+' x 1))
(defn dec' "Like dec, but goes on to a BigInt after the smallest long." [x] (+' x -1))

(defn quot "Divides num by div and drops the fraction." [num div] (quot num div))
(defn rem "Returns what quot leaves over, which has the sign of num." [num div] (rem num div))

(defn mod
  "Returns num modulo div, which has the sign of div."
  [num div]
  (kiln.lang.Numbers/modulo num div))

(defn abs "Returns the magnitude of a. The smallest long has none, and stays as it is." [a] (abs a))

(defn min
  "Returns the least of the numbers, or NaN if one is NaN."
  ([x] x)
  ([x y] (min x y))
  ([x y & more] (reduce min (min x y) more)))

(defn max
  "Returns the greatest of the numbers, or NaN if one is NaN."
  ([x] x)
  ([x y] (max x y))
  ([x y & more] (reduce max (max x y) more)))

;; Comparison

(defn- neighbours-satisfy?
  "Whether (related? a b) holds for each item of the seq `items` and the one before it."
  [related? previous items]
  (if items
    (let [item (first items)]
      (if (related? previous item) (recur related? item (next items)) false))
    true))

(defn <
  "Returns true if each number is less than the next."
  {:arglists '([x] [x y] [x y & more])}
  ([x] true)
  ([x y] (< x y))
  ([x y z] (and (< x y) (< y z)))
  ([x y z & more] (and (< x y) (< y z) (neighbours-satisfy? < z more))))

(defn <=
  "Returns true if each number is less than or equal to the next."
  {:arglists '([x] [x y] [x y & more])}
  ([x] true)
  ([x y] (<= x y))
  ([x y z] (and (<= x y) (<= y z)))
  ([x y z & more] (and (<= x y) (<= y z) (neighbours-satisfy? <= z more))))

(defn >
  "Returns true if each number is greater than the next."
  {:arglists '([x] [x y] [x y & more])}
  ([x] true)
  ([x y] (> x y))
  ([x y z] (and (> x y) (> y z)))
  ([x y z & more] (and (> x y) (> y z) (neighbours-satisfy? > z more))))

(defn >=
  "Returns true if each number is greater than or equal to the next."
  {:arglists '([x] [x y] [x y & more])}
  ([x] true)
  ([x y] (>= x y))
  ([x y z] (and (>= x y) (>= y z)))
  ([x y z & more] (and (>= x y) (>= y z) (neighbours-satisfy? >= z more))))

(defn ==
  "Returns true if the numbers have one value, whatever their types."
  {:arglists '([x] [x y] [x y & more])}
  ([x] true)
  ([x y] (== x y))
  ([x y z] (and (== x y) (== y z)))
  ([x y z & more] (and (== x y) (== y z) (neighbours-satisfy? == z more))))

(defn zero? "Returns true if the number is zero." [num] (zero? num))
(defn pos? "Returns true if the number is above zero." [num] (pos? num))
(defn neg? "Returns true if the number is below zero." [num] (neg? num))

;; Arithmetic that wraps around

(defn unchecked-add "Adds x and y. A long wraps around." [x y] (unchecked-add x y))
(defn unchecked-subtract "Subtracts y from x. A long wraps around." [x y] (unchecked-subtract x y))
(defn unchecked-multiply "Multiplies x by y. A long wraps around." [x y] (unchecked-multiply x y))
(defn unchecked-negate "Negates x. A long wraps around." [x] (unchecked-negate x))
(defn unchecked-inc "Returns x plus one. A long wraps around." [x] (unchecked-inc x))
(defn unchecked-dec "Returns x minus one. A long wraps around." [x] (unchecked-dec x))

(defn unchecked-add-int
  "Adds two ints, keeping the low 32 bits."
  [x y]
  (unchecked-int (+ (int x) (int y))))

(defn unchecked-subtract-int
  "Subtracts the int y from the int x, keeping the low 32 bits."
  [x y]
  (unchecked-int (- (int x) (int y))))

(defn unchecked-multiply-int
  "Multiplies two ints, keeping the low 32 bits."
  [x y]
  (unchecked-int (* (int x) (int y))))

(defn unchecked-divide-int
  "Divides the int x by the int y and drops the fraction, keeping the low 32 bits."
  [x y]
  (unchecked-int (quot (int x) (int y))))

(defn unchecked-remainder-int
  "Returns what is left over when the int x is divided by the int y."
  [x y]
  (unchecked-int (rem (int x) (int y))))

(defn unchecked-negate-int
  "Negates an int, keeping the low 32 bits."
  [x]
  (unchecked-int (- (int x))))

(defn unchecked-inc-int
  "Adds one to an int, keeping the low 32 bits."
  [x]
  (unchecked-int (inc (int x))))

(defn unchecked-dec-int
  "Subtracts one from an int, keeping the low 32 bits."
  [x]
  (unchecked-int (dec (int x))))

;; Bits. Every operand is a Long, Integer, Short or Byte, and a position counts modulo 64.

(defn bit-not "Inverts every bit of x." [x] (bit-not x))

(defn bit-and
  "Returns the bits that are set in all the arguments."
  ([x y] (bit-and x y))
  ([x y & more] (reduce bit-and (bit-and x y) more)))

(defn bit-or
  "Returns the bits that are set in any argument."
  ([x y] (bit-or x y))
  ([x y & more] (reduce bit-or (bit-or x y) more)))

(defn bit-xor
  "Returns the bits that are set in an odd number of the arguments."
  ([x y] (bit-xor x y))
  ([x y & more] (reduce bit-xor (bit-xor x y) more)))

(defn bit-and-not
  "Returns the bits of x that are set in no other argument."
  ([x y] (bit-and x (bit-not y)))
  ([x y & more] (reduce bit-and-not (bit-and-not x y) more)))

(defn bit-shift-left "Moves the bits of x up by n places." [x n] (bit-shift-left x n))

(defn bit-shift-right
  "Moves the bits of x down by n places, keeping its sign."
  [x n]
  (bit-shift-right x n))

(defn unsigned-bit-shift-right
  "Moves the bits of x down by n places, filling with zeros."
  [x n]
  (unsigned-bit-shift-right x n))

(defn bit-set "Returns x with bit n set." [x n] (bit-or x (bit-shift-left 1 n)))
(defn bit-clear "Returns x with bit n cleared." [x n] (bit-and-not x (bit-shift-left 1 n)))
(defn bit-flip "Returns x with bit n inverted." [x n] (bit-xor x (bit-shift-left 1 n)))
(defn bit-test "Returns true if bit n of x is set." [x n] (== 1 (bit-and (bit-shift-right x n) 1)))
