(ns java.io.stream-tokenizer
  "Splitting a text into words, numbers and quoted strings, by a table of its first 256 characters."
  (:require [kiln.class :refer [defclass]])
  (:import (java.io InputStream Reader)
           (java.util Arrays Objects)))

;; The bits of a character's entry in the table.
(def ^:private ^:const blank 1)
(def ^:private ^:const numeric 2)
(def ^:private ^:const letter 4)
(def ^:private ^:const quote-mark 8)
(def ^:private ^:const comment-mark 16)

(def ^:private ^:const no-token -4)
(def ^:private ^:const unread "In place of the character that comes next." -2)

(defn- is? [^long unit character] (== unit (int character)))
(defn- line-end? [^long unit] (or (is? unit \newline) (is? unit \return)))
(defn- between? [^long unit low high] (<= (int low) unit (int high)))

(defclass java.io.StreamTokenizer [next-unit ^longs table
                                   ^:public ^:unsynchronized-mutable ^int ttype
                                   ^:public ^:unsynchronized-mutable ^String sval
                                   ^:public ^:unsynchronized-mutable ^double nval
                                   ^:unsynchronized-mutable ^long ahead
                                   ^:unsynchronized-mutable ^long line
                                   ^:unsynchronized-mutable ^boolean after-return
                                   ^:unsynchronized-mutable ^boolean pushed-back
                                   ^:unsynchronized-mutable ^boolean reports-lines
                                   ^:unsynchronized-mutable ^boolean lowers-words
                                   ^:unsynchronized-mutable ^boolean line-comments
                                   ^:unsynchronized-mutable ^boolean block-comments]
  (def ^int TT_EOF -1)
  (def ^int TT_EOL 10)
  (def ^int TT_NUMBER -2)
  (def ^int TT_WORD -3)

  (new [_ ^Reader in] (this/new (fn [] (.read in)) in))
  (new [_ ^InputStream in] (this/new (fn [] (.read in)) in))
  (^:private new [this next-unit source]
    (Objects/requireNonNull source)
    (set! table (long-array 256))
    (set! ttype (int no-token))
    (set! ahead unread)
    (set! line 1)
    (doto this
      (.wordChars (int \a) (int \z)) (.wordChars (int \A) (int \Z)) (.wordChars 160 255) (.whitespaceChars 0 32)
      (.commentChar (int \/)) (.quoteChar (int \")) (.quoteChar (int \')) .parseNumbers))

  (^:private ^void classify [_ ^long low ^long high ^long kind ^boolean adds]
    (doseq [unit (range (max low 0) (inc (min high 255)))]
      (aset table unit (if adds (bit-or (aget table unit) kind) kind))))
  (^void resetSyntax [_] (Arrays/fill table 0))
  (^void wordChars [this ^int low ^int high] (.classify this low high letter true))
  (^void whitespaceChars [this ^int low ^int high] (.classify this low high blank false))
  (^void ordinaryChars [this ^int low ^int high] (.classify this low high 0 false))
  (^void ordinaryChar [this ^int unit] (.classify this unit unit 0 false))
  (^void commentChar [this ^int unit] (.classify this unit unit comment-mark false))
  (^void quoteChar [this ^int unit] (.classify this unit unit quote-mark false))
  (^void parseNumbers [this] (doseq [each "0123456789.-"] (.classify this (int each) (int each) numeric true)))
  (^void eolIsSignificant [_ ^boolean flag] (set! reports-lines flag))
  (^void slashSlashComments [_ ^boolean flag] (set! line-comments flag))
  (^void slashStarComments [_ ^boolean flag] (set! block-comments flag))
  (^void lowerCaseMode [_ ^boolean flag] (set! lowers-words flag))

  (^:private ^long peek [_] (if (== ahead unread) (set! ahead (long (next-unit))) ahead))
  (^:private ^long take [this] (let [unit (.peek this)] (set! ahead unread) unit))
  (^:private ^boolean takeIf [this character] (and (is? (.peek this) character) (>= (.take this) 0)))
  (^:private ^boolean has [_ ^long unit ^long kinds]
    (and (>= unit 0) (pos? (bit-and kinds (if (< unit 256) (aget table unit) letter)))))

  (^:private ^long readNumber [this ^long first-unit]
    (let [negative? (is? first-unit \-)]
      (if (and negative? (not (or (is? (.peek this) \.) (between? (.peek this) \0 \9))))
        first-unit
        (loop [unit (if negative? (.take this) first-unit), digits 0.0, scale 1.0, in-fraction? false]
          (let [point? (is? unit \.)
                digits (if point? digits (+ (* digits 10) (- unit (int \0))))
                scale (if in-fraction? (* scale 10) scale)
                in-fraction? (or in-fraction? point?)]
            (if (or (between? (.peek this) \0 \9) (and (not in-fraction?) (is? (.peek this) \.)))
              (recur (.take this) digits scale (boolean in-fraction?))
              (do (set! nval (* (if negative? -1.0 1.0) (/ digits scale)))
                  (long StreamTokenizer/TT_NUMBER))))))))
  (^:private ^long readWord [this ^long first-unit]
    (let [text (.append (StringBuilder.) (char first-unit))]
      (while (.has this (.peek this) (bit-or letter numeric)) (.append text (char (.take this))))
      (set! sval (if lowers-words (.toLowerCase (str text)) (str text)))
      StreamTokenizer/TT_WORD))
  (^:private ^long readEscape [this]
    (let [unit (.take this), simple (.indexOf "abfnrtv" (int unit))]
      (cond (between? unit \0 \7) (loop [code (- unit (int \0)), more (if (between? unit \0 \3) 2 1)]
                                    (if (and (pos? more) (between? (.peek this) \0 \7))
                                      (recur (+ (* 8 code) (- (.take this) (int \0))) (dec more))
                                      code))
            (neg? simple) unit
            :else (long (.charAt "\u0007\b\f\n\r\t\u000B" simple)))))
  (^:private ^long readString [this ^long mark]
    (let [text (StringBuilder.)]
      (while (not (or (neg? (.peek this)) (== mark (.peek this)) (line-end? (.peek this))))
        (.append text (unchecked-char (if (.takeIf this \\) (.readEscape this) (.take this)))))
      (.takeIf this (char mark))
      (set! sval (str text))
      mark))
  (^:private ^void skipLine [this] (while (not (or (neg? (.peek this)) (line-end? (.peek this)))) (.take this)))
  (^:private ^void skipBlock [this]
    (loop []
      (let [unit (.take this)]
        (when (is? unit \return) (.takeIf this \newline))
        (when (line-end? unit) (set! line (inc line)))
        (when-not (or (neg? unit) (and (is? unit \*) (.takeIf this \/))) (recur)))))
  (^:private ^long scan [this]
    (loop []
      (let [unit (.take this), second-half? (and after-return (is? unit \newline))]
        (set! after-return false)
        (cond (neg? unit) (long StreamTokenizer/TT_EOF)
              second-half? (recur)
              (.has this unit blank) (do (when (line-end? unit) (set! line (inc line)))
                                         (set! after-return (boolean (is? unit \return)))
                                         (if (and reports-lines (line-end? unit))
                                           (long StreamTokenizer/TT_EOL)
                                           (recur)))
              (.has this unit numeric) (.readNumber this unit)
              (.has this unit letter) (.readWord this unit)
              (.has this unit quote-mark) (.readString this unit)
              (and (is? unit \/) block-comments (.takeIf this \*)) (do (.skipBlock this) (recur))
              (or (and (is? unit \/) line-comments (.takeIf this \/)) (.has this unit comment-mark))
              (do (.skipLine this) (recur))
              :else unit))))

  (^int nextToken [this]
    (if pushed-back
      (set! pushed-back false)
      (do (set! sval nil)
          (set! ttype (int (.scan this)))))
    ttype)
  (^void pushBack [_] (when-not (== ttype no-token) (set! pushed-back true)))
  (^int lineno [_] line)
  (toString [this]
    (str "Token["
         (condp == ttype
           StreamTokenizer/TT_EOF "EOF"
           StreamTokenizer/TT_EOL "EOL"
           StreamTokenizer/TT_WORD sval
           StreamTokenizer/TT_NUMBER (str "n=" nval)
           no-token "NOTHING"
           (if (.has this ttype quote-mark) sval (str "'" (char ttype) "'")))
         "], line " line)))
