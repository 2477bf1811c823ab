(ns cache.main
  "Uses a C++ class template, with Clojure functions as its callbacks."
  (:include "lru_cache.h" "string")
  (:refer-global :rename {store.LruCache LruCache}))

(defn- count-vowels [word]
  (println "computing" word)
  (count (filter (set "aeiouéï") word)))

(defn- look-up-words [words]
  ;; The cache is on the stack, and its destructor runs when the let ends.
  (let [cache (#cpp (LruCache std.string int) 2 #(println "dropping" %1 %2))]
    (doseq [word words]
      (println word "has" (.Get cache word count-vowels)))
    (loop [entry (.begin cache), kept []]
      (if (cpp/== entry (.end cache))
        kept
        (let [kept (conj kept [(.-first entry) (.-second entry)])]
          (recur (cpp/++ entry) kept))))))

(defn -main []
  (prn (look-up-words ["kiln" "café" "kiln" "naïve"]))
  (try
    (let [cache (#cpp (LruCache long double) 0)]
      (println (.Get cache 4 #(Math/sqrt %))))
    (catch cpp/std.invalid_argument e
      (println "refused:" (.what e)))))
