(ns jdk.logging
  (:require [clojure.java.io :as io])
  (:import (java.io ByteArrayOutputStream File)
           (java.time Instant)
           (java.util TimeZone)
           (java.util.function Supplier)
           (java.util.logging FileHandler Filter Formatter Handler Level LogManager LogRecord Logger MemoryHandler
                              SimpleFormatter StreamHandler XMLFormatter)))

(defn brief ^Formatter []
  (proxy [Formatter] []
    (format [^LogRecord r] (str (.getLoggerName r) " " (.getLevel r) " " (.formatMessage ^Formatter this r) "\n"))))

(defn printer ^Handler [tag]
  (proxy [Handler] []
    (publish [^LogRecord r]
      (when (.isLoggable ^Handler this r) (prn tag (.format (brief) r) (some-> (.getThrown r) ex-message))))
    (flush [])
    (close [] (prn tag :closed))))

(defn levels []
  (prn (map (juxt str Level/.intValue) (map Level/parse ["INFO" "300" "850" "OFF" "ALL"])) (= Level/FINE (Level/parse "500")))
  (prn (try (Level/parse "info") (catch IllegalArgumentException e (class e)))))

(defn hierarchy []
  (let [leaf (Logger/getLogger "app.db.pool"), top (Logger/getLogger "app"), root (Logger/getLogger "")]
    (prn (.getName (.getParent leaf)) (.getName (.getParent top)) (.getParent root) (str (.getLevel root)) (.getLevel leaf)
         (map class (.getHandlers root)) (identical? top (Logger/getLogger "app")))
    (doto top (.setUseParentHandlers false) (.addHandler (printer :top)))
    (.addHandler leaf (doto (printer :leaf) (.setLevel Level/WARNING)))
    (.fine leaf "hidden")
    (.info leaf "shown")
    (.setLevel top Level/ALL)
    (.log leaf Level/SEVERE "failed" (Exception. "why"))
    (.log leaf Level/FINE "{0} of {1}" (object-array [1 "two"]))
    (.log leaf Level/FINE "one {0}" "value")
    (.finest leaf (reify Supplier (get [_] "supplied")))
    (.entering leaf "C" "m" (object-array [1 2]))
    (.exiting leaf "C" "m" :done)
    (.setFilter leaf (reify Filter (isLoggable [_ r] (not= "secret" (.getMessage r)))))
    (.severe leaf "secret")
    (.setLevel leaf Level/OFF)
    (.severe leaf "off")
    [leaf top]))

(defn formatters []
  (let [record (doto (LogRecord. Level/WARNING "a < b")
                 (.setInstant (Instant/parse "2020-03-04T15:06:07.008Z")) (.setLoggerName "app") (.setSequenceNumber 7)
                 (.setLongThreadID 3) (.setSourceClassName "C") (.setSourceMethodName "m"))
        out (ByteArrayOutputStream.)]
    (print (.format (SimpleFormatter.) record))
    (doto (StreamHandler. out (XMLFormatter.)) (.publish record) (.publish (LogRecord. Level/FINE "low")) .close)
    (print (str out))))

(defn handlers []
  (let [memory (MemoryHandler. (printer :memory) 2 Level/SEVERE)
        base (File/createTempFile "logging" "")
        files (doto (FileHandler. (str base "-%g") 40 2) (.setFormatter (brief)))]
    (doseq [[level text] [[Level/INFO "1"] [Level/INFO "2"] [Level/SEVERE "3"]]] (.publish memory (LogRecord. level text)))
    (dotimes [i 8] (.publish files (LogRecord. Level/INFO (str "line " i))))
    (.close files)
    (doseq [file [(str base "-0") (str base "-1") base]]
      (prn (slurp file))
      (io/delete-file file))))

(defn configuration [[^Logger leaf _]]
  (.readConfiguration (LogManager/getLogManager) (io/input-stream (.getBytes "app.db.level = FINE\nother = 1")))
  (prn (.isLoggable leaf Level/FINE) (.isLoggable leaf Level/FINER) (.getName (.getParent leaf))
       (.getProperty (LogManager/getLogManager) "other")))

(defn -main []
  (TimeZone/setDefault (TimeZone/getTimeZone "UTC"))
  (levels)
  (let [[leaf :as loggers] (hierarchy)]
    (formatters)
    (handlers)
    (run! #(.removeHandler ^Logger leaf %) (.getHandlers ^Logger leaf))
    (configuration loggers)))
