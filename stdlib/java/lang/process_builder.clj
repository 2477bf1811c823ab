(ns java.lang.process-builder
  "ProcessBuilder, with its redirections and its map of the environment."
  (:require [java.lang.child-process :as child]
            [java.lang.process]
            [kiln.class :refer [defclass defenum]])
  (:import (java.io File)
           (java.lang.process ChildProcess)
           (java.util AbstractMap ArrayList Arrays HashMap List Map Objects)
           (kiln.lang Subprocesses)))

(defn- reject [& parts] (throw (IllegalArgumentException. (apply str parts))))

(defn- text ^String [x] (cast String (Objects/requireNonNull x)))

(defclass ^:final Environment [^HashMap variables] :extends AbstractMap
  (entrySet [_] (.entrySet variables))
  (size [_] (.size variables))
  (containsKey [_ name] (.containsKey variables (text name)))
  (get [_ name] (.get variables (text name)))
  (remove [_ name] (.remove variables (text name)))
  (put [_ name value]
    (when (or (.contains (text name) "=") (.contains (text name) "\u0000"))
      (reject "Invalid environment variable name: \"" name "\""))
    (when (.contains (text value) "\u0000") (reject "Invalid environment variable value: \"" value "\""))
    (.put variables name value)))

(defenum java.lang.ProcessBuilder$Redirect$Type [PIPE INHERIT READ WRITE APPEND])

(defclass java.lang.ProcessBuilder$Redirect [^ProcessBuilder$Redirect$Type kind ^File path ^String action]
  (^:private new [_ ^ProcessBuilder$Redirect$Type kind ^File path ^String action])
  (def ^ProcessBuilder$Redirect PIPE (ProcessBuilder$Redirect. ProcessBuilder$Redirect$Type/PIPE nil nil))
  (def ^ProcessBuilder$Redirect INHERIT (ProcessBuilder$Redirect. ProcessBuilder$Redirect$Type/INHERIT nil nil))
  (def ^ProcessBuilder$Redirect DISCARD
    (ProcessBuilder$Redirect. ProcessBuilder$Redirect$Type/WRITE (File. "/dev/null") nil))
  (^:static ^ProcessBuilder$Redirect from [^File file]
    (ProcessBuilder$Redirect. ProcessBuilder$Redirect$Type/READ (Objects/requireNonNull file) "read from"))
  (^:static ^ProcessBuilder$Redirect to [^File file]
    (ProcessBuilder$Redirect. ProcessBuilder$Redirect$Type/WRITE (Objects/requireNonNull file) "write to"))
  (^:static ^ProcessBuilder$Redirect appendTo [^File file]
    (ProcessBuilder$Redirect. ProcessBuilder$Redirect$Type/APPEND (Objects/requireNonNull file) "append to"))

  (^ProcessBuilder$Redirect$Type type [_] kind)
  (^File file [_] path)
  (equals [_ other]
    (and (instance? ProcessBuilder$Redirect other)
         (identical? kind (.type ^ProcessBuilder$Redirect other))
         (= path (.file ^ProcessBuilder$Redirect other))))
  (hashCode [this] (if path (.hashCode path) (System/identityHashCode this)))
  (toString [_] (if action (str "redirect to " action " file \"" path "\"") (str kind))))

(defn- reads-file? [^ProcessBuilder$Redirect redirect] (identical? ProcessBuilder$Redirect$Type/READ (.type redirect)))

(defn- for-reading [^ProcessBuilder$Redirect redirect]
  (if (and (.file redirect) (not (reads-file? redirect))) (reject "Redirect invalid for reading: " redirect) redirect))

(defn- for-writing [redirect]
  (if (reads-file? redirect) (reject "Redirect invalid for writing: " redirect) redirect))

(defn- target-of [^ProcessBuilder$Redirect redirect]
  (cond (.file redirect) {:file (.file redirect)
                          :append (identical? ProcessBuilder$Redirect$Type/APPEND (.type redirect))}
        (identical? ProcessBuilder$Redirect/PIPE redirect) :pipe
        :else :inherit))

(defn- close-descriptor [descriptor] (some-> descriptor long Subprocesses/close))

