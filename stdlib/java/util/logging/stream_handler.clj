(ns java.util.logging.stream-handler
  "The handlers that write to a stream, and MemoryHandler."
  (:require [clojure.string :as string]
            [java.util.logging.formatters :refer [configured-formatter]]
            [java.util.logging.level :refer [reaches?]]
            [java.util.logging.settings :refer [level-setting setting]]
            [kiln.class :refer [defclass]])
  (:import (java.io BufferedOutputStream File FileOutputStream OutputStream OutputStreamWriter Writer)
           (java.util ArrayDeque Objects)
           (java.util.logging ErrorManager Formatter Handler Level LogRecord)))

(defn- configure! [^Handler handler class-name default-level default-formatter]
  (doto handler
    (.setLevel (level-setting default-level class-name ".level"))
    (.setFormatter (configured-formatter class-name (str "java.util.logging." default-formatter)))
    (.setEncoding (setting class-name ".encoding"))))

(defmacro ^:private reporting
  "Logging must not fail the program, so the handler's ErrorManager gets what the body throws."
  [handler code & body]
  `(try ~@body (catch Exception e# (.reportError ~handler nil e# ~code) nil)))

(defclass java.util.logging.StreamHandler
  [^:volatile-mutable ^OutputStream stream ^:unsynchronized-mutable ^Writer out ^:unsynchronized-mutable ^boolean begun]
  :extends Handler
  (new [this] (configure! this "java.util.logging.StreamHandler" Level/INFO "SimpleFormatter"))
  (new [this ^OutputStream target ^Formatter formatter]
    (this/new)
    (.setFormatter this formatter)
    (.setOutputStream this target))
  (^:private ^void writeText [this ^String text]
    (when-not out (set! out (OutputStreamWriter. stream ^String (or (.getEncoding this) "UTF-8"))))
    (when-not begun
      (set! begun true)
      (.write out (.getHead (.getFormatter this) this)))
    (.write out text))
  (^:private ^void finish [this]
    (when stream
      (reporting this ErrorManager/CLOSE_FAILURE
        (.writeText this (.getTail (.getFormatter this) this))
        (.close out))
      (set! stream nil)
      (set! out nil)
      (set! begun false)))
  (^void setOutputStream [this ^OutputStream target]
    (Objects/requireNonNull target)
    (locking this
      (.finish this)
      (set! stream target)))
  (^void setEncoding [this ^String encoding]
    (locking this
      (super/.setEncoding this encoding)
      (some-> out .flush)
      (set! out nil)))
  (^boolean isLoggable [this ^LogRecord record] (and (some? stream) (super/.isLoggable this record)))
  (^void publish [this ^LogRecord record]
    (when (.isLoggable this record)
      (when-let [text (reporting this ErrorManager/FORMAT_FAILURE (.format (.getFormatter this) record))]
        (locking this (when stream (reporting this ErrorManager/WRITE_FAILURE (.writeText this text)))))))
  (^void flush [this] (locking this (reporting this ErrorManager/FLUSH_FAILURE (some-> out .flush))))
  (^void close [this] (locking this (.finish this))))

(defclass java.util.logging.ConsoleHandler [] :extends StreamHandler
  (new [this]
    (configure! this "java.util.logging.ConsoleHandler" Level/INFO "SimpleFormatter")
    (.setOutputStream this System/err))
  (^void publish [this ^LogRecord record]
    (super/.publish this record)
    (.flush this))
  (^void close [this] (.flush this)))

(defn- log-file ^File [^String pattern generation several?]
  (File. (str (string/replace pattern #"%[thgu%]"
                              {"%t" (System/getProperty "java.io.tmpdir"), "%h" (System/getProperty "user.home")
                               "%g" (str generation), "%u" "0", "%%" "%"})
              (when (and several? (not (.contains pattern "%g"))) (str "." generation)))))

(defn- file-setting [suffix default]
  (or (setting "java.util.logging.FileHandler." suffix) default))

;; `files` has the newest first. A limit of zero is none.
(defclass java.util.logging.FileHandler [files ^long limit] :extends StreamHandler
  (new [_]
    (this/new ^String (file-setting "pattern" "%h/java%u.log") (Long/parseLong (file-setting "limit" "0"))
              (Integer/parseInt (file-setting "count" "1")) (Boolean/parseBoolean (file-setting "append" "false"))))
  (new [_ ^String pattern] (this/new pattern (Boolean/parseBoolean (file-setting "append" "false"))))
  (new [_ ^String pattern ^boolean append?] (this/new pattern (long 0) (int 1) append?))
  (new [_ ^String pattern ^int limit ^int total] (this/new pattern (long limit) total false))
  (new [_ ^String pattern ^int limit ^int total ^boolean append?] (this/new pattern (long limit) total append?))
  (new [this ^String pattern ^long limit ^int total ^boolean append?]
    (when (or (.isEmpty pattern) (neg? limit) (< total 1)) (throw (IllegalArgumentException.)))
    (configure! this "java.util.logging.FileHandler" Level/ALL "XMLFormatter")
    (set! files (mapv #(log-file pattern % (> total 1)) (range total)))
    (.openFile this append?))
  (^:private ^void openFile [this ^boolean append?]
    (when-not append?
      (super/.close this)
      (doseq [[^File newer older] (reverse (partition 2 1 files))] (.renameTo newer older)))
    (.setOutputStream this (BufferedOutputStream. (FileOutputStream. ^File (first files) append?))))
  (^void publish [this ^LogRecord record]
    (locking this
      (when (.isLoggable this record)
        (super/.publish this record)
        (.flush this)
        (when (and (pos? limit) (>= (.length ^File (first files)) limit))
          (reporting this ErrorManager/OPEN_FAILURE (.openFile this false)))))))

(defclass java.util.logging.MemoryHandler [^Handler target ^int size ^:volatile-mutable ^Level trigger ^ArrayDeque held]
  :extends Handler
  (new [_ ^Handler target ^int size ^Level trigger]
    (run! #(Objects/requireNonNull %) [target trigger])
    (when-not (pos? size) (throw (IllegalArgumentException.)))
    (set! held (ArrayDeque.)))
  (^void publish [this ^LogRecord record]
    (when (.isLoggable this record)
      (locking this
        (when (== size (.size held)) (.poll held))
        (.add held record)
        (when (reaches? (.getLevel record) trigger) (.push this)))))
  (^void push [this] (locking this (while (not (.isEmpty held)) (.publish target (.poll held)))))
  (^Level getPushLevel [_] trigger)
  (^void setPushLevel [_ ^Level level] (set! trigger (Objects/requireNonNull level)))
  (^void flush [_] (.flush target))
  (^void close [this]
    (.close target)
    (.setLevel this Level/OFF)))
