(ns build-files.resolver.version
  "The order of versions and the meaning of ranges, as Maven's resolver has them."
  (:require [build-files.resolver.session :refer [fail]]
            [clojure.string :as str]))

;; A version is a vector of items. An item is [rank value], and items compare as those vectors do.
(def ^:private ranks {:min 0, :qualifier 1, :word 2, :number 3, :max 4})

(def ^:private qualifiers
  {"alpha" -5, "beta" -4, "milestone" -3, "cr" -2, "rc" -2, "snapshot" -1, "ga" 0, "final" 0, "release" 0, "sp" 1})

(defn- item [token before-digit? last?]
  (let [word (or (when before-digit? ({"a" "alpha", "b" "beta", "m" "milestone"} token)) token)]
    (cond (re-matches #"\d*" token) [(ranks :number) (bigint (str "0" token))]
          (and last? (#{"min" "max"} token)) [(ranks (keyword token)) 0]
          (qualifiers word) [(ranks :qualifier) (qualifiers word)]
          :else [(ranks :word) word])))

(defn- numeric? [[rank]]
  (not (<= (ranks :qualifier) rank (ranks :word))))

(defn- sign
  "How an item compares with no item at all."
  [[rank value]]
  (condp = rank
    (ranks :min) -1
    (ranks :max) 1
    (ranks :word) 1
    (compare value 0)))

(defn- without-padding
  "Drops the zeros that end each run of numbers or of words. A run before another keeps one item."
  [items]
  (let [trim (fn [run least]
               (if (and (> (count run) least) (zero? (sign (peek run)))) (recur (pop run) least) run))]
    (reduce (fn [later [index run]]
              (into (trim (vec run) (if (or (seq later) (zero? index)) 1 0)) later))
            []
            (reverse (map-indexed vector (partition-by numeric? items))))))

(defn- parse [version]
  (let [tokens (vec (re-seq #"(\d+|[^-._\d]+|(?=[-._]))(?:[-._]|(?=(\d)))?" (str/lower-case version)))]
    (without-padding (map-indexed (fn [index [_ token digit]] (item token digit (= index (dec (count tokens)))))
                                  (or (seq tokens) [[nil ""]])))))

(defn- first-sign [items]
  (or (first (remove zero? (map sign items))) 0))

(defn order
  "Compares two versions."
  [a b]
  (loop [[x :as xs] (parse a), [y :as ys] (parse b), previous [(ranks :number) 0]]
    (let [continuing (fn [items] (first-sign (filter #(= (numeric? previous) (numeric? %)) items)))]
      (cond (nil? x) (- (first-sign ys))
            (nil? y) (first-sign xs)
            (= x y) (recur (rest xs) (rest ys) x)
            (= (numeric? x) (numeric? y)) (compare x y)
            (= (numeric? previous) (numeric? x)) (continuing xs)
            :else (- (continuing ys))))))

(defn newest [versions]
  (reduce #(if (and %1 (pos? (order %1 %2))) %1 %2) nil versions))

(defn range? [version]
  (some? (re-find #"[\[(]" version)))

(defn exact
  "The version of a range such as [1.2], or nil."
  [version]
  (second (re-matches #"\[\s*([^,*]*?)\s*]" version)))

(defn- within-interval? [version [_ opening bounds closing]]
  (let [[low high] (if-let [[_ prefix] (re-matches #"\s*([^,]*\.)\*\s*" bounds)]
                     [(str prefix "min") (str prefix "max")]
                     (map str/trim (str/split bounds #"," -1)))
        high (or high low)]
    (and (or (empty? low) ((if (= "[" opening) <= <) (order low version) 0))
         (or (empty? high) ((if (= "]" closing) <= <) (order version high) 0)))))

(defn within?
  "Whether a version is in a range, such as [1,2) or (,1.0],[1.2,)."
  [range version]
  (when-not (re-matches #"(?:\s*[\[(][^\[\](),]*(?:,[^\[\](),]*)?[\])]\s*,?)+" range)
    (fail range " is not a range of versions"))
  (boolean (some #(within-interval? version %) (re-seq #"([\[(])([^\])]*)([\])])" range))))

(defn base
  "The name of a version's folder: 1.0-SNAPSHOT for the snapshot 1.0-20240131.120000-3."
  [version]
  (str/replace version #"(?<=^|-)\d{8}\.\d{6}-\d+$" "SNAPSHOT"))

(defn snapshot? [version]
  (str/ends-with? (base version) "SNAPSHOT"))
