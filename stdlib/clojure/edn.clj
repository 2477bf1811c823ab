(ns clojure.edn
  "Reading EDN. Nothing that is read is evaluated, so the input need not be trusted."
  (:refer-clojure :exclude [read read-string]))

(defn read
  "Reads the next value from a PushbackReader, by default *in*. The options are :eof, a value to
  return at the end and not throw, :readers, a map from tags to functions, and :default, a function
  of a tag and a value for the other tags."
  ([] (read *in*))
  ([stream] (read nil stream))
  ([options stream] (kiln.lang.Forms/readEdn options stream)))

(defn read-string
  "Reads the first value of text, with the options of read. Nil gives nil, and so does an empty
  text if there are no options."
  ([text] (read-string {:eof nil} text))
  ([options text] (when text (kiln.lang.Forms/readEdnString options text))))
