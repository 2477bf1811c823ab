(ns kiln.repl.keywords
  "The keywords to offer as completions: those in loaded sources, and in what was evaluated or printed.
  The runtime's own table would also give the thousands that are the names of the JDK's members."
  (:require [clojure.string :as string]
            [kiln.repl.sources :as sources]))

(def ^:private seen "Their text, without the colon." (atom #{}))
(def ^:private scanned "The namespaces whose sources have been read." (atom #{}))

(defn note
  "Remembers the keywords in some text, whose aliases are those of the namespace."
  [home text]
  (swap! seen into
         (for [[_ colons written] (re-seq #"(?<![^\s,(\[{^'])(::?)([^\s,:;\"()\[\]{}\\`~@^][^\s,;\"()\[\]{}\\`~@^]*)"
                                          text)
               :let [[qualifier name] (string/split written #"/" 2)]]
           (cond (= colons ":") written
                 name (str (get (ns-aliases home) (symbol qualifier) qualifier) "/" name)
                 :else (str home "/" written)))))

(defn forget-sources
  "Makes the next completion read the sources again."
  []
  (reset! scanned #{}))

(defn- scan [home]
  (swap! scanned conj home)
  (when-let [source (sources/find-source (sources/path-of home))]
    (note home (slurp (sources/find-file source)))))

(defn spellings
  "Each way to write a known keyword in a namespace, after a look at the sources of these others."
  [home others]
  (run! scan (remove @scanned others))
  (let [prefixes (group-by (comp str second)
                           (cons ["::" home] (for [[alias target] (ns-aliases home)] [(str "::" alias "/") target])))]
    (for [text @seen
          :let [[qualifier name] (string/split text #"/" 2)]
          spelling (cons (str ":" text) (when name (map #(str (first %) name) (prefixes qualifier))))]
      spelling)))
