(ns clojure.java.shell
  "Running another program and collecting its output."
  (:require [clojure.java.io :as io]
            [java.lang.child-process :as child])
  (:import (java.io InputStream)))

(def ^:dynamic *sh-dir* "The directory in which sh runs programs, or nil for this one." nil)
(def ^:dynamic *sh-env* "The environment that sh gives programs, or nil for this one." nil)

(defmacro with-sh-dir
  "Runs forms with dir as *sh-dir*."
  [dir & forms]
  `(binding [*sh-dir* ~dir] ~@forms))

(defmacro with-sh-env
  "Runs forms with env as *sh-env*."
  [env & forms]
  `(binding [*sh-env* ~env] ~@forms))

(defn sh
  "Runs the program that the leading strings name, waits, and returns a map of :exit, :out and :err.
  The options are :in (anything that clojure.java.io/copy reads), :in-enc, :out-enc (a charset's name,
  or :bytes), :dir, and :env (a map, or an array of NAME=value, that replaces the environment)."
  [& args]
  (let [[command options] (split-with string? args)
        {:keys [in in-enc out-enc dir env] :or {dir *sh-dir*, env *sh-env*}} (apply hash-map options)
        variables (if (map? env) (map (fn [[k v]] (str (name k) "=" v)) env) env)
        process (child/start-piped command variables (io/as-file dir))
        collect (fn [^InputStream stream] (child/in-background #(with-open [stream stream] (.readAllBytes stream))))
        out (collect (.-stdout process))
        err (collect (.-stderr process))]
    (if in
      (child/in-background (bound-fn* #(with-open [stdin (.-stdin process)] (io/copy in stdin :encoding in-enc))))
      (.close (.-stdin process)))
    {:exit (Integer/valueOf (int (.await process)))
     :out (if (= out-enc :bytes) @out (String. ^bytes @out (str (or out-enc "UTF-8"))))
     :err (String. ^bytes @err "UTF-8")}))
