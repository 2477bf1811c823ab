(ns clojure.math
  "The functions of java.lang.Math on longs and doubles. Each converts its arguments, so calls need
  no hints and box nothing.")

(def ^:const E "The base of natural logarithms." 2.718281828459045)
(def ^:const PI "The circumference of a circle divided by its diameter." 3.141592653589793)

;; Angles, in radians

(defn sin
  "Returns the sine of the angle a."
  ^double [^double a]
  (Math/sin a))

(defn cos
  "Returns the cosine of the angle a."
  ^double [^double a]
  (Math/cos a))

(defn tan
  "Returns the tangent of the angle a."
  ^double [^double a]
  (Math/tan a))

(defn asin
  "Returns the angle from -pi/2 to pi/2 whose sine is a."
  ^double [^double a]
  (Math/asin a))

(defn acos
  "Returns the angle from 0 to pi whose cosine is a."
  ^double [^double a]
  (Math/acos a))

(defn atan
  "Returns the angle from -pi/2 to pi/2 whose tangent is a."
  ^double [^double a]
  (Math/atan a))

(defn atan2
  "Returns the angle, from -pi to pi, of the point (x, y)."
  ^double [^double y ^double x]
  (Math/atan2 y x))

(defn to-radians
  "Converts an angle in degrees to radians."
  ^double [^double deg]
  (Math/toRadians deg))

(defn to-degrees
  "Converts an angle in radians to degrees."
  ^double [^double r]
  (Math/toDegrees r))

(defn sinh
  "Returns the hyperbolic sine of x."
  ^double [^double x]
  (Math/sinh x))

(defn cosh
  "Returns the hyperbolic cosine of x."
  ^double [^double x]
  (Math/cosh x))

(defn tanh
  "Returns the hyperbolic tangent of x."
  ^double [^double x]
  (Math/tanh x))

;; Powers and logarithms

(defn pow
  "Returns a to the power b."
  ^double [^double a ^double b]
  (Math/pow a b))

(defn sqrt
  "Returns the square root of a, or NaN if a is negative."
  ^double [^double a]
  (Math/sqrt a))

(defn cbrt
  "Returns the cube root of a."
  ^double [^double a]
  (Math/cbrt a))

(defn hypot
  "Returns the distance of the point (x, y) from the origin, with no overflow on the way."
  ^double [^double x ^double y]
  (Math/hypot x y))

(defn exp
  "Returns e to the power a."
  ^double [^double a]
  (Math/exp a))

(defn expm1
  "Returns e to the power x, less 1, precisely even for x near 0."
  ^double [^double x]
  (Math/expm1 x))

(defn log
  "Returns the natural logarithm of a."
  ^double [^double a]
  (Math/log a))

(defn log10
  "Returns the logarithm of a to base 10."
  ^double [^double a]
  (Math/log10 a))

(defn log1p
  "Returns the natural logarithm of 1 + x, precisely even for x near 0."
  ^double [^double x]
  (Math/log1p x))

;; Rounding and signs

(defn floor
  "Rounds a down to a whole double."
  ^double [^double a]
  (Math/floor a))

(defn ceil
  "Rounds a up to a whole double."
  ^double [^double a]
  (Math/ceil a))

(defn rint
  "Rounds a to the nearest whole double; a half goes to the even one."
  ^double [^double a]
  (Math/rint a))

(defn round
  "Rounds a to the nearest long; a half goes up, and NaN gives 0."
  ^long [^double a]
  (Math/round a))

(defn IEEE-remainder
  "Returns dividend less the multiple of divisor that is nearest to it."
  ^double [^double dividend ^double divisor]
  (Math/IEEEremainder dividend divisor))

(defn signum
  "Returns 1.0 or -1.0 by the sign of d; a zero or NaN stays as it is."
  ^double [^double d]
  (Math/signum d))

(defn copy-sign
  "Returns magnitude with the sign of `sign`."
  ^double [^double magnitude ^double sign]
  (Math/copySign magnitude sign))

;; Longs

(defn add-exact
  "Returns x plus y. Throws ArithmeticException on overflow."
  ^long [^long x ^long y]
  (Math/addExact x y))

(defn subtract-exact
  "Returns x minus y. Throws ArithmeticException on overflow."
  ^long [^long x ^long y]
  (Math/subtractExact x y))

(defn multiply-exact
  "Returns x times y. Throws ArithmeticException on overflow."
  ^long [^long x ^long y]
  (Math/multiplyExact x y))

(defn increment-exact
  "Returns a plus one. Throws ArithmeticException on overflow."
  ^long [^long a]
  (Math/incrementExact a))

(defn decrement-exact
  "Returns a minus one. Throws ArithmeticException on overflow."
  ^long [^long a]
  (Math/decrementExact a))

(defn negate-exact
  "Negates a. Throws ArithmeticException on overflow."
  ^long [^long a]
  (Math/negateExact a))

(defn floor-div
  "Divides x by y and rounds down."
  ^long [^long x ^long y]
  (Math/floorDiv x y))

(defn floor-mod
  "Returns what floor-div leaves over, which has the sign of y."
  ^long [^long x ^long y]
  (Math/floorMod x y))

;; The representation of doubles

(defn ulp
  "Returns the gap from d to the next double of greater magnitude."
  ^double [^double d]
  (Math/ulp d))

(defn get-exponent
  "Returns the power of two in the representation of d."
  [^double d]
  (Math/getExponent d))

(defn next-after
  "Returns the neighbour of start on the side of direction."
  ^double [^double start ^double direction]
  (Math/nextAfter start direction))

(defn next-up
  "Returns the least double above d."
  ^double [^double d]
  (Math/nextUp d))

(defn next-down
  "Returns the greatest double below d."
  ^double [^double d]
  (Math/nextDown d))

(defn scalb
  "Returns d times 2 to the power scale-factor."
  ^double [^double d scale-factor]
  (Math/scalb d (int scale-factor)))

;; Randomness

(defn random
  "Returns a random double from 0 up to, but not including, 1."
  ^double []
  (Math/random))
