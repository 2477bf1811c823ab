(ns library.reading
  "The corners of the reader: what each text reads as, or the class of its error."
  (:require [clojure.edn :as edn]
            [clojure.string :as str])
  (:import (clojure.lang LineNumberingPushbackReader)
           (java.io PushbackReader StringReader)))

(defrecord Point [^long x y])

(def code
  ["`a" "`()" "`(a ~b ~@c)" "`[a]" "`{:a b}" "`#{a}" "`^:m a" "`^:m (a)"
   "`(nil true \"s\" \\a 1 :k #\"r\")" "`a." "`String." "`.a" "`String/valueOf" "`String/1"
   "`java.lang.String/1" "`long/2" "`a.b" "`x/y" "`x#" "`a/x#" "`~@a" "`def" "`import*"
   "`clojure.core/import*" "`nil" "`/" "`%" "#(`% `(%1))" "#(%2 %&)" "#(%a)" "#(%0)" "#(%21)"
   "#(#())" "%" "%a" "a%b" "a#b" "1#a" "1'a" "1%" "String/1" "a/0" "a/12" ":a/1" "a/1b" "a/b/c"
   ":a/b/c" "a/" "/a" "a//" "a:" "a::b" ":a:" "a:/b" ":::a" "::" ":/" "::/" ":/a" "://" "//"
   "::x/y" ":1/a" ":1" ":1/2" "a/b/1" "^[long _] a" "^1 a" "^:a 1" "^:a ^:b (x)" "^{:line 7} (x)"
   "'(x)" "#^:a b" "#<a>" "#!x\n1" "##Foo" "## Inf" "#:a {:b 1}" "#: a{:b 1}" "#:a/b{}"
   "#::{:a 1 b 2 _/c 3}" "#:: {:a 1}" "#::zz{}" "#:a[1]" "#:a{:b}" "#:a{:b 1 :a/b 2}" "\\u00"
   "\\uD800" "\\o400" "\\o8" "\\ab" "\\" "\\😀" "\\ " "\"\\8\"" "\"\\400\"" "\"\\18\"" "\"\\1a\""
   "\"\\1 \"" "\"\\u12\"" "\"\\x\"" "#\"(\"" "#?(:clj 1)" "#=(+ 1 2)"
   "#=(java.lang.String. \"a\")" "#=java.lang.String" "#a.b[1]" "#java.lang.String[\"a\"]"
   "#foo 1" "#1 2" "# inst \"2020\"" "#inst \"2020-13\"" "#inst 1" "#inst \"1500-02-29T01\""
   "#inst \"2020-01-01T01:02:60\"" "#inst \"2020-01-01T01:59:60.123456789123+01:30\""
   "#uuid \"x\"" "#uuid 1" "{1 1 1 2}" "#{1 1}" "(" "#_" "'" "~" "#" "]" "(]" "1/0" "+" "+1a"
   "\u2003a\u00a0b\u2028c" "#_#?(:a) 1" "nil/a" "#{}" "@#_a b"])

(def conditionals
  ["#?(:a 1) 2" "#?@(:clj [1])" "[#?@(:clj 1)]" "#?(:clj)" "#?(:a)1" "#?(1 2)" "#?(:else 1)"
   "#?(:a #foo 1 :clj #inst \"2020\")" "#?(:a ::zz/a :clj 1)" "#?(:clj 1 :a #a.b[1] 3)"
   "#? (:clj 1)" "#?[:clj 1]" "['#?@(:clj [1 2])]" "#foo 1" "[#?@(:a [1])]"
   "#?(:a #=(+ 1 2) :clj 3)" "#?(:a {1} :clj 2)"])

(def edn-texts
  ["'a" "a'b" "`a" "~a" "a@b" "a~b" "a`b" "a^b" "#'a" "#\"a\"" "#!a\n1" "#?(:clj 1)" "#::{}" "a/1"
   ":a/1" "^[a] b" "%" "#a.b[1]" "#_1 2" "#^:a b" "1'" "\\a@" "#$a 1"])

(def instants
  ["1970" "1969-12-31T23:59:59.999Z" "2000-02-29T12:00+05:30" "1582-10-15" "1582-10-04" "0001-01-01"
   "1500-03-01T01:02:03.04" "9999-12-31T23:59:59.9" "1900-02-29" "2020-1" "2020-01-01T" "2020Z"])

(defn outcome [read-text text]
  (try
    (-> (binding [*print-meta* true] (pr-str (read-text text)))
        (str/replace #"__\d+" "__N"))
    (catch Exception e (.getSimpleName (class e)))))

(defn show-all [read-text texts]
  (doseq [text texts]
    (println (pr-str text) "=>" (outcome read-text text))))

(defn numbered [text] (LineNumberingPushbackReader. (StringReader. text)))

(defn -main [& _]
  (show-all read-string code)
  (show-all #(read-string {:read-cond :allow} %) conditionals)
  (show-all #(read-string {:read-cond :preserve} %) conditionals)
  (show-all edn/read-string edn-texts)
  (show-all #((juxt identity inst-ms) (read-string (str "#inst " (pr-str %)))) instants)
  (show-all read-string ["#library.reading.Point[1 (a)]" "#library.reading.Point{:x 1 :z 2}"
                         "#library.reading.Point[1]" "#library.reading.Point{x 1}"])
  (binding [*read-eval* false]
    (show-all read-string ["#=(+ 1 2)" "#library.reading.Point[1 2]"]))
  (binding [*data-readers* {'a/b inc 'inst count} *default-data-reader-fn* tagged-literal]
    (show-all read-string ["[#a/b 1 #inst \"abc\" #c 2]"]))
  (show-all #(read (numbered %)) [" (a\n '(b) ^:m (d) () \"x\r\ny\")"])
  (prn (read-string {:read-cond :allow :features #{:mine}} "#?(:mine 1 :clj 2)"))
  (let [in (numbered " [1 ;c\n 2] sym(x)\nrest")]
    (prn (read+string in) (read+string in) (meta (read in)) (.getLineNumber in) (.readLine in)))
  (let [in (PushbackReader. (StringReader. "12]a"))]
    (prn (read in) (char (.read in)) (read in) (read in false :end) (read {:eof nil} in))))
