(ns java.lang.character
  "Character.UnicodeBlock, and the members of Character that take a part of an array."
  (:require [java.lang.unicode-blocks :as blocks]
            [kiln.class :refer [defclass extend-class]])
  (:import (java.util Arrays HashMap Locale Objects)))

(defclass java.lang.Character$Subset [^String label]
  (new [_ ^String label] (Objects/requireNonNull label "name"))
  (toString [_] label))

(defn- rows [] (map #(vec (.split ^String % ";")) (.split blocks/table "\n")))

(defmacro ^:private defblocks
  "A defclass with a constant for each block. They are read from BLOCKS, and need no place of their own."
  [& parts]
  `(defclass ~@parts
     ~@(for [[index [_ _ constant]] (map-indexed vector (rows))]
         `(~(with-meta (symbol constant) {:tag 'Character$UnicodeBlock, :kiln/field true})
           []
           (nth ~'Character$UnicodeBlock/BLOCKS ~index)))))

(defblocks ^:final java.lang.Character$UnicodeBlock [^long end] :extends Character$Subset
  (^:private new [_ ^String constant ^long end] (super/new constant))
  (def ^:private ^ints STARTS (int-array (map #(Long/parseLong (% 0) 16) (rows))))
  (def ^:private BLOCKS (mapv #(Character$UnicodeBlock. (% 2) (Long/parseLong (% 1) 16)) (rows)))
  (def ^:private ^HashMap BY_NAME
    (let [by-name (HashMap.)]
      (doseq [[row block] (map vector (rows) Character$UnicodeBlock/BLOCKS), ^String name (subvec row 2)]
        (doto by-name (.put name block) (.put (.replace name " " "") block)))
      by-name))

  (^:static ^Character$UnicodeBlock forName [^String name]
    (or (.get Character$UnicodeBlock/BY_NAME (.toUpperCase name Locale/ROOT))
        (throw (IllegalArgumentException. (str "Not a valid block name: " name)))))
  (^:static ^Character$UnicodeBlock of [^char unit] (Character$UnicodeBlock/of (int unit)))
  (^:static ^Character$UnicodeBlock of [^int point]
    (when-not (Character/isValidCodePoint point)
      (throw (IllegalArgumentException. (str "Not a valid Unicode code point: 0x"
                                             (.toUpperCase (Integer/toHexString point) Locale/ROOT)))))
    (let [found (Arrays/binarySearch Character$UnicodeBlock/STARTS point)
          ^Character$UnicodeBlock block (nth Character$UnicodeBlock/BLOCKS (if (neg? found) (- -2 found) found))]
      (when (<= point (.-end block)) block))))

(defn- check-bounds [valid?] (when-not valid? (throw (IndexOutOfBoundsException.))))

(extend-class Character
  (^:static ^int codePointAt [^chars text ^int index ^int limit]
    (check-bounds (and (< -1 index limit) (<= limit (alength text))))
    (.codePointAt (String. text index (int (min 2 (- limit index)))) 0))
  (^:static ^int codePointBefore [^chars text ^int index] (Character/codePointBefore text index 0))
  (^:static ^int codePointBefore [^chars text ^int index ^int start]
    (check-bounds (and (< -1 start index) (<= index (alength text))))
    (let [size (min 2 (- index start))]
      (.codePointBefore (String. text (int (- index size)) (int size)) size)))
  (^:static ^int codePointCount [^chars text ^int offset ^int size]
    (Objects/checkFromIndexSize offset size (alength text))
    (.codePointCount (String. text offset size) 0 size))
  (^:static ^int offsetByCodePoints [^chars text ^int start ^int size ^int index ^int steps]
    (Objects/checkFromIndexSize start size (alength text))
    (+ start (Character/offsetByCodePoints (String. text start size) (int (- index start)) steps))))
