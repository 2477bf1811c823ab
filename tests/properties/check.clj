(ns properties.check
  "Runs a property on seeded inputs. PROPERTY_TRIALS and PROPERTY_SEED change how many, and which."
  (:require [clojure.test :refer [is]]
            [clojure.test.check :as tc]
            [clojure.test.check.generators :as gen]
            [clojure.test.check.properties :as prop]))

(defn- setting [variable default]
  (if-let [text (System/getenv variable)]
    (Long/parseLong text)
    default))

(defn agree
  "Throws unless the two are equal. `subject` names what they are."
  [subject expected actual]
  (when-not (= expected actual)
    (throw (ex-info (str "Wrong " subject) {:expected expected :actual actual}))))

(defn agree-in-order
  "As `agree` for the items of two seqables, but without relying on their own equality."
  [subject expected actual]
  (loop [xs (seq expected) ys (seq actual) index 0]
    (when (or xs ys)
      (when-not (and xs ys (= (first xs) (first ys)))
        (throw (ex-info (str "Wrong " subject " from index " index)
                        {:expected (take 3 xs) :actual (take 3 ys)})))
      (recur (next xs) (next ys) (inc index)))))

(defn agree-as-values
  "Checks that two collections are equal, either way round, and hash alike."
  [expected actual]
  (agree "equality" [true true] [(= expected actual) (= actual expected)])
  (agree "hash" (hash expected) (hash actual)))

(defn agree-on-walks
  "Checks that every way to walk the collection gives these items."
  [items coll]
  (let [half (quot (count items) 2)]
    (agree "count" (count items) (count coll))
    (agree "empty?" (empty? items) (empty? coll))
    (agree-in-order "seq" items coll)
    (agree-in-order "chunks" items (map identity coll))
    (agree-in-order "reduce" (reverse items) (reduce conj () coll))
    (agree-in-order "reduced" (take half items) (into [] (take half) coll))
    (agree-in-order "drop" (take-last (- (count items) half) items) (drop half coll))
    (agree-in-order "iterator" items (iterator-seq (.iterator ^Iterable coll)))
    (agree-in-order "doseq" (reverse items)
                    (let [seen (volatile! ())]
                      (doseq [item coll] (vswap! seen conj item))
                      @seen))))

(defn holds
  "Asserts that `check` throws for nothing that the generator makes."
  [title generator check]
  (let [seed (setting "PROPERTY_SEED" 1)
        {:keys [pass? shrunk]} (tc/quick-check (setting "PROPERTY_TRIALS" 40)
                                               (prop/for-all [input generator] (check input) true)
                                               :seed seed
                                               :max-size 40)
        thrown (:result shrunk)]
    (is pass? (str title " fails with PROPERTY_SEED=" seed "\n"
                   "  shortest input: " (pr-str (first (:smallest shrunk))) "\n"
                   "  " (some-> thrown class .getName) ": " (ex-message thrown) " " (pr-str (ex-data thrown))))))

(defn steps
  "Generates a list of [operation a b]. An operation makes its arguments from the two numbers."
  [operations]
  (gen/vector (gen/tuple (gen/elements (sort operations)) (gen/choose 0 9999) (gen/choose 0 9999))))

(defn holds-for-versions
  "Applies operations to a persistent collection and its model. Each takes both and two numbers, and
  returns both. The step :branch goes back to an earlier version. `check` takes each version and its
  model when it is new, and `recheck` once all have been made."
  [title start operations check recheck & {:keys [most-steps] :or {most-steps 40}}]
  (holds title
         (gen/scale #(min % most-steps) (steps (cons :branch (keys operations))))
         (fn [script]
           (let [add-version (fn [versions [operation a b]]
                               (let [version (if (= operation :branch)
                                               (nth versions (mod a (count versions)))
                                               (apply (operations operation) (concat (first versions) [a b])))]
                                 (apply check version)
                                 (conj versions version)))]
             (doseq [version (reduce add-version (list start) script)]
               (apply recheck version))))))
