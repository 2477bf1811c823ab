(ns stdlib.matching-views
  "Regexes on a user's CharSequence, which is read only as far as a match needs.")

(def reads (atom 0))

(deftype View [^String text ^int offset]
  CharSequence
  (length [_] (- (.length text) offset))
  (charAt [_ i] (swap! reads inc) (.charAt text (+ offset i)))
  (subSequence [_ start end] (subs text (+ offset start) (+ offset end)))
  (toString [_] (subs text offset)))

(def patterns
  [#"[a-z]+" #"[a-z]*" #"" #"abcdef" #"abcdefg" #"\w+\b" #"\w+$" #"(?m)\w+$" #"(?s).*\z" #"\w{6}(?!\w)"
   #"(\w+)(?= (\d+))" #"\w+?z" #"abcdef(?:ghijklmnopqrstuvwxyz0)?" #".{6}" #"(?i)ABCDE\S+" #"\w+\Z" #"(a)|b"])

(def texts
  ["" "abc" "abcdef" "abcdef 12345678901234567890123456789" "abcdef\nmore lines\n" "abcdef\n"
   "abcdefghijklmnopqrstuvwxyz, and so on" "abcde\uD83D\uDE00\uD83D\uDE00 é" "?no letters at the front"])

(defn at-front [pattern input]
  (let [matcher (re-matcher pattern input)]
    (when (.lookingAt matcher) [(re-groups matcher) (.end matcher)])))

(defn -main []
  (doseq [pattern patterns]
    (prn pattern (mapv #(at-front pattern (View. % 0)) texts)))
  (let [view (View. (apply str "skip word " (repeat 10000 "filler ")) 5)]
    (reset! reads 0)
    (prn (at-front #"\w+" view) (< @reads 100))
    (let [matcher (re-matcher #"\w+" view)]
      (prn (.lookingAt matcher) (.find matcher) (.group matcher)
           (.lookingAt (.region matcher 12 16)) (.group matcher)
           (count (.replaceAll matcher "x")))))
  (doseq [pattern [#"ab" #"a+" #"abc?" #"ab|abc" #"x" #"a\b"]]
    (prn pattern
         (for [text ["" "a" "ab" "abz"]
               :let [matcher (re-matcher pattern text)]]
           [(.lookingAt matcher) (.hitEnd matcher) (.find (.reset matcher)) (.hitEnd matcher)]))))
