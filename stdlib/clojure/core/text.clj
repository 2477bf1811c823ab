;; Strings, characters, symbols, keywords and regexes.
(in-ns 'clojure.core)

(defn str
  "The texts of the arguments, joined. nil has the empty text, and anything else has its toString."
  {:tag String :arglists '([] [x] [x & ys])}
  ([] "")
  ([a] (kiln.lang.Strings/str a))
  ([a b] (kiln.lang.Strings/str a b))
  ([a b c] (kiln.lang.Strings/str a b c))
  ([a b c d] (kiln.lang.Strings/str a b c d))
  ([a b c d & more] (kiln.lang.Strings/strMany a b c d more)))

(defn subs
  "The part of s from index start up to, but without, index end or else the end of s."
  {:tag String}
  ([^String s start] (.substring s start))
  ([^String s start end] (.substring s start end)))

(defn string? "Whether x is a String." [x] (instance? String x))
(defn char? "Whether x is a Character." [x] (instance? Character x))

(defn parse-boolean
  "true for \"true\", false for \"false\" and nil for any other string."
  [s]
  (cond
    (not (string? s)) (throw (IllegalArgumentException.
                              (str "Expected string, got " (if (nil? s) "nil" (.getName (class s))))))
    (= s "true") true
    (= s "false") false))

(def char-name-string
  "The characters that print as a name after their backslash, and those names."
  {\newline "newline" \tab "tab" \space "space"
   \backspace "backspace" \formfeed "formfeed" \return "return"})

(def char-escape-string
  "The characters that print as an escape inside a string, and those escapes."
  {\newline "\\n" \tab "\\t" \return "\\r" \" "\\\"" \\ "\\\\" \formfeed "\\f" \backspace "\\b"})

;; Names

(defn name
  "The name of a symbol or keyword without its namespace. A string is its own name."
  {:tag String}
  [x]
  (kiln.lang.Names/name x))

(defn namespace
  "The namespace of a symbol or keyword as a string, or nil if it has none."
  {:tag String}
  [x]
  (kiln.lang.Names/namespace x))

(defn symbol
  "The symbol that a string, keyword, symbol or var stands for, or the one with these two strings."
  {:tag clojure.lang.Symbol}
  ([name] (kiln.lang.Names/symbol name))
  ([ns name] (kiln.lang.Names/symbol ns name)))

(defn keyword
  "The keyword that a string, symbol or keyword stands for (nil for anything else), or the one
  with these two strings. Leave out the colon."
  {:tag clojure.lang.Keyword}
  ([name] (kiln.lang.Names/keyword name))
  ([ns name] (kiln.lang.Names/keyword ns name)))

(defn find-keyword
  "Like keyword, but gives nil where that would have to make a new one."
  {:tag clojure.lang.Keyword}
  ([name] (kiln.lang.Names/findKeyword name))
  ([ns name] (kiln.lang.Names/findKeyword ns name)))

(defn gensym
  "A fresh symbol: the prefix, G__ by default, and then a number not used before."
  ([] (kiln.lang.Names/gensym "G__"))
  ([prefix-string] (kiln.lang.Names/gensym prefix-string)))

(defn symbol? "Whether x is a symbol." [x] (instance? clojure.lang.Symbol x))
(defn keyword? "Whether x is a keyword." [x] (instance? clojure.lang.Keyword x))
(defn ident? "Whether x is a symbol or a keyword." [x] (if (keyword? x) true (symbol? x)))

(defn simple-symbol?
  "Whether x is a symbol that has no namespace."
  [x]
  (if (symbol? x) (nil? (namespace x)) false))

(defn simple-keyword?
  "Whether x is a keyword that has no namespace."
  [x]
  (if (keyword? x) (nil? (namespace x)) false))

(defn simple-ident?
  "Whether x is a symbol or keyword that has no namespace."
  [x]
  (if (ident? x) (nil? (namespace x)) false))

(defn qualified-symbol?
  "Whether x is a symbol that has a namespace."
  [x]
  (if (symbol? x) (some? (namespace x)) false))

(defn qualified-keyword?
  "Whether x is a keyword that has a namespace."
  [x]
  (if (keyword? x) (some? (namespace x)) false))

(defn qualified-ident?
  "Whether x is a symbol or keyword that has a namespace."
  [x]
  (if (ident? x) (some? (namespace x)) false))

(defn munge
  "The text of s with its punctuation spelled as in a class name. A symbol gives a symbol."
  [s]
  (let [munged (kiln.lang.Names/munge (str s))]
    (if (symbol? s) (symbol munged) munged)))

(defn namespace-munge
  "The name of ns as a package name, with underscores for hyphens."
  [ns]
  (.replace (str ns) \- \_))

;; Regexes

(defn re-pattern
  "Compiles the string s as a regex. A pattern is returned as it is."
  {:tag java.util.regex.Pattern}
  [s]
  (kiln.lang.Regex/pattern s))

(defn re-matcher
  "A stateful matcher that looks for re in s."
  {:tag java.util.regex.Matcher}
  [re s]
  (kiln.lang.Regex/matcher re s))

(defn re-groups
  "The matcher's latest match: its text, or a vector of that and each group if the regex has any."
  [m]
  (kiln.lang.Regex/groups m))

(defn re-find
  "The matcher's next match, or the first match of re in s, as re-groups gives it; nil if none."
  ([m] (kiln.lang.Regex/find m))
  ([re s] (kiln.lang.Regex/find re s)))

(defn re-matches
  "The match of re against the whole of s, as re-groups gives it, or nil."
  [re s]
  (kiln.lang.Regex/matches re s))

(defn- remaining-matches [matcher]
  (when-let [found (kiln.lang.Regex/find matcher)]
    (cons found (lazy-seq (remaining-matches matcher)))))

(defn re-seq
  "A lazy sequence of the matches of re in s, each as re-groups gives it; nil if there is none."
  [re s]
  (remaining-matches (kiln.lang.Regex/matcher re s)))
