(ns library.pattern-and-number-edges
  "The edges of the short ways through regexes, text, numbers and java.util. Each line sums up many generated inputs."
  (:require [clojure.string :as str])
  (:import (java.math BigInteger)
           (java.util ArrayList Arrays Collection Collections HashSet LinkedHashSet Random UUID)
           (java.util.regex Matcher Pattern)))

(def ^Random random (Random. 17))

(defn- below [n] (.nextInt random (int n)))
(defn- pick [items] (nth items (below (count items))))
(defn- joined [most make] (str/join (repeatedly (below (inc most)) make)))

(defn- report [label results]
  (println label (count results) (hash (pr-str results))))

(defmacro ^:private attempt [& body]
  `(try ~@body (catch RuntimeException e# (.getSimpleName (class e#)))))

(def atoms
  ["a" "b" "A" "1" " " "-" "]" "}" "." "\\." "\\n" "\\r" "\\d" "\\D" "\\w" "\\W" "\\s" "\\S" "[ab]" "[^a]" "[a-c1]"
   "[^\\w-]" "[\\W1]" "[-a]" "[+--]" "[Z-a]" "[^\\S\\n]" "[a&b]" "[\\]^]" "\\Qa.\\E" "\\Q\\\\E" "é"])

(def quantifiers ["" "" "" "" "" "?" "*" "+" "??" "*?" "+?" "?+" "*+" "++" "{2}" "{0,2}" "{1,}" "{1,2}?" "{0}"])

(defn- alternatives [depth]
  (let [piece #(case (int (below (if (pos? depth) 8 6)))
                 0 (pick ["^" "$" "\\b" "(?=a|$)" "(?!\\w+ )" "(?<=[ab])" "(?<!\\s)"
                          "(?:a|\\W)+" "(b?\\w)*" "(a.?)+?" "(?:a?)*"])
                 (6 7) (str (pick ["(" "(?:"]) (alternatives (dec depth)) ")" (pick ["" "" "?" "??"]))
                 (str (pick atoms) (pick quantifiers)))]
    (str/join "|" (repeatedly (pick [1 1 2 3]) #(joined 3 piece)))))

(defn- bounds [^Matcher m found?]
  (when found? (mapv (fn [group] [(.start m (int group)) (.end m (int group))]) (range (inc (.groupCount m))))))

(defn- searches [^Pattern pattern ^String text]
  (let [m (.matcher pattern text)]
    [(bounds m (.matches m))
     (bounds m (.lookingAt m))
     (do (.reset m) (vec (take-while some? (repeatedly #(bounds m (.find m))))))
     (do (.region m (min 1 (count text)) (max (min 1 (count text)) (dec (count text)))) (bounds m (.find m)))]))

(defn regex-results [pattern-count]
  (vec (for [_ (range pattern-count)
             :let [source (str (pick ["" "" "" "(?i)"]) (alternatives 2))
                   pattern (Pattern/compile source (int (pick [0 0 0 Pattern/CASE_INSENSITIVE])))]
             _ (range 3)
             :let [text (joined 7 #(pick ["a" "a" "b" "A" "B" "1" " " "." "-" "_"
                                          "\\" "\n" "\r" "\r\n" "\u0085" "\u2028"]))]]
         [source text (.flags pattern) (searches pattern text)])))

(defn- regexes []
  (report "new patterns" (regex-results 300))
  (println "malformed" (mapv #(attempt (re-find (re-pattern %) "a{1]"))
                             ["(" ")" "a)" "[a" "[]" "[]]" "[b-a]" "*" "a**" "a{" "a{1" "a{2,1}"
                              "\\" "\\y" "(?" "\\Qa" ""]))
  (println "ever hotter" (let [pattern (re-pattern "(\\w+)@(x|y)?\\b")]
                           (frequencies (repeatedly 600 #(re-find pattern "to me@y or you@")))))
  (println "on threads" (let [pattern (re-pattern "(\\d+)-(\\d*)$")
                              search (fn [] (set (repeatedly 300 #(re-find pattern "1-2 34-56"))))]
                          (mapv deref (doall (repeatedly 3 #(future (search)))))))
  (println "long texts" (mapv #(count (re-find (re-pattern (str "b{0," % "}a*c"))
                                               (str (.repeat "x" %) (.repeat "a" 300) "c")))
                              [1 900])
           (mapv #(re-find (re-pattern (str "q" % "z?")) (str (.repeat "x" %) "q" %)) [5970 5990 7000]))
  (println "many groups" (mapv #(count (re-find (re-pattern (.repeat "(a)" %)) (.repeat "a" 20))) [15 16])))

(def longs-at-edges
  (into [Long/MIN_VALUE Long/MAX_VALUE]
        (for [power (concat (take 19 (iterate #(*' 10 %) 1)) (map #(bit-shift-left 1 %) (range 63)))
              near [(dec power) power]
              sign [1 -1]]
          (* sign near))))

(defn- texts []
  (let [letters #(subs (.repeat "abcdéfghijklm" 40) 0 %)
        part #(case (int (below 8))
                0 (pick longs-at-edges)
                1 (pick [nil \x \ÿ (int -7) (int 2147483647) :k :a/b 'sym 'a.b/c (keyword "" "")])
                2 (pick [\ā "ā" :ā :ā/b 'a/ā 1.5 true (short 3) ""])
                3 (keyword (letters (below 20)) (letters (below 70)))
                (letters (pick [0 1 2 7 15 16 17 31 32 33 63 64 65 368 369])))]
    (report "str" (vec (repeatedly 400 #(apply str (repeatedly (inc (below 5)) part)))))
    (report "replace" (vec (for [size [0 1 15 16 17] target ["a" "cd" "é" "ǩ" "š" "\u0000" "x" ""]]
                             (.replace ^String (letters size) ^String target "<>"))))
    (report "edits" (vec (for [size [0 3 16 17 47 48 49 64] start [0 1 size] inserted [0 2 16 17] removed [0 2]]
                           (attempt (-> (StringBuilder. ^String (letters size))
                                        (.replace (int start) (int (+ start removed))
                                                  (str/upper-case (letters inserted)))
                                        (.append ^Object (Integer/valueOf (int size)))
                                        str)))))))

(defn- numbers []
  (report "digits" (mapv (fn [^long n] [(str n) (Long/toHexString n) (Long/toBinaryString n) (Long/toString n 2)
                                        (Long/toString n 16) (Long/parseLong (Long/toString n 2) 2)
                                        (str (UUID. n (bit-not n)))])
                         longs-at-edges))
  (println "binary" (mapv #(attempt (Long/parseLong % 2))
                          ["+1" "-0" "2" "-" "10000000a" "1 " (.repeat "1" 63) (.repeat "1" 64)]))
  (report "format" (vec (for [spec ["%x" "%X" "%02x" "%018X" "%-5x|" "%05d" "%3d" "%08.2f" "%0x"]
                              n [0 -1 255 Long/MIN_VALUE (int -2) (short -3) (byte -4) 1.005 -2.5 -0.0 ##NaN 5N nil]]
                          (attempt (format spec n)))))
  (report "small BigInts" (let [operands [0N -3N 7 (int 2) 4294967296N
                                          (bigint Long/MAX_VALUE) (bigint Long/MIN_VALUE) 1/2]]
                            (vec (for [a operands b operands] [(+ a b) (* a b) (- a b) (< a b) (>= a b) (== a b)]))))
  (println "decimals" (for [[a b] [[1.0M 1.00M] [-2.5M 1M] [1e30M 1.5M]]] [(< a b) (<= a b) (> a b) (== a b)]))
  (println "long" (mapv #(attempt (long %)) [1.9 -1.9 ##NaN 9.3e18 -9.223372036854775807e18]))
  (report "modPow" (vec (for [bits [2 3 59 60 61 64 120 121 180 700 7620 7621]
                              modulus [(.setBit (.setBit (BigInteger. (int bits) random) 0) (dec bits))
                                       (.subtract (.shiftLeft BigInteger/ONE bits) BigInteger/ONE)]
                              base [BigInteger/ZERO (.subtract ^BigInteger modulus BigInteger/ONE)
                                    (BigInteger. (int (+ bits 9)) random)]
                              exponent-bits (if (> bits 700) [9] [0 1 9 30 100 700])]
                          (.modPow ^BigInteger base (BigInteger. (int exponent-bits) random) modulus)))))

(defn- collections []
  (report "sort" (vec (for [size [11 12 26 60 256 257] spread [2 100 256 70000]
                            :let [items (vec (repeatedly size #(- (below spread) 50)))]]
                        [(vec (doto (long-array items) Arrays/sort))
                         (vec (doto (byte-array (map unchecked-byte items)) Arrays/sort))
                         (mapv int (doto (char-array (map unchecked-char items)) Arrays/sort))
                         (vec (doto (double-array items) Arrays/sort))])))
  (doseq [^Collection items [[] [3 -1 2] [1 Long/MAX_VALUE -5] (vec (range 2000 -9 -1)) ["b" "a"] [1 2.0]
                             [1 nil] #{4 2} '(2 9 2) (ArrayList. [5 6 5])]]
    (println (attempt [(Collections/min items) (Collections/max items)
                       (Collections/max items (Collections/reverseOrder))])
             (hash (vec (LinkedHashSet. items))) (hash (vec (HashSet. items))))))

(defn -main []
  (regexes)
  (texts)
  (numbers)
  (collections)
  (shutdown-agents))
