(ns java.nio.file.glob
  "Path matchers. A glob is translated to a regular expression."
  (:require [java.util.regex.pattern-syntax-exception])
  (:import (java.nio.file PathMatcher)
           (java.util.regex Pattern PatternSyntaxException)))

(defn- refuse [^String problem ^String glob ^long index] (throw (PatternSyntaxException. problem glob (int index))))

(defn- char-at [^String glob ^long index] (when (< index (.length glob)) (.charAt glob index)))

(defn- append-literal [^StringBuilder regex unit]
  (when (>= (.indexOf "\\.^$+*?{}[]|()&" (int unit)) 0) (.append regex \\))
  (.append regex (char unit)))

(defn- append-class
  "Translates what follows a `[`, and gives the index after the `]`."
  [^StringBuilder regex ^String glob start]
  (let [negated? (= \! (char-at glob start))
        first-member (long (if negated? (inc start) start))]
    (.append regex (if negated? "[[^/]&&[^" "[[^/]&&["))
    ;; `low` is the member before, if a range can begin with it.
    (loop [i first-member, low nil]
      (let [unit (char-at glob i)
            high (char-at glob (inc i))]
        (cond (nil? unit) (refuse "Missing ']" glob (dec i))
              (= unit \]) (do (.append regex "]]") (inc i))
              (= unit \/) (refuse "Explicit 'name separator' in class" glob i)
              (not= unit \-) (do (append-literal regex unit) (recur (inc i) unit))
              (== i first-member) (do (.append regex "\\-") (recur (inc i) nil))
              (nil? low) (refuse "Invalid range" glob i)
              (or (nil? high) (= high \])) (do (.append regex "\\-") (recur (inc i) nil))
              (< (int high) (int low)) (refuse "Invalid range" glob (dec i))
              :else (do (append-literal (.append regex \-) high) (recur (+ i 2) nil)))))))

(defn- glob->regex ^String [^String glob]
  (let [regex (StringBuilder. "^")]
    (loop [i 0, in-group? false]
      (let [unit (char-at glob i)
            following (char-at glob (inc i))]
        (cond (nil? unit) (if in-group? (refuse "Missing '}" glob (dec i)) (str (.append regex \$)))
              (= unit \\) (do (append-literal regex (or following (refuse "No character to escape" glob i)))
                              (recur (+ i 2) in-group?))
              (= unit following \*) (do (.append regex ".*") (recur (+ i 2) in-group?))
              (= unit \*) (do (.append regex "[^/]*") (recur (inc i) in-group?))
              (= unit \?) (do (.append regex "[^/]") (recur (inc i) in-group?))
              (= unit \[) (recur (long (append-class regex glob (inc i))) in-group?)
              (= unit \{) (do (when in-group? (refuse "Cannot nest groups" glob i))
                              (.append regex "(?:")
                              (recur (inc i) true))
              (and in-group? (= unit \,)) (do (.append regex \|) (recur (inc i) true))
              (and in-group? (= unit \})) (do (.append regex \)) (recur (inc i) false))
              :else (do (append-literal regex unit) (recur (inc i) in-group?)))))))

(defn path-matcher
  "For `glob:PATTERN` or `regex:PATTERN`."
  ^PathMatcher [^String syntax-and-pattern]
  (let [colon (.indexOf syntax-and-pattern ":")
        _ (when-not (pos? colon) (throw (IllegalArgumentException.)))
        syntax (.substring syntax-and-pattern 0 colon)
        source (.substring syntax-and-pattern (inc colon))
        pattern (cond (.equalsIgnoreCase syntax "glob") (Pattern/compile (glob->regex source))
                      (.equalsIgnoreCase syntax "regex") (Pattern/compile source)
                      :else (throw (UnsupportedOperationException. (str "Syntax '" syntax "' not recognized"))))]
    (reify PathMatcher
      (matches [_ path] (.matches (.matcher ^Pattern pattern (.toString ^Object path)))))))
