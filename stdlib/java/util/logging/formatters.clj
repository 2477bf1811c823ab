(ns java.util.logging.formatters
  (:require [clojure.string :as string]
            [java.util.logging.handler]
            [java.util.logging.settings :as settings]
            [kiln.class :refer [defclass]])
  (:import (java.io PrintWriter StringWriter)
           (java.time ZoneId ZonedDateTime)
           (java.util.logging Formatter Handler LogRecord)))

(def ^:private ^:const format-property "java.util.logging.SimpleFormatter.format")

(defn- trace-of [^Throwable thrown]
  (let [text (StringWriter.)]
    (when thrown
      (with-open [out (PrintWriter. text)]
        (.println out)
        (.printStackTrace thrown out)))
    (str text)))

(defclass java.util.logging.SimpleFormatter [^String layout] :extends Formatter
  (new [_]
    (set! layout (or (System/getProperty format-property)
                     (get @java.util.logging.settings.Current/settings format-property)
                     "%1$tb %1$td, %1$tY %1$tl:%1$tM:%1$tS %1$Tp %2$s%n%4$s: %5$s%6$s%n")))
  (^String format [this ^LogRecord record]
    (format layout
            (ZonedDateTime/ofInstant (.getInstant record) (ZoneId/systemDefault))
            (if-let [source (.getSourceClassName record)]
              (str source (some->> (.getSourceMethodName record) (str " ")))
              (.getLoggerName record))
            (.getLoggerName record)
            (.getLocalizedName (.getLevel record))
            (.formatMessage this record)
            (trace-of (.getThrown record)))))

(defn- lines
  "A line for each pair of a tag and a value that is not nil."
  [indent & pairs]
  (string/join (for [[tag value] (partition 2 pairs) :when (some? value)]
                 (str indent "<" tag ">" (string/escape (str value) {\< "&lt;" \> "&gt;" \& "&amp;"}) "</" tag ">\n"))))

(defn- exception-element [^Throwable thrown]
  (str "  <exception>\n" (lines "    " "message" thrown)
       (string/join (for [^StackTraceElement frame (.getStackTrace thrown)]
                      (str "    <frame>\n"
                           (lines "      " "class" (.getClassName frame) "method" (.getMethodName frame)
                                  "line" (when-not (neg? (.getLineNumber frame)) (.getLineNumber frame)))
                           "    </frame>\n")))
       "  </exception>\n"))

(defclass java.util.logging.XMLFormatter [] :extends Formatter
  (^String getHead [_ ^Handler handler]
    (str "<?xml version=\"1.0\" encoding=\"" (or (some-> handler .getEncoding) "UTF-8") "\" standalone=\"no\"?>\n"
         "<!DOCTYPE log SYSTEM \"logger.dtd\">\n<log>\n"))
  (^String getTail [_ ^Handler _] "</log>\n")
  (^String format [this ^LogRecord record]
    (let [nanos (rem (.getNano (.getInstant record)) 1000000)]
      (str "<record>\n"
           (lines "  " "date" (.getInstant record) "millis" (.getMillis record) "nanos" (when (pos? nanos) nanos)
                  "sequence" (.getSequenceNumber record) "logger" (.getLoggerName record) "level" (.getLevel record)
                  "class" (.getSourceClassName record) "method" (.getSourceMethodName record)
                  "thread" (.getLongThreadID record) "message" (.formatMessage this record))
           (some-> (.getThrown record) exception-element)
           "</record>\n"))))

(defn configured-formatter ^Formatter [handler-class default]
  (settings/instance-named {"java.util.logging.SimpleFormatter" #(SimpleFormatter.)
                            "java.util.logging.XMLFormatter" #(XMLFormatter.)}
                           (or (settings/setting handler-class ".formatter") default)))
