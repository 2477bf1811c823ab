(ns java.util.logging.logger
  "Loggers, and the LogManager that holds them."
  (:require [clojure.string :as string]
            [java.util.logging.level :refer [reaches?]]
            [java.util.logging.settings :as settings]
            [java.util.logging.stream-handler]
            [kiln.class :refer [defclass defclasses]])
  (:import (java.io InputStream)
           (java.util Collections Enumeration Objects TreeMap)
           (java.util.function Supplier)
           (java.util.logging ConsoleHandler FileHandler Filter Handler Level LogRecord)
           (java.util.logging.settings Current)))

(defn- new-record ^LogRecord [level message source parameters thrown]
  (let [record (doto (LogRecord. level (if (instance? Supplier message) (.get ^Supplier message) message))
                 (.setParameters parameters)
                 (.setThrown thrown))]
    (when-let [[source-class method] source]
      (doto record (.setSourceClassName source-class) (.setSourceMethodName method)))
    record))

(defn- one-parameter ^objects [value] (object-array [value]))

(defmacro ^:private offer
  "Sends a message from `this`. Most are not wanted, and then none of the `parts` is made."
  [level & parts]
  `(when (.isLoggable ~'this ~level) (.send ~'this ~level ~@parts)))

(defn- configured-handlers [logger-name]
  (for [class-name (some->> (settings/setting logger-name (when (seq logger-name) ".") "handlers") (re-seq #"[^\s,]+"))]
    (settings/instance-named {"java.util.logging.ConsoleHandler" #(ConsoleHandler.)
                              "java.util.logging.FileHandler" #(FileHandler.)}
                             class-name)))

(defn- ancestor-names
  "The nearest first, and the root's last."
  [logger-name]
  (when (seq logger-name)
    (let [parent (subs logger-name 0 (or (string/last-index-of logger-name ".") 0))]
      (cons parent (ancestor-names parent)))))

(defclasses
  (defclass java.util.logging.Logger
    [^String label ^:volatile-mutable ^Logger parent ^:volatile-mutable ^Level threshold ^:volatile-mutable handlers
     ^:volatile-mutable ^Filter chooser ^:volatile-mutable ^boolean uses-parent]
    (new [_ ^String label ^String bundle-name]
      (when bundle-name (throw (UnsupportedOperationException. "Kiln's loggers have no resource bundles")))
      (set! handlers [])
      (set! uses-parent true))
    (def ^String GLOBAL_LOGGER_NAME "global")
    (def ^Logger global (Logger/getGlobal))
    (^:static ^Logger getGlobal [] (Logger/getLogger Logger/GLOBAL_LOGGER_NAME))
    (^:static ^Logger getLogger [^String label] (.demand (LogManager/getLogManager) label))
    (^:static ^Logger getAnonymousLogger [] (doto (Logger. nil nil) (.setParent (Logger/getLogger ""))))

    (^String getName [_] label)
    (^String getResourceBundleName [_] nil)
    (^Logger getParent [_] parent)
    (^void setParent [_ ^Logger given] (set! parent (Objects/requireNonNull given)))
    (^Level getLevel [_] threshold)
    (^void setLevel [_ ^Level level] (set! threshold level))
    (^Filter getFilter [_] chooser)
    (^void setFilter [_ ^Filter given] (set! chooser given))
    (^boolean getUseParentHandlers [_] uses-parent)
    (^void setUseParentHandlers [_ ^boolean uses?] (set! uses-parent uses?))
    (^Handler/1 getHandlers [_] (into-array Handler handlers))
    (^void addHandler [this ^Handler handler] (locking this (set! handlers (conj handlers (Objects/requireNonNull handler)))))
    (^void removeHandler [this ^Handler handler]
      (locking this
        (let [[before after] (split-with #(not= handler %) handlers)]
          (set! handlers (into (vec before) (rest after))))))

    (^boolean isLoggable [this ^Level level]
      (loop [logger this]
        (let [own (.-threshold logger), above (.-parent logger)]
          (if (and (nil? own) above) (recur above) (boolean (reaches? level (or own Level/INFO)))))))
    (^void log [this ^LogRecord record]
      (when (and (.isLoggable this (.getLevel record)) (if-let [wanted chooser] (.isLoggable wanted record) true))
        (loop [logger this]
          (when logger
            (run! #(.publish ^Handler % record) (.-handlers logger))
            (when (.-uses-parent logger) (recur (.-parent logger)))))))
    (^:private ^void send [this ^Level level message source parameters thrown]
      (.log this (doto (new-record level message source parameters thrown) (.setLoggerName label))))

    (^void log [this ^Level level ^String message] (offer level message nil nil nil))
    (^void log [this ^Level level ^Supplier message] (offer level message nil nil nil))
    (^void log [this ^Level level ^String message ^Object value] (offer level message nil (one-parameter value) nil))
    (^void log [this ^Level level ^String message ^objects values] (offer level message nil values nil))
    (^void log [this ^Level level ^String message ^Throwable thrown] (offer level message nil nil thrown))
    (^void log [this ^Level level ^Throwable thrown ^Supplier message] (offer level message nil nil thrown))
    (^void logp [this ^Level level ^String from ^String method ^String message]
      (offer level message [from method] nil nil))
    (^void logp [this ^Level level ^String from ^String method ^Supplier message]
      (offer level message [from method] nil nil))
    (^void logp [this ^Level level ^String from ^String method ^String message ^Object value]
      (offer level message [from method] (one-parameter value) nil))
    (^void logp [this ^Level level ^String from ^String method ^String message ^objects values]
      (offer level message [from method] values nil))
    (^void logp [this ^Level level ^String from ^String method ^String message ^Throwable thrown]
      (offer level message [from method] nil thrown))
    (^void logp [this ^Level level ^String from ^String method ^Throwable thrown ^Supplier message]
      (offer level message [from method] nil thrown))
    (^void entering [this ^String from ^String method] (offer Level/FINER "ENTRY" [from method] nil nil))
    (^void entering [this ^String from ^String method ^Object value] (.entering this from method (one-parameter value)))
    (^void entering [this ^String from ^String method ^objects values]
      (offer Level/FINER (apply str "ENTRY" (map #(str " {" % "}") (range (count values)))) [from method] values nil))
    (^void exiting [this ^String from ^String method] (offer Level/FINER "RETURN" [from method] nil nil))
    (^void exiting [this ^String from ^String method ^Object value]
      (offer Level/FINER "RETURN {0}" [from method] (one-parameter value) nil))
    (^void throwing [this ^String from ^String method ^Throwable thrown]
      (offer Level/FINER "THROW" [from method] nil thrown))
    (^void severe [this ^String message] (.log this Level/SEVERE message))
    (^void severe [this ^Supplier message] (.log this Level/SEVERE message))
    (^void warning [this ^String message] (.log this Level/WARNING message))
    (^void warning [this ^Supplier message] (.log this Level/WARNING message))
    (^void info [this ^String message] (.log this Level/INFO message))
    (^void info [this ^Supplier message] (.log this Level/INFO message))
    (^void config [this ^String message] (.log this Level/CONFIG message))
    (^void config [this ^Supplier message] (.log this Level/CONFIG message))
    (^void fine [this ^String message] (.log this Level/FINE message))
    (^void fine [this ^Supplier message] (.log this Level/FINE message))
    (^void finer [this ^String message] (.log this Level/FINER message))
    (^void finer [this ^Supplier message] (.log this Level/FINER message))
    (^void finest [this ^String message] (.log this Level/FINEST message))
    (^void finest [this ^Supplier message] (.log this Level/FINEST message)))

  ;; The loggers are in the order of their names, so those below one follow it.
  (defclass java.util.logging.LogManager [^TreeMap loggers]
    (^:private new [_ ^TreeMap loggers])
    (def ^:private ^LogManager only (doto (LogManager. (TreeMap.)) (.demand "") (.demand "global")))
    (^:static ^LogManager getLogManager [] LogManager/only)
    (^:private ^void configure [_ ^Logger logger]
      (let [label (.getName logger)]
        (some->> (settings/level-setting (when (empty? label) Level/INFO) label ".level") (.setLevel logger))
        (some->> (settings/setting label ".useParentHandlers") Boolean/parseBoolean (.setUseParentHandlers logger))
        (run! #(.addHandler logger %) (configured-handlers label))))
    (^:private ^Logger demand [this ^String label]
      (locking this
        (or (.get loggers label) (let [logger (Logger. label nil)] (.addLogger this logger) logger))))
    (^:private ^void applySettings [this settings]
      (locking this
        (.reset this)
        (reset! Current/settings settings)
        (run! #(.configure this %) (vec (.values loggers)))))

    (^boolean addLogger [this ^Logger logger]
      (locking this
        (let [label (.getName logger), above (ancestor-names label)]
          (if (.containsKey loggers label)
            false
            (do (doseq [ancestor above :when (or (settings/setting ancestor ".level") (settings/setting ancestor ".handlers"))]
                  (.demand this ancestor))
                (.configure this logger)
                (.put loggers label logger)
                (doseq [^Logger moved (cons logger (.values (.subMap loggers (str label ".") (str label "/"))))]
                  (some->> (some #(.get loggers %) (ancestor-names (.getName moved))) (.setParent moved)))
                true)))))
    (^Logger getLogger [this ^String label] (locking this (.get loggers label)))
    (^Enumeration getLoggerNames [this] (locking this (Collections/enumeration (vec (.keySet loggers)))))
    (^String getProperty [_ ^String property] (get @Current/settings property))
    (^void readConfiguration [this] (.applySettings this (settings/initial-settings)))
    (^void readConfiguration [this ^InputStream in] (.applySettings this (settings/read-settings in)))
    (^void reset [this]
      (locking this
        (reset! Current/settings {})
        (doseq [^Logger logger (.values loggers)]
          (doseq [^Handler handler (.getHandlers logger)]
            (.removeHandler logger handler)
            (.close handler))
          (.setLevel logger (when (empty? (.getName logger)) Level/INFO)))))))
