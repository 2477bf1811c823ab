(ns jdk.scanning
  (:import (java.io ByteArrayInputStream ByteArrayOutputStream StringReader)
           (java.math MathContext)
           (java.util Base64 HexFormat Locale PropertyResourceBundle Random ResourceBundle Scanner StringJoiner StringTokenizer)
           (java.util.regex MatchResult)))

(defmacro attempt [form] `(try ~form (catch Exception e# (symbol (.getName (class e#))))))
(defmacro show [& forms] `(do ~@(for [form forms] `(prn (attempt ~form)))))

(defn trickle [^String text]
  (let [in (StringReader. text)]
    (reify Readable
      (read [_ to] (let [unit (.read in)] (if (neg? unit) -1 (do (.put to (char unit)) 1)))))))

(defmacro scans
  "Shows what the calls give, on the text at once and a character at a time."
  [text & calls]
  `(doseq [~(with-meta 's {:tag `Scanner}) [(Scanner. ~text) (Scanner. ^Readable (trickle ~text))]]
     (prn ~(mapv (fn [call] `(attempt (let [value# (-> ~'s ~call)] (when-not (instance? Scanner value#) value#)))) calls))))

(defn scanners []
  (scans " 12 -1,234 x 300 1.5e2 TRUE 99999999999999999999 ff "
         .nextInt .nextLong .hasNextInt .nextInt .next .nextByte .nextShort .nextDouble .nextBoolean .hasNextLong .nextBigInteger
         (.nextInt 16) .hasNext .next)
  (scans "1\nab cd\r\n\nlast" .nextInt .nextLine .hasNext .nextLine .nextLine .hasNextLine .nextLine .hasNextLine .nextLine)
  (scans "a,,b, c," (.useDelimiter ",") .next .next .next .next .hasNext)
  (scans "1 ;  2;3" (.useDelimiter "\\s*;\\s*") .nextInt .nextInt .nextInt)
  (scans "all\nof it" (.useDelimiter "\\A") .next .hasNext)
  (scans "abc" (.useDelimiter "") .next .next .next .hasNext)
  (scans "1.234,5 1.5 NaN +7 12,34" (.useLocale Locale/GERMANY) .nextDouble .hasNextDouble .next .nextFloat .nextInt .nextBigDecimal)
  (scans "x=10 y=20\nz=30" (.findInLine "(\\w)=(\\d+)") (-> .match (.group 2)) (.findInLine "z") (.skip "\\s*y") (.skip "q")
         (.findWithinHorizon "z" 3) (.findWithinHorizon "\\d+" 0) (.hasNext "z.*") (.next "\\d") .next (-> .match .group) .close .next)
  (show (vec (.toList (.tokens (Scanner. "a b"))))
        (mapv MatchResult/.group (.toList (.findAll (Scanner. "a1b22") "\\d*")))
        (reduce + (map parse-long (iterator-seq (Scanner. (ByteArrayInputStream. (.getBytes (apply str (interpose " " (range 9000)))))))))))

(defn small-classes []
  (show (enumeration-seq (StringTokenizer. " a\tb  c "))
        (let [tokens (StringTokenizer. "a=1&&b" "=&" true)] [(.countTokens tokens) (.nextToken tokens) (.nextToken tokens "&")])
        (.nextToken (StringTokenizer. ""))
        (let [joiner (StringJoiner. ", " "[" "]")]
          [(str joiner) (str (.setEmptyValue joiner "none")) (str (-> joiner (.add "a") (.add nil) (.merge joiner))) (.length joiner)])
        (let [hex (-> (HexFormat/ofDelimiter ":") (.withPrefix "#") .withUpperCase)]
          [(.formatHex hex (byte-array [1 -85])) (vec (.parseHex hex "#01:#aB")) (str hex) (.toHexDigits hex (short -2))])
        [(.formatHex (HexFormat/of) (byte-array [0 127 -1]) 1 3) (vec (.parseHex (HexFormat/of) "00fF")) (.toHexDigits (HexFormat/of) 255)]
        [(HexFormat/fromHexDigits "ffffffff") (HexFormat/fromHexDigitsToLong "123456789") (HexFormat/isHexDigit (int \g))]
        (.parseHex (HexFormat/of) "abc")
        (.parseHex (HexFormat/of) "zz")
        (.parseHex (HexFormat/ofDelimiter ":") "00-11")
        (let [bundle (PropertyResourceBundle. (ByteArrayInputStream. (.getBytes "a=é\nb=2")))]
          [(.getString bundle "a") (.keySet bundle) (.containsKey bundle "c") (attempt (.getString bundle "c"))])
        (ResourceBundle/getBundle "no.such.bundle")
        (let [out (ByteArrayOutputStream.)]
          (with-open [encoding (.wrap (Base64/getMimeEncoder 8 (.getBytes "|")) out)]
            (.write encoding 1)
            (.write encoding (byte-array (range 12))))
          [(str out) (vec (.readAllBytes (.wrap (Base64/getMimeDecoder) (ByteArrayInputStream. (.toByteArray out)))))])
        (slurp (.wrap (Base64/getDecoder) (ByteArrayInputStream. (.getBytes "YQ!="))))
        (mapv #(vec (.splitWithDelimiters #":+" "a::b:c:" (int %))) [0 2 -1])
        [(BigInteger. (byte-array [1 2 3]) 1 2) (BigDecimal. (biginteger 12345) 2 (MathContext. "precision=3 roundingMode=UP"))
         (.bitLength (BigInteger/probablePrime 70 (Random. 1)))]))

(defn -main []
  (scanners)
  (small-classes))
