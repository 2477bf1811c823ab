(ns java.util.logging.settings
  "The configuration of logging, as a map of properties. Handlers and formatters read it when they are made."
  (:require [clojure.string :as string]
            [kiln.class :refer [defclass]])
  (:import (clojure.lang Atom)
           (java.io FileInputStream InputStream)
           (java.util Properties)
           (java.util.logging Level)))

(defn read-settings [^InputStream in]
  (into {} (doto (Properties.) (.load in))))

(defn initial-settings []
  (if-let [file (System/getProperty "java.util.logging.config.file")]
    (with-open [in (FileInputStream. file)] (read-settings in))
    {"handlers" "java.util.logging.ConsoleHandler", ".level" "INFO"}))

(defclass Current []
  (def ^Atom settings (atom (initial-settings))))

(defn setting [& name-parts]
  (some-> (get @Current/settings (apply str name-parts)) string/trim))

(defn level-setting ^Level [default & name-parts]
  (or (some-> (apply setting name-parts) Level/parse) default))

(defn instance-named
  "A new handler or formatter. `makers` has a function for each class, since a search by name would link every class."
  [makers class-name]
  (if-let [make (makers class-name)]
    (make)
    (throw (IllegalArgumentException.
            (str "The logging configuration names " class-name ", and can name only "
                 (string/join " and " (sort (keys makers))) ". Set any other from the program.")))))
