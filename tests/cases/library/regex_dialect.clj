(ns library.regex-dialect
  "The corners in which java.util.regex differs from other regex dialects, and the Matcher class."
  (:require [clojure.string :as str])
  (:import (java.util.regex Matcher Pattern)))

(defn show [label & xs] (println (str label ":") (apply pr-str xs)))
(defmacro thrown [& body] `(try ~@body (catch Throwable e# (symbol (.getSimpleName (class e#))))))

(defn spans
  "Where each group of each match starts and ends."
  [source input]
  (let [m (re-matcher (re-pattern source) input)]
    (loop [found []]
      (if (.find m)
        (recur (conj found (vec (for [g (range (inc (.groupCount m))), i [(.start m (int g)) (.end m (int g))]] i))))
        found))))

(def cases
  {"a\r\nb\n\rc\u0085d\u2028\n" ["(?m)^" "(?m)$" "$" "\\Z" "(?md)^" "(?md)$" "(?d)$" ".+" "(?d).+" "(?s).+" "\\R" "\\R\\n" "\\R{2}" "\\v+" "\\V+"]
   "aab" ["(?:aa|a){2}+" "(a+){2,}+" "(?:aa|a){2}" "a{1,100000}" "a{0,2147483647}?b"]
   ;; PCRE2's optimisations get these wrong without the patches in third_party/pcre2.
   "an ERROR" ["(?:ERROR|FATAL|PANIC).*" "(?:ERROR|FATAL|PANIC).?"]
   "baaaa" ["aaaa.*" "(?=b)c?b" "b*(?:c)?+b" "([a-z]a|\\b)\\p{Ll}*b{1,3}+"]
   "Aa" ["(?=ac|[aA]+)" "(?=ac|[aA]{1,3}+)(?:a){0,2}"]
   "LINE  " ["(?:CHAN|LINE)[ab]{0,2}" "(?:CHAN|LINE)\\h{2}"]
   "A" ["(?=A)b?[aA]" "(?=[aA])b?A" "(?:a|(?=b)b){0}A"]
   "\u00ff\u0100\u0104a" ["[\\xff-\\u0104\\u8000\\u8002\\u8004\\u8006\\u8008]+" "[^\\u0100-\\u0102\\u0200\\u0202\\u0204\\u0206\\u0208]*a"]
   ;; Its own lookbehind of varying length would get these wrong.
   "aab " ["(?<=a{1,2}\\b)" "(?<=a{1,2}(?=b))" "(?<=(a{1,2}))b"]
   "ba bcb" ["(?>b{1,3}|\\w{0,2}?.*?){2}(?:..)?+c"]
   "a\r\n" ["$" "(?d)$" "\\z"]
   "" ["(?m)^" "(?m)$" "" "\\b" "\\B" "a|"]
   "abc-]^&[ \\" ["[^a[b]]" "[a-c&&[^b]]" "[^a-c&&b]" "[a-c&&b-d&&c]" "[a&&]" "[&&a]" "[a&b]" "[]a]" "[^]a]" "[a-]" "[-a]" "[\\w-a]" "[a-[c]]"
                  "[[a][c]]+" "[[^a][^b]]+" "[^[^a]]" "[\\Q]\\\\E]" "[+--]" "[[:a:]]" "[^\\W]+" "[\\W&&\\S]+" "(?x)[a b]" "]" "\\Qc-]" "\\\\Q"]
   "kKéÉ\u212aßZ_" ["(?i)k" "(?iu)k" "(?i)é" "(?iu)É" "(?i)[j-l]" "(?i)[^k]" "(?iu)[à-ÿ]" "(?i)[Y-a]" "(?i)(k)\\1" "(?i)(é)\\1" "(?iu)(é)\\1"
                    "(?i)\\p{Lower}" "(?i)\\p{Lu}" "((?i)k)K" "z|(?i)x|z" "(?i)(?-i:k)" "(?U)\\w+" "(?U)\\W" "(?U)\\p{Upper}" "\\b" "(?U)\\b"]
   "aα1٣ $€\u00a0\t,e\u0301" ["\\pL" "\\PL+" "\\p{IsGreek}" "\\p{sc=Latin}" "\\p{InGreek}" "\\p{IsAlphabetic}" "\\p{gc=Sc}" "\\p{IsDigit}" "\\d" "(?U)\\d"
                              "\\s" "(?U)\\s" "\\h" "\\p{javaWhitespace}" "\\p{javaLowerCase}" "\\p{Punct}" "\\p{IsPunctuation}" "[\\P{Alpha}&&\\p{L}]"
                              "[^\\p{Graph}\\p{L}]" "\\p{InCombiningDiacriticalMarks}" "\\X" "\\p{ASCII}+" "\\p{Print}+"]
   "a😀😁b" ["." "" "[^a]" "\\uD83D\\uDE00" "[\\x{1F600}-\\x{1F64F}]+" "😀?" "\\W" "\\p{So}" "(?<=😀)." "[\\ud800-\\udfff]" "\\p{IsEmoji}"]
   "a\ud83db" ["." "[\\ud800-\\udfff]" "\\p{Cs}" "😀"]
   "foo  1 ab1 c1 1" ["(?<=foo\\s{1,3})1" "(?<=^|\\s)1" "(?<=(ab|c))1" "(?<=(ab)|(c))1" "(?<!ab?)1" "(?<=\\w+)1" "(?<=(?:a|o )[b ]?)1" "(?<=(a)?b)1"
                      "(?<=\\bc)1" "(?<=(?=a\\w*).{2})1" "(?<!(?<!a)[bc])1"]
   "aab\u0001\u001b 0" ["a{1}{2}" "{1}b" "^*a" "\\2(a)" "(a)\\11" "(?<x>a)\\k<x>" "\\Ga" "\\0141+" "\\0400" "\\cA\\e" "(?x) a + # many\n b" "(?x)\\ 0" "(a)|b" "(a*)+" "(a|b)*?b" "a??b"]})

(def malformed
  ["a**" "a{" "{" "a{,2}" "a{1" ")" "(?z)" "(?#a)" "(?P<a>b)" "(?<1a>b)" "(?<a>b)(?<a>c)" "\\k<a>" "[b-a]" "[a-\\w]" "[]" "[^]" "[\\b]" "[\\1]" "[a-"
   "\\" "\\x1" "\\x{110000}" "\\u12" "\\08" "\\E" "\\K" "\\p{Nope}" "\\p{IsNope}" "\\p{lu}" "\\p{L" "(?i)*" "(*ANY)a"])

(defn matchers []
  (let [m (re-matcher #"^(?<n>\d+)(x)?$" "ab12cd")]
    (show "region" (.find m) (.matches (.region m 2 4)) (.start m "n") (.start m 2) (.regionEnd m) (str m) (thrown (.region m 3 9)))
    (show "bad groups" (thrown (.group m 3)) (thrown (.group m "none")) (thrown (.group (.reset m)))))
  (let [m (re-matcher #"a+" "aab aaa")]
    (show "anchoring" (.lookingAt m) (.matches m) (.find m 1) (.end m) (.find (.usePattern m #"(b) ")) (.group m 1) (thrown (.find m 9))))
  (let [m (re-matcher #"\d" (StringBuilder. "a1b2c")) out (StringBuffer.)]
    (while (.find m) (.appendReplacement m out "<$0>"))
    (show "append" (str (.appendTail m out))))
  (show "templates" (for [t ["$" "$x" "\\" "${" "${a}" "${g}$11" "\\$1" "$2"]] (thrown (str/replace "ab" #"(?<g>a)(x)?" t))))
  (show "flags" (.flags #"(?im)a") (re-find (Pattern/compile "A.(" (bit-or Pattern/LITERAL Pattern/CASE_INSENSITIVE)) "aa(a.(") (thrown (Pattern/compile "a" 4096)))
  (show "quote" (Pattern/quote "a\\Eb") (Pattern/matches (Pattern/quote "a\\E.") "a\\E.") (Matcher/quoteReplacement "$\\"))
  (show "String" (.matches "ab" "a.") (.replaceAll "a.b" "\\." "\\\\") (.replaceFirst "aa" "a" "") (vec (.split "a:b::" ":" -1)) (vec (.split "" ":")))
  (show "split" (for [limit [-1 0 1 2 9]] [(str/split ",a,,b,," #"," limit) (str/split "ab" #"" limit)]))
  (show "mistakes" (thrown (re-find "a" "a")) (thrown (re-find #"a" 1)) (thrown (re-pattern nil)) (thrown (str/replace "a" #"a" (fn [_] 1))) (str/replace "a" #"b" nil)))

(defn -main [& _]
  (doseq [[input sources] (sort-by key cases), source sources]
    (show (pr-str source) (thrown (spans source input))))
  (doseq [source malformed]
    (show (pr-str source) (thrown (re-pattern source))))
  (matchers))
