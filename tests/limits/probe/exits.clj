(ns probe.exits
  "The ways to end a program, and to write where there is no room."
  (:include "signal.h" "stdio.h" "stdlib.h" "unistd.h")
  (:require [clojure.java.io :as io])
  (:import (java.io FileOutputStream PrintStream PrintWriter)))

(def ^:private kept (atom nil))

(defn- add-hook [f]
  (.addShutdownHook (Runtime/getRuntime) (Thread. ^Runnable f)))

(defn- signal-self [number]
  (cpp/kill (cpp/getpid) (long number)))

(defn- await-signal [number]
  (signal-self number)
  @(promise))

(defn- recurse [n] (inc (recurse (inc n))))

(defn exit [way with-hook?]
  (when with-hook? (add-hook #(print " hook")))
  (print "outé")
  (binding [*out* *err*] (print " err"))
  (case way
    "return" nil
    "exit" (System/exit 3)
    "exit-in-thread" @(future (System/exit 4))
    "throw" (throw (ex-info "Refused" {}))
    "stack" (recurse 0)
    "heap" (while true (swap! kept conj (str (rand))))
    "c-exit" (cpp/exit 0)
    "SIGHUP" (await-signal 1)
    "SIGINT" (await-signal 2)
    "SIGTERM" (await-signal 15)))

(defn stop-in-order
  "As a server does: its hook asks the main thread to stop, and waits for that."
  []
  (let [main (Thread/currentThread)
        stop (promise)]
    (add-hook #(do (deliver stop true) (.join main) (print "hook ends")))
    (signal-self 15)
    @stop
    (print "main ends, ")))

(defn exit-while-joined []
  (add-hook #(do (Thread/sleep 100) (print "hook ends")))
  (.join (doto (Thread. #(System/exit 3)) .start))
  (print "main goes on, "))

(defn exit-with-doomed-file [way ^String path]
  (spit path "")
  (.deleteOnExit (io/file path))
  (when (= way "c-exit") (add-hook #(print (.exists (io/file path)) "")))
  (exit way false))

(defn exit-in-hook []
  (add-hook #(do (print "hook exits") (System/exit 5))))

(defn hook-in-hook []
  (add-hook #(try (add-hook println) (catch IllegalStateException _ (print "IllegalStateException")))))

(defn survive-hangup []
  (signal-self 1)
  (print "survived"))

(defn write
  "The text is a whole number of buffers, so that none is left to fail on closing."
  [way ^String path]
  (let [text (apply str (repeat 16384 "x"))]
    (case way
      "system-out" (.println System/out text)
      "system-err" (.println System/err text)
      "c-printf" (cpp/puts "x")
      "spit" (spit path text)
      "writer" (with-open [out (io/writer path)] (.write out text))
      "copy" (io/copy text (io/file path))
      "print-writer" (with-open [out (PrintWriter. path)] (.print out text))
      "print-stream" (with-open [out (PrintStream. (FileOutputStream. path))] (.print out text))
      "checked-print-stream" (with-open [out (PrintStream. (FileOutputStream. path))]
                               (.print out text)
                               (print (.checkError out)))
      "print-while-open" (with-open [_ (io/writer path)] (println text)))))
