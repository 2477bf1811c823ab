(ns javax.xml.xpath.syntax
  "Parses XPath 1.0. An expression is one of:

    [:constant value]   [:variable name]   [:call name expression...]   [:operator name left right]
    [:negate expression]   [:root]   [:context]   [:filter expression predicates]
    [:step expression axis test predicates]

  A test is [:name qualified-name], or [:kind kind target] for one such as text()."
  (:import (javax.xml.xpath XPathExpressionException)))

(defn fail [& words] (throw (XPathExpressionException. ^String (apply str words))))

(def ^:private ^:const plain-name "[\\p{L}_][\\p{L}\\p{M}\\p{Nd}_.\\u00B7-]*")

(defn- tokens [text]
  (re-seq (re-pattern (str "\"[^\"]*\"|'[^']*'|\\d+(?:\\.\\d*)?|\\.\\d+|\\.\\.|::|//|[!<>]=|"
                           plain-name "(?::(?:\\*|" plain-name "))?|\\S"))
          text))

(defn- name? [token] (and token (re-find #"^[\p{L}_]" token)))

(def ^:private kinds #{"node" "text" "comment" "processing-instruction"})

;; From the loosest to the tightest.
(def ^:private operators [#{"or"} #{"and"} #{"=" "!="} #{"<" "<=" ">" ">="} #{"+" "-"} #{"*" "div" "mod"}])

(defn parse [text]
  (let [left (volatile! (tokens text))
        upcoming #(first @left)
        take-token #(let [token (upcoming)] (vswap! left next) token)
        accept #(when (= % (upcoming)) (take-token))
        unexpected #(fail "Unexpected " (or % "end") " in the XPath " text)
        expect #(or (accept %) (unexpected (upcoming)))
        literal #(when (re-find #"^[\"']." (str (upcoming)))
                   (let [token (take-token)] (subs token 1 (dec (count token)))))
        call? #(and (name? (upcoming)) (= "(" (second @left)))]
    (letfn [(joined [joiners operand]
              (loop [result (operand)]
                (if (joiners (upcoming)) (recur [:operator (take-token) result (operand)]) result)))
            (expression
              ([] (expression operators))
              ([[loosest & tighter]] (if loosest (joined loosest #(expression tighter)) (unary))))
            (unary [] (if (accept "-") [:negate (unary)] (joined #{"|"} path)))
            (closed [result closer] (expect closer) result)
            (predicates [] (loop [found []] (if (accept "[") (recur (conj found (closed (expression) "]"))) found)))
            (arguments []
              (if (accept ")")
                []
                (loop [found [(expression)]] (if (accept ",") (recur (conj found (expression))) (closed found ")")))))
            (primary []
              (if-let [string (literal)]
                [:constant string]
                (cond (accept "(") (closed (expression) ")")
                      (accept "$") [:variable (if (name? (upcoming)) (take-token) (unexpected (upcoming)))]
                      (re-find #"^\.?\d" (str (upcoming))) [:constant (parse-double (take-token))]
                      (and (call?) (not (kinds (upcoming)))) (into [:call (closed (take-token) "(")] (arguments)))))
            (node-test []
              (cond (and (call?) (kinds (upcoming))) [:kind (closed (take-token) "(") (closed (literal) ")")]
                    (or (name? (upcoming)) (= "*" (upcoming))) [:name (take-token)]
                    :else (unexpected (upcoming))))
            (any-node [from axis] [:step from axis [:kind "node"] []])
            (step [from]
              (cond (accept ".") (any-node from "self")
                    (accept "..") (any-node from "parent")
                    :else [:step from
                           (cond (accept "@") "attribute"
                                 (= "::" (second @left)) (closed (take-token) "::")
                                 :else "child")
                           (node-test) (predicates)]))
            (steps [from]
              (cond (accept "/") (recur (step from))
                    (accept "//") (recur (step (any-node from "descendant-or-self")))
                    :else from))
            (path []
              (cond (and (= "/" (upcoming)) (not (or (name? (second @left)) (#{"*" "@" "." ".."} (second @left)))))
                    (closed [:root] "/")

                    (#{"/" "//"} (upcoming)) (steps [:root])
                    :else (steps (if-let [start (primary)]
                                   (let [filters (predicates)] (if (seq filters) [:filter start filters] start))
                                   (step [:context])))))]
      (let [result (expression)] (if (upcoming) (unexpected (upcoming)) result)))))
