(ns build-files.edit
  "Changes the text of one call. What is added has buildifier's layout and order, unless the call
  has a layout of its own. No comment is ever removed."
  (:require [build-files.starlark :as starlark]
            [clojure.string :as str]))

(def ^:private indent-step "    ")

(defn splice [text start end replacement]
  (str (subs text 0 start) replacement (subs text end)))

(defn quoted [value]
  (str \" (str/replace value #"[\\\"]" "\\\\$0") \"))

(defn- text-of [text node]
  (subs text (:start node) (:end node)))

(defn- indent-at [text offset]
  (re-find #"^[ \t]*" (subs text (starlark/line-start text offset) offset)))

(defn- one-line? [text node]
  (not (str/includes? (text-of text node) "\n")))

(defn- parse-call [text]
  (first (:statements (starlark/parse text))))

(defn- commented? [text node]
  (some #(< (:start node) (:start %) (:end node)) (:comments (starlark/parse text))))

(defn label-order
  "The key by which buildifier sorts a list: files, then :local, //absolute and @external labels."
  [value]
  [(condp #(str/starts-with? %2 %1) value ":" 1, "//" 2, "@" 3, 0)
   (str/replace value #"[.:]" "\u0000")
   value])

(defn- attribute-order [key]
  [({"name" -6 "size" -5 "timeout" -4 "testonly" -3 "srcs" -2 "hdrs" -1 "deps" 1} key 0) key])

(defn- list-text
  "A list of these texts. It has a line for each of several, unless `indent` is nil."
  [items indent]
  (if (and indent (next items))
    (str "[\n" (str/join (for [item items] (str indent indent-step item ",\n"))) indent "]")
    (str "[" (str/join ", " items) "]")))

(defn glob-text
  "A glob, laid out as the value of an attribute."
  [patterns]
  (str "glob(" (list-text (map quoted patterns) indent-step) ")"))

(defn exports-text [names]
  (str "exports_files(" (list-text (map quoted (sort-by label-order names)) "") ")"))

(defn- insert-element
  "Puts an element into a list or a call, before the element `successor`, or else last."
  [text container successor element]
  (let [insert #(splice %1 %2 %2 %3)
        {:keys [start end comma] :as neighbour} (or successor (last (:elements container)))
        close (dec (:end container))
        own-line? (and neighbour (starlark/starts-line? text start))
        indent (if neighbour (indent-at text start) (str (indent-at text close) indent-step))
        line (str indent element ",\n")]
    (cond (and successor own-line?) (insert text (starlark/start-of-comments-above text start) line)
          successor (insert text start (str element ", "))
          (nil? neighbour) (if (starlark/starts-line? text close)
                             (insert text (starlark/line-start text close) line)
                             (insert text close element))
          (and own-line? (< (starlark/line-end text (or comma end)) close))
          (cond-> (insert text (inc (starlark/line-end text (or comma end))) line)
            (nil? comma) (insert end ","))
          :else (insert text end (str (if own-line? (str ",\n" indent) ", ") element)))))

(defn- remove-element [text container {:keys [start end comma] :as element}]
  (let [text (cond-> text comma (splice comma (inc comma) ""))
        before (subs text 0 start)
        after (str/replace-first (subs text end) #"^[ \t]+" "")]
    (cond (starlark/starts-line? text start)
          (if (re-find #"^\r?\n" after)
            (str (subs text 0 (starlark/line-start text start)) (str/replace-first after #"^\r?\n" ""))
            (str before after))

          (and (nil? comma) (= element (last (:elements container))))
          (str (str/replace before #", *\z" "") (subs text end))

          (re-find #"^\r?\n" after) (str (str/trimr before) after)
          :else (str before after))))

(defn- string-of [element]
  (:value (:value element)))

(defn- element-with [value elements]
  (first (filter #(= value (string-of %)) elements)))

(defn- first-after [order key elements key-of]
  (first (filter #(some-> (key-of %) order (compare (order key)) pos?) elements)))

(defn- value-indent
  "The indent for the lines of an attribute's value, or nil if the attribute shares its line."
  [text attribute]
  (when (starlark/starts-line? text (:start attribute))
    (indent-at text (:start attribute))))

(defn add-attribute
  "Gives the call an attribute that it lacks. `value` is Starlark text."
  [text key value]
  (let [call (parse-call text)]
    (insert-element text call (first-after attribute-order key (:elements call) :key)
                    (str key " = " value))))

(defn add-term
  "Adds Starlark text, whose value is a list, to the value of an attribute."
  [text key term]
  (if-let [{:keys [type start end] :as value} (:value (starlark/argument (parse-call text) key))]
    (let [old (text-of text value)]
      (splice text start end (str (if (= :other type) (str "(" old ")") old) " + " term)))
    (add-attribute text key term)))

(defn- insert-string [text key value order]
  (let [attribute (starlark/argument (parse-call text) key)
        whole (:value attribute)
        terms (if (= :sum (:type whole)) (:children whole) [whole])]
    (if-let [{:keys [elements start end] :as literal} (first (filter #(= :list (:type %)) terms))]
      (let [successor (first-after order value elements string-of)]
        (if (and (one-line? text literal) (not (next elements)))
          (let [[before after] (split-with #(not= successor %) elements)
                texts #(map (partial text-of text) %)]
            (splice text start end (list-text (concat (texts before) [(quoted value)] (texts after))
                                              (value-indent text attribute))))
          (insert-element text literal successor (quoted value))))
      (add-term text key (list-text [(quoted value)] nil)))))

(defn add-string
  "Adds a string to the list in an attribute. Where there is no list to add to, it makes one."
  [text key value]
  (insert-string text key value label-order))

(defn append-string
  "Like `add-string`, for a list whose order counts."
  [text key value]
  (insert-string text key value (constantly 0)))

(defn add-strings [text key values]
  (reduce #(add-string %1 key %2) text values))

(defn- shrink-list
  "Puts a list of one element on one line, and drops the attribute of an empty one."
  [text key]
  (let [call (parse-call text)
        {{:keys [elements start end] :as literal} :value :as attribute} (starlark/argument call key)]
    (cond (or (next elements) (commented? text literal)) text
          (empty? elements) (remove-element text call attribute)
          :else (splice text start end (list-text [(text-of text (first elements))] nil)))))

(defn remove-string
  "Removes a string from an attribute whose value is a list."
  [text key value]
  (let [literal (:value (starlark/argument (parse-call text) key))]
    (if-let [element (element-with value (:elements literal))]
      (shrink-list (remove-element text literal element) key)
      text)))

(defn replace-string
  "Puts another string in the place of one in an attribute's list."
  [text key value replacement]
  (let [literal (:value (starlark/argument (parse-call text) key))
        {:keys [start end]} (element-with value (:elements literal))]
    (splice text start end (quoted replacement))))

(defn new-rule [function name]
  (str function "(\n" indent-step "name = " (quoted name) ",\n)"))

(defn add-symbol
  "Adds a symbol to a `load`."
  [text symbol]
  (let [call (parse-call text)]
    (insert-element text call
                    (first-after identity symbol (rest (:elements call)) (some-fn :key string-of))
                    (quoted symbol))))

(defn remove-symbol
  "Removes a symbol from a `load`. Returns nil if that was its last, and it has no comment."
  [text symbol]
  (let [{[_ & symbols] :elements :as call} (parse-call text)]
    (cond (next symbols) (remove-element text call (element-with symbol symbols))
          (commented? text call) text)))

(defn replace-statement
  "Replaces a statement in the text of a file. Nil removes it, with the blank line that set it off."
  [text {:keys [start end]} replacement]
  (if replacement
    (splice text start end replacement)
    (let [before (subs text 0 start)
          after (str/replace-first (subs text end) #"^[ \t]*;?[ \t]*(\r?\n)?" "")]
      (cond (str/blank? after) (str/replace before #"\n+\z" "\n")
            (re-find #"(\A|\n\n)\z" before) (str before (str/replace-first after #"^\n" ""))
            :else (str before after)))))

(defn append-statement [text statement]
  (str text
       (cond (or (empty? text) (str/ends-with? text "\n\n")) ""
             (str/ends-with? text "\n") "\n"
             :else "\n\n")
       statement "\n"))
