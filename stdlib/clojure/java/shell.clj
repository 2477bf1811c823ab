(ns clojure.java.shell
  "Running another program and collecting its output."
  (:require [clojure.java.io :as io]))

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
        input (java.io.ByteArrayOutputStream.)
        variables (if (map? env) (map (fn [[k v]] (str (name k) "=" v)) env) env)
        _ (when in (io/copy in input :encoding in-enc))
        [exit out err] (kiln.lang.Subprocesses/run command variables (io/as-file dir) (.toByteArray input))]
    {:exit exit
     :out (if (= out-enc :bytes) out (String. ^bytes out (str (or out-enc "UTF-8"))))
     :err (String. ^bytes err "UTF-8")}))
