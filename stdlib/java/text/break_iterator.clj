(ns java.text.break-iterator
  "Each kind of BreakIterator is a pattern for the stretch from one boundary to the next."
  (:require [java.text.character-iterator]
            [java.util.locale :refer [available-locales refuse]]
            [kiln.class :refer [defclass defclasses]])
  (:import (java.text CharacterIterator StringCharacterIterator)
           (java.util Arrays Locale)
           (java.util.regex Pattern)
           (kiln.lang Clones)))

(defn- word-pattern []
  (let [marks "[\\p{Mn}\\p{Me}\\p{Cf}]*+"
        kanji "\\u3005\\u4E00-\\u9FA5\\uF900-\\uFA2D", katakana "\\u30A1-\\u30FA\\u30FD\\u30FE"
        hiragana "\\u3041-\\u3094\\u309D\\u309E", voicing "\\u3099-\\u309C\\u30FB\\u30FC"
        letters (str "(?:[\\p{L}\\p{Mc}&&[^" kanji katakana hiragana voicing "]]" marks ")++")
        digits (str "(?:\\p{N}" marks ")++")
        word (str letters "(?:[\\p{Pd}\\p{Pc}\\u2027\"'.]" letters ")*+[\\u0964\\u0965]?")
        number (str digits "(?:[\"',\\u066B.]" digits ")*+")
        numbers (str "(?:" number word ")*+(?:" number "[%&\\u00A2\\u066A\\u2030\\u2031]?)?")]
    (Pattern/compile
     (str "(?s)(?:" word "|(?=\\p{N})|[\\p{Sc}#.&&[^\\u00A2]](?=\\p{N}))" numbers
          "|(?=[\\p{Zs}\\t\\r\\n\\f\\u2028\\u2029])(?:[\\p{Zs}\\t]" marks ")*+\\r?[\\n\\f\\u2028\\u2029]?"
          "|[" voicing "]*+(?:[" katakana "][" katakana voicing "]*+|[" hiragana "][" hiragana voicing "]*+)"
          "|[" voicing "]++|[" kanji "]++|[^\\p{Cc}\\p{Mn}\\p{Me}]" marks "|."))))

(defn- sentence-pattern []
  (let [space "\\t\\r\\f\\n\\u2028\\p{Zs}", closing "\\p{Pe}\\p{Pf}\"'", opening "\\p{Ps}\\p{Pi}\"'"
        stop "!?\\u3002\\uFF01\\uFF1F", period ".\\uFF0E"
        symbol (str "[^\\p{L}\\p{N}\\p{Cf}\\p{Mn}\\p{Me}\\u2029" space closing opening stop period "]")]
    (Pattern/compile
     (str "(?s)(?=.).*?(?:\\z|\\u2029|[\\u0964\\u0965][" space "]*+"
          "|[" stop "][" stop period closing "]*+[" space "]*+\\u2029?"
          "|[" period "][" period closing "]*+(?:[" space "]++(?=[\\p{L}&&[^\\p{Ll}]])|[" space "]{2,}+(?=\\p{Ll})"
          "|[" space "]*+(?=(?:[" opening "]|" symbol ")++\\p{L})))"))))

(defn- boundaries ^ints [^Pattern pattern ^CharacterIterator source]
  (let [text (StringBuilder.), begin (.getBeginIndex source)]
    (dotimes [i (- (.getEndIndex source) begin)] (.append text (.setIndex source (+ begin i))))
    (let [matcher (.matcher pattern (.toString text))]
      (int-array (loop [found [begin]] (if (.find matcher) (recur (conj found (+ begin (.end matcher)))) found))))))

(defclasses
  (defclass ^:abstract java.text.BreakIterator []
    Cloneable
    (def ^int DONE -1)
    (def ^:private WORD (word-pattern))
    (def ^:private SENTENCE (sentence-pattern))
    (^:static ^BreakIterator getCharacterInstance [] (PatternBreaks. #"\X"))
    (^:static ^BreakIterator getCharacterInstance [^Locale _] (BreakIterator/getCharacterInstance))
    (^:static ^BreakIterator getWordInstance [] (BreakIterator/getWordInstance (Locale/getDefault)))
    (^:static ^BreakIterator getWordInstance [^Locale locale]
      (when (= "th" (.getLanguage locale)) (refuse "the dictionary of words" locale))
      (PatternBreaks. BreakIterator/WORD))
    (^:static ^BreakIterator getSentenceInstance [] (PatternBreaks. BreakIterator/SENTENCE))
    (^:static ^BreakIterator getSentenceInstance [^Locale _] (BreakIterator/getSentenceInstance))
    (^:static ^Locale/1 getAvailableLocales [] (available-locales))

    (^:abstract ^int first [_])
    (^:abstract ^int last [_])
    (^:abstract ^int next [_])
    (^:abstract ^int next [_ ^int steps])
    (^:abstract ^int previous [_])
    (^:abstract ^int following [_ ^int offset])
    (^:abstract ^int current [_])
    (^:abstract ^CharacterIterator getText [_])
    (^:abstract ^void setText [_ ^CharacterIterator source])
    (^void setText [this ^String text] (.setText this (StringCharacterIterator. text)))
    (^int preceding [this ^int offset]
      (loop [found (long (.following this offset))]
        (if (>= found offset) (recur (long (.previous this))) found)))
    (^boolean isBoundary [this ^int offset] (or (zero? offset) (== offset (.following this (dec offset)))))
    (clone [this] (Clones/shallowCopy this)))

  (defclass ^:final PatternBreaks [^Pattern pattern ^:unsynchronized-mutable ^CharacterIterator source
                                   ^:unsynchronized-mutable ^ints offsets ^:unsynchronized-mutable ^long place]
    :extends BreakIterator
    (new [this ^Pattern pattern] (.setText this ""))
    (^void setText [_ ^CharacterIterator given]
      (set! offsets (boundaries pattern given))
      (set! source given)
      (set! place 0))
    (^CharacterIterator getText [_] source)
    (^:private ^int moveTo [_ ^long wanted]
      (set! place (max 0 (min wanted (dec (alength offsets)))))
      (if (== place wanted) (aget offsets place) BreakIterator/DONE))
    ;; As Arrays/binarySearch gives it.
    (^:private ^long search [_ ^int offset]
      (when-not (<= (aget offsets 0) offset (aget offsets (dec (alength offsets))))
        (throw (IllegalArgumentException. "offset out of bounds")))
      (Arrays/binarySearch offsets offset))

    (^int current [_] (aget offsets place))
    (^int first [this] (.moveTo this 0))
    (^int last [this] (.moveTo this (dec (alength offsets))))
    (^int next [this] (.moveTo this (inc place)))
    (^int next [this ^int steps] (.moveTo this (+ place steps)))
    (^int previous [this] (.moveTo this (dec place)))
    (^int following [this ^int offset] (.moveTo this (abs (inc (.search this offset)))))
    (^int preceding [this ^int offset]
      (let [found (.search this offset)] (.moveTo this (if (neg? found) (- -2 found) (dec found)))))
    (^boolean isBoundary [this ^int offset]
      (let [found (.search this offset)] (.moveTo this (if (neg? found) (- -1 found) found)) (<= 0 found)))))
