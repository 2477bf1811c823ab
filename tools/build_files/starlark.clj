(ns build-files.starlark
  "Parses a BUILD file into nodes that know their place, so that edits can leave the rest alone.

  Every node has a :type, the offsets :start and :end, and its :children.

  :string      has a :value
  :name        has a :name
  :list        has :elements
  :call        has :elements, the offset :open, and the name of its :function if that is plain
  :dict, :sum  are made of their :children; those of a dict are of the type :pair
  :assignment  has a :name, and its value as its child
  :other       is whatever else is valid

  An element has a :value, a :key if it is a named argument, :start, :end, and the offset of its
  :comma."
  (:require [clojure.string :as str]))

(defn- fail [token message]
  (throw (ex-info message {:offset (:start token)})))

(defn- unexpected [token]
  (fail token (str "unexpected " (:text token))))

(def ^:private token-pattern
  #"(?sx)
    ( [\ \t\r\f]+ | \\\r?\n )
  | ( \#[^\n]* )
  | ( [rb]{0,2} (?: \"\"\" (?:[^\"\\]++|\\.|\"(?!\"\"))*+ \"\"\" | \" (?:[^\"\\\n]++|\\.)*+ \"
                  | ''' (?:[^'\\]++|\\.|'(?!''))*+ ''' | ' (?:[^'\\\n]++|\\.)*+ ' ) )
  | ( [A-Za-z_]\w* )
  | ( \.?\d[\w.]* )
  | \*\* | (?://|<<|>>|[-+*/%&|^<>=!])=? | .")

(defn- tokenize [text]
  (let [matches (re-seq token-pattern text)]
    (for [[[whole space comment string word number] start]
          (map vector matches (reductions + 0 (map (comp count first) matches)))
          :when (not space)
          :let [token {:text whole :start start :end (+ start (count whole))}]]
      (if (#{"\"" "'"} whole)
        (fail token "this string is not closed")
        (assoc token :kind (cond comment :comment, string :string, word :word, number :number))))))

(def ^:private closers {"(" ")", "[" "]", "{" "}"})

(defn- nest
  "Gathers what is between brackets as the :tokens of the opening one."
  [tokens]
  (let [add (fn [open token] (conj (pop open) (update (peek open) :tokens conj token)))
        open (reduce (fn [open {:keys [text] :as token}]
                       (cond (closers text) (conj open (assoc token :tokens []))
                             (= text (closers (:text (peek open))))
                             (add (pop open) (assoc (peek open) :end (:end token)))
                             (#{")" "]" "}"} text) (unexpected token)
                             (and (= "\n" text) (next open)) open
                             :else (add open token)))
                     [{:tokens []}]
                     tokens)]
    (when (next open)
      (fail (peek open) (str "this " (:text (peek open)) " is not closed")))
    (:tokens (peek open))))

(def ^:private prefixes #{"-" "+" "~" "*" "**" "not" "lambda"})

(def ^:private operators
  "With the words of conditionals and comprehensions, whose structure no caller needs."
  #{"+" "-" "*" "/" "//" "%" "&" "|" "^" "<<" ">>" "<" ">" "<=" ">=" "==" "!=" ":"
    "and" "or" "not" "in" "if" "else" "for"})

(def ^:private statement-operators (into operators ["," "=" "+=" "-=" "*=" "|="]))

(defn- node [type from to children]
  {:type type :start (:start from) :end (:end to) :children (vec children)})

(defn- string-value [text]
  (let [[_ prefix _ body] (re-matches #"(?s)([rb]*)(\"\"\"|'''|\"|')(.*)\2" text)]
    (if (str/includes? prefix "r") body (str/replace body #"\\([\\\"'])" "$1"))))

(declare parse-expression)

(defn- parse-elements [bracket]
  (loop [tokens (seq (:tokens bracket)), elements []]
    (if-not tokens
      elements
      (let [[own [comma & more]] (split-with #(not= "," (:text %)) tokens)
            named? (and (= "(" (:text bracket)) (= "=" (:text (second own))))]
        (when (empty? own) (unexpected comma))
        (recur more
               (conj elements {:key (when named? (:text (first own)))
                               :value (parse-expression operators (last own) (drop (if named? 2 0) own))
                               :start (:start (first own))
                               :end (:end (last own))
                               :comma (:start comma)}))))))

(defn- parse-atom [{:keys [kind text] :as token}]
  (cond (= :string kind) (assoc (node :string token token []) :value (string-value text))
        (= :number kind) (node :other token token [])
        (and (= :word kind) (not (operators text))) (assoc (node :name token token []) :name text)
        (closers text) (let [elements (parse-elements token)
                             values (map :value elements)
                             type (cond (some :comprehension? values) :other
                                        (= "[" text) :list
                                        (= "{" text) :dict
                                        :else :other)]
                         (assoc (node type token token values) :elements elements))
        :else (unexpected token)))

(defn- parse-operand
  "Returns the operand that follows the token `before`, and the tokens after it."
  [before [token & more]]
  (cond (nil? token) (fail before (str "a value is missing after " (:text before)))
        (prefixes (:text token)) (let [[operand more] (parse-operand token more)]
                                   [(node :other token operand [operand]) more])
        :else
        (loop [operand (parse-atom token), [suffix & more :as tokens] more]
          (case (:text suffix)
            "(" (let [elements (parse-elements suffix)]
                  (recur (assoc (node :call operand suffix (cons operand (map :value elements)))
                                :function (:name operand) :elements elements :open (:start suffix))
                         more))
            "[" (recur (node :other operand suffix [operand]) more)
            "." (if (= :word (:kind (first more)))
                  (recur (node :other operand (first more) [operand]) (next more))
                  (unexpected suffix))
            [operand tokens]))))

(defn- combine [operands between]
  (let [whole #(node % (first operands) (last operands) %2)]
    (cond (empty? between) (first operands)
          (some #{"for"} between) (assoc (whole :other operands) :comprehension? true)
          (every? #{"+"} between) (whole :sum operands)
          (= ":" (first between))
          (whole :pair [(first operands) (combine (rest operands) (rest between))])
          (and (= "=" (first between)) (:name (first operands)))
          (assoc (whole :assignment [(combine (rest operands) (rest between))])
                 :name (:name (first operands)))
          :else (whole :other operands))))

(defn- parse-expression [operator? before tokens]
  (loop [before before, tokens tokens, operands [], between []]
    (let [[operand [operator & more]] (parse-operand before tokens)
          operands (conj operands operand)]
      (cond (nil? operator) (combine operands between)
            (operator? (:text operator))
            (recur operator (if (= "not" (:text operator)) (next more) more)
                   operands (conj between (:text operator)))
            :else (fail operator (str "expected a comma or an operator before " (:text operator)))))))

(defn parse
  "Returns the :statements and the :comments of a text. A mistake throws an ex-info with its :offset."
  [text]
  (let [tokens (tokenize text)
        comment? #(= :comment (:kind %))
        separator? #(contains? #{"\n" ";"} (:text %))]
    {:comments (filterv comment? tokens)
     :statements (into []
                       (comp (partition-by separator?)
                             (remove (comp separator? first))
                             (map #(parse-expression statement-operators nil %)))
                       (nest (remove comment? tokens)))}))

(defn descendants-of
  "The node, and every node below it."
  [node]
  (tree-seq :children :children node))

(defn argument
  "The element of a call that has this key."
  [call key]
  (first (filter #(= key (:key %)) (:elements call))))

(defn line-number [text offset]
  (inc (count (filter #{\newline} (subs text 0 offset)))))

(defn located
  "What `parse` has thrown, with the file and the line in its message."
  [error file text]
  (ex-info (str file ":" (line-number text (:offset (ex-data error))) ": " (ex-message error)) {} error))

(defn line-start [text offset]
  (inc (or (str/last-index-of text "\n" (dec offset)) -1)))

(defn line-end
  "The offset of the line break at or after `offset`, or the end of the text."
  [text offset]
  (or (str/index-of text "\n" offset) (count text)))

(defn starts-line? [text offset]
  (str/blank? (subs text (line-start text offset) offset)))

(defn start-of-comments-above
  "The start of the line of `offset`, or of the comment lines just above it."
  [text offset]
  (let [start (line-start text offset)]
    (if (and (pos? start) (re-find #"^\s*#" (subs text (line-start text (dec start)) start)))
      (recur text (dec start))
      start)))
