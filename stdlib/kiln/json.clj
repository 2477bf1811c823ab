(ns kiln.json
  "Reads and writes JSON. The functions and their options follow clojure.data.json.
  Options are keys and values, or one map."
  (:refer-clojure :exclude [read]))

(defn- reading-options
  "The parser may keep the result of `keyword` for a key that it meets again."
  [options]
  (if (identical? keyword (:key-fn options))
    (assoc options :keywords? true)
    options))

(defn read
  "Reads one value from a java.io.Reader, and leaves what follows it unread. Objects
  become maps, arrays vectors, and integers longs, or BigInts where they need to.

  :key-fn      Turns each key, a string, into the map's key. Often `keyword`.
  :value-fn    Takes that key and its value, and returns the value to keep, or itself
               to leave the entry out.
  :bigdec      If true, a number with a fraction or an exponent is a BigDecimal.
  :max-depth   How deep arrays and objects may nest. The default is 1000.
  :eof-error?  If false, input without a value gives :eof-value, not an EOFException.

  Malformed input throws an ExceptionInfo with :line and :column."
  [reader & {:as options}]
  (kiln.lang.Json/read reader (reading-options options)))

(defn read-str
  "Reads the one value in a string. The options are those of `read`."
  [text & {:as options}]
  (kiln.lang.Json/readString text (reading-options options)))

(defn read-seq
  "Returns a lazy seq of the values in a java.io.Reader, such as a file of JSON lines.
  The options are those of `read`. Errors count lines from the start of the seq."
  [reader & {:as options}]
  (let [lines (clojure.lang.LineNumberingPushbackReader. reader)
        end (Object.)
        options (assoc (reading-options options) :eof-error? false :eof-value end)]
    (take-while #(not (identical? end %))
                (repeatedly #(kiln.lang.Json/read lines options)))))

(defn write
  "Writes x to a java.io.Writer. Maps become objects, and other collections arrays.
  Keywords and symbols give their names; characters, UUIDs and instants are strings.

  :key-fn      Turns each key into a string. The default is `name`, or else `str`.
  :value-fn    Takes a map's key and value, and returns the value to write, or itself
               to leave the entry out.
  :default-fn  Takes a value that has no form in JSON, and returns one that has.
  :indent      If true, each item has a line of its own.
  :max-depth   How deep collections may nest. The default is 1000.

  :escape-unicode, :escape-slash and :escape-js-separators are true by default. They
  escape all that is not ASCII, the slash, and U+2028 and U+2029."
  [x writer & {:as options}]
  (kiln.lang.Json/write x writer options))

(defn write-str
  "Returns x as a string of JSON. The options are those of `write`."
  ^String [x & {:as options}]
  (kiln.lang.Json/writeString x options))

(defn pprint
  "Prints x to *out* as indented JSON, and ends the line. The options are those of `write`."
  [x & {:as options}]
  (write x *out* (assoc options :indent true))
  (println))
