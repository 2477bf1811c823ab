(ns java.util.string-joiner
  (:require [kiln.class :refer [defclass]]))

;; `joined` is nil until something is added.
(defclass ^:final java.util.StringJoiner [^String delimiter ^String prefix ^String suffix
                                          ^:unsynchronized-mutable ^String if-empty
                                          ^:unsynchronized-mutable ^StringBuilder joined]
  (new [_ ^CharSequence between] (this/new between "" ""))
  (new [_ ^CharSequence between ^CharSequence before ^CharSequence after]
    (set! delimiter (.toString between))
    (set! prefix (.toString before))
    (set! suffix (.toString after)))
  (^StringJoiner setEmptyValue [this ^CharSequence text] (set! if-empty (.toString text)) this)
  (^StringJoiner add [this ^CharSequence text]
    (if joined (.append joined delimiter) (set! joined (StringBuilder.)))
    (.append joined text)
    this)
  (^StringJoiner merge [this ^StringJoiner other]
    (if-let [^StringBuilder others (.-joined other)] (.add this (.toString others)) this))
  (^int length [this] (if joined (+ (.length prefix) (.length joined) (.length suffix)) (.length (.toString this))))
  (toString [_] (or (when-not joined if-empty) (str prefix joined suffix))))