(defclass ^:final java.lang.ProcessBuilder [^:unsynchronized-mutable ^List words
                                            ^:unsynchronized-mutable ^File folder
                                            ^:unsynchronized-mutable ^Map variables
                                            ^:unsynchronized-mutable ^ProcessBuilder$Redirect input
                                            ^:unsynchronized-mutable ^ProcessBuilder$Redirect output
                                            ^:unsynchronized-mutable ^ProcessBuilder$Redirect errors
                                            ^:unsynchronized-mutable ^boolean merges-errors]
  (new [_ ^List words]
    (Objects/requireNonNull words)
    (set! input ProcessBuilder$Redirect/PIPE)
    (set! output ProcessBuilder$Redirect/PIPE)
    (set! errors ProcessBuilder$Redirect/PIPE))
  (new [_ ^String/1 given] (this/new (ArrayList. (Arrays/asList given))))

  (^List command [_] words)
  (^ProcessBuilder command [this ^List given] (set! words (Objects/requireNonNull given)) this)
  (^ProcessBuilder command [this ^String/1 given] (.command this (ArrayList. (Arrays/asList given))))
  (^File directory [_] folder)
  (^ProcessBuilder directory [this ^File given] (set! folder given) this)
  (^Map environment [_]
    (when-not variables (set! variables (Environment. (HashMap. (System/getenv)))))
    variables)

  (^ProcessBuilder$Redirect redirectInput [_] input)
  (^ProcessBuilder$Redirect redirectOutput [_] output)
  (^ProcessBuilder$Redirect redirectError [_] errors)
  (^ProcessBuilder redirectInput [this ^ProcessBuilder$Redirect given] (set! input (for-reading given)) this)
  (^ProcessBuilder redirectOutput [this ^ProcessBuilder$Redirect given] (set! output (for-writing given)) this)
  (^ProcessBuilder redirectError [this ^ProcessBuilder$Redirect given] (set! errors (for-writing given)) this)
  (^ProcessBuilder redirectInput [this ^File file] (.redirectInput this (ProcessBuilder$Redirect/from file)))
  (^ProcessBuilder redirectOutput [this ^File file] (.redirectOutput this (ProcessBuilder$Redirect/to file)))
  (^ProcessBuilder redirectError [this ^File file] (.redirectError this (ProcessBuilder$Redirect/to file)))
  (^boolean redirectErrorStream [_] merges-errors)
  (^ProcessBuilder redirectErrorStream [this ^boolean merges] (set! merges-errors merges) this)
  (^ProcessBuilder inheritIO [this]
    (-> this
        (.redirectInput ProcessBuilder$Redirect/INHERIT)
        (.redirectOutput ProcessBuilder$Redirect/INHERIT)
        (.redirectError ProcessBuilder$Redirect/INHERIT)))

  (^Process start [this] (.startBetween this nil nil))
  ;; In a pipeline, `from` and `to` are the descriptors that join it to its neighbours.
  (^:private ^Process startBetween [_ from to]
    (when (and from (not= :pipe (target-of input)))
      (reject "builder redirectInput() must be PIPE except for the first builder: " input))
    (when (and to (not= :pipe (target-of output)))
      (reject "builder redirectOutput() must be PIPE except for the last builder: " output))
    (ChildProcess. (child/start (into [] words)
                                (when variables (mapv #(str (key %) "=" (val %)) variables))
                                folder
                                [(if from {:descriptor from} (target-of input))
                                 (if to {:descriptor to} (target-of output))
                                 (if merges-errors :stdout (target-of errors))])))
  (^:static ^List startPipeline [^List builders]
    (let [started (ArrayList.), joint (volatile! nil)]
      (try (dotimes [i (.size builders)]
             (let [from @joint, [next-from to] (when (< (inc i) (.size builders)) (Subprocesses/pipe))]
               (vreset! joint next-from)
               (try (.add started (.startBetween ^ProcessBuilder (.get builders i) from to))
                    (finally (close-descriptor from)
                             (close-descriptor to)))))
           started
           (catch Throwable failure
             (close-descriptor @joint)
             (doseq [^Process each started] (.waitFor (.destroyForcibly each)))
             (throw failure))))))
