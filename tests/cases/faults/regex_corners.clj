(ns faults.regex-corners
  "What a matcher knows beyond its text: the previous match, the region, and whether it met the end."
  (:require [clojure.string :as str])
  (:import (java.util.regex Matcher)))

(defn units [text] (mapv #(Integer/toHexString (int %)) text))
(defn text-of [& points] (str/join (map #(String. (Character/toChars %)) points)))
(defn matcher ^Matcher [pattern text] (re-matcher (re-pattern pattern) text))
(defn spans [^Matcher m]
  (loop [found []] (if (.find m) (recur (conj found [(.start m) (.end m)])) found)))

(defn previous-match []
  (doseq [pattern ["\\G" "\\Ga*" "\\G(?:a|)" "(?<=\\G..)" "(?!\\G)" "(?<!\\G)." "\\Ga|b" "\\G\\w|$"]]
    (prn pattern (spans (matcher pattern "aabab")) (spans (.region (matcher pattern "aabab") 1 4))))
  (let [m (matcher "\\Ga" "aaba")]
    (prn (.find m) (.lookingAt m) (.find m) (.find m) (.find m 3) (.find m 2) (.find m)))
  (let [m (matcher "a*" "aab")]
    (prn (.find m) (.find m) (spans (.usePattern m #"\G.")))))

(defn graphemes []
  (doseq [text [(text-of 0x1f600 0x1f601 0x2764 0x2764 0xfe0f)
                (text-of 0x1f468 0x200d 0x1f469 0x1f3fd 0x200d 0x1f467 0x61 0x200d 0x1f467)
                (text-of 0x1f1e9 0x1f1ea 0x1f1eb 0x1f1f7 0x1f1ec)
                (text-of 0x1100 0x1161 0x11a8 0xac00 0x1161 0xac01 0x1161 0x11a8 0x1100)
                (text-of 0x915 0x94d 0x937 0x93f 0x915 0x200c 0x915 0x600 0x31 0x600 0xa)
                "e\u0301\u0302x\r\n\n\u0301\u00a9\u00ae"]]
    (prn (spans (matcher "\\X" text)) (mapv count (str/split text #"\b{g}"))))
  (prn (for [pattern ["\\b" "\\B" "e\\b"]] (spans (matcher pattern "e\u0301\u0302a e \u0301b")))))

(defn ends []
  (doseq [pattern ["ab" "abc" "a" "^b" "^abc" "b$" "\\w+" "\\w+?" "b\\b" "(a)b\\1" "a(?=bc)" "a|abc" "(?m)^" "b\\z"]]
    (prn pattern
         (for [prepare [#(matcher pattern "ab")
                        #(matcher pattern "ab\n")
                        #(.region (matcher pattern "abc") 0 2)
                        #(.useTransparentBounds (.region (matcher pattern "abc") 0 2) true)
                        #(.useAnchoringBounds (.region (matcher pattern "abc") 0 2) false)]]
           (str/join (for [attempt [#(.find ^Matcher %) #(.lookingAt ^Matcher %) #(.matches ^Matcher %)]
                           :let [^Matcher m (prepare)]]
                       (str (if (attempt m) \+ \-) (if (.hitEnd m) \E \.)))))))
  (prn (for [pattern ["$" "(?m)$" "\\Z"]] (spans (.region (matcher pattern "a\r\n") 2 3)))))

(defn empty-repetitions []
  (doseq [pattern ["(|a){2}b" "(?:^|a){2}b" "(a*?){2,}b" "(a??){0,3}b" "(?:(|a){2}b?){2}c" "(a|\\b){3}b" "(a?){3}b"]]
    (prn pattern (for [text ["ab" "aab" "abac" "b"]] (re-find (re-pattern pattern) text)))))

(defn lone-surrogates []
  (let [text (text-of 0x61 0xd83d 0x62 0x1f600 0xde00 0xfffd 0xf8ff)]
    (doseq [pattern ["\\p{Cs}" "\\P{Cs}" "\\p{Co}" "\\p{So}" "\\uFFFD" "[\\uD800-\\uDBFF]" "\\uDE00" "\\uF8FF"
                     "[^\\x{D800}-\\x{DFFF}]" "\\p{C}" "."]]
      (prn pattern (map units (re-seq (re-pattern pattern) text))))))

(defn -main []
  (previous-match)
  (graphemes)
  (ends)
  (empty-repetitions)
  (lone-surrogates))
