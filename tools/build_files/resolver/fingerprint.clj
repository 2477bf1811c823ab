(ns build-files.resolver.fingerprint
  "The hash by which a lock knows its manifests. fingerprint.bzl computes the same in Starlark, which has no better
  hash than String's, and which does not decode UTF-8."
  (:require [clojure.string :as str]))

(defn fingerprint
  "A hash of a manifest that its layout, and a Clojure file's comments, do not change."
  [path text]
  (let [comments? (not (str/ends-with? path ".xml"))
        kept (StringBuilder.)]
    (loop [[c & more] (seq text), in-string? false, escaped? false]
      (cond (nil? c) (str (count kept) "-" (bit-and (.hashCode (str kept)) 0xffffffff))

            (and (= \; c) comments? (not in-string?) (not escaped?))
            (recur (seq (drop-while #(not= \newline %) more)) false false)

            :else (do (when (and (< 32 (int c) 127) (or in-string? (not= \, c)))
                        (.append kept (char c)))
                      (recur more
                             (if (and (= \" c) (not escaped?)) (not in-string?) in-string?)
                             (and (= \\ c) (not escaped?))))))))
