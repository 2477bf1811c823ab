(ns jdk.processes
  "ProcessBuilder, Process, ProcessHandle, Runtime.exec and clojure.java.process."
  (:require [clojure.java.io :as io]
            [clojure.java.process :as process])
  (:import (java.io File)
           (java.lang ProcessBuilder$Redirect ProcessHandle)
           (java.nio.charset StandardCharsets)
           (java.time Duration)
           (java.util List)
           (java.util.concurrent TimeUnit)))

(defmacro show [label & body]
  `(println ~label (try (pr-str (do ~@body)) (catch Throwable e# (str "threw " (.getName (class e#)))))))

(defn builder ^ProcessBuilder [& command] (ProcessBuilder. ^List (vec command)))
(defn script ^ProcessBuilder [text] (builder "sh" "-c" text))
(defn outcome [^Process p] [(slurp (.getInputStream p)) (slurp (.getErrorStream p)) (.waitFor p)])
(defn failure [f] (try (f) (catch Exception e [(class e) (ex-message e) (class (ex-cause e))])))
(defn open-descriptors [] (count (.list (File. "/proc/self/fd"))))

(defn starting []
  (show "streams" (outcome (.start (script "echo out; echo err >&2; exit 3"))))
  (show "merged" (outcome (.start (.redirectErrorStream (script "echo out; echo err >&2") true))))
  (show "signalled" (.waitFor (.start (script "kill -KILL $$"))))
  (show "directory" (outcome (.start (.directory (builder "pwd") (File. "/")))))
  (show "relative to the directory" (outcome (.start (.directory (builder "./echo" "a b" "é") (File. "/bin")))))
  (show "environment" (let [b (builder "env")]
                        (doto (.environment b) .clear (.putAll {"A" "1=2" "B" "x"}) (.remove "B"))
                        [(into {} (.environment b)) (outcome (.start b))]))
  (show "bad variables" (for [[k v] [["a=" "b"] ["a" "\u0000"] [nil "b"] ["a" 1]]]
                          (first (failure #(.put (.environment (builder)) k v)))))
  (doseq [^ProcessBuilder b [(builder "no-such-program") (builder "/") (.directory (builder "ls") (File. "/no/such"))
                             (.redirectInput (builder "ls") (File. "/no/such")) (builder "a\u0000")]]
    (show "cannot start" (failure #(.start b))))
  (show "empty" (.start (ProcessBuilder. [])))
  (show "nil argument" (.start (builder "ls" nil)))
  (show "command" (let [b (ProcessBuilder. ^String/1 (into-array ["a" "b"]))] (.add (.command b) "c") (.command b)))
  (show "exec" (outcome (.exec (Runtime/getRuntime) "echo  one\ttwo")))
  (show "exec with variables"
        (outcome (.exec (Runtime/getRuntime) ^String/1 (into-array ["env"]) (into-array ["A=1" "junk" "A=2"]))))
  (show "exec of nothing" (.exec (Runtime/getRuntime) "")))

(defn redirecting [^File file]
  (show "redirects" (for [^ProcessBuilder$Redirect r [ProcessBuilder$Redirect/PIPE ProcessBuilder$Redirect/DISCARD
                                                      (ProcessBuilder$Redirect/appendTo (File. "a"))]]
                      [(str r) (str (.type r)) (str (.file r)) (= r (process/to-file "a" :append true))]))
  (show "wrong way" (.redirectOutput (builder) (process/from-file file)))
  (show "to a file" [(outcome (.start (.redirectOutput (script "echo 1") file)))
                     (outcome (.start (.redirectError (script "echo 2 >&2") (process/to-file file :append true))))
                     (slurp file)])
  (show "redirected input" (.write (.getOutputStream (.start (.redirectInput (builder "cat") file))) 1))
  (show "inherited" (.waitFor (.start (.inheritIO (builder "echo" "from the child")))))
  (show "pipeline" (mapv outcome (ProcessBuilder/startPipeline
                                  [(.redirectInput (builder "cat") file) (builder "sort" "-r")
                                   (builder "tr" "1" "x")])))
  (show "closed pipeline"
        (mapv #(.waitFor ^Process %) (ProcessBuilder/startPipeline [(builder "yes") (builder "true")])))
  (show "broken pipeline" (ProcessBuilder/startPipeline [(builder "cat") (.redirectInput (builder "cat") file)])))

(defn following []
  (let [p (.start (builder "cat")), exit (.onExit p)]
    (doto (.outputWriter p) (.write "héllo\n") .flush)
    (show "dialogue" [(.readLine (.inputReader p)) (identical? (.inputReader p) (.inputReader p))])
    (show "other charset" (.inputReader p StandardCharsets/UTF_16))
    (show "running"
          [(.isAlive p) (.waitFor p 1 TimeUnit/MILLISECONDS) (.waitFor p (Duration/ofMillis 1)) (.isDone exit)])
    (show "no status yet" (.exitValue p))
    (show "interrupted" (.interrupt (Thread/currentThread)) (.waitFor p))
    (.destroy p)
    (show "destroyed" [(identical? p @exit) (contains? #{0 143} (.exitValue p)) (.isAlive (.toHandle p))])
    (show "read after destroy" (.read (.getInputStream p))))
  (show "forced" (.waitFor (.destroyForcibly (.start (builder "sleep" "30")))))
  (show "output outlives the child" (let [p (.start (builder "echo" "kept"))] (.waitFor p) (outcome p)))
  (show "closed pipe" (let [p (.start (script "exec <&-; echo; exec sleep 30"))]
                        (.read (.getInputStream p))
                        (try (failure #(doto (.getOutputStream p) (.write 1) .flush)) (finally (.destroy p)))))
  (show "much data" (let [p (.start (builder "cat"))
                          output (process/io-task #(alength (.readAllBytes (.getInputStream p))))]
                      (with-open [in (.getOutputStream p)] (.write in (byte-array 1000000)))
                      @output))
  (show "no descriptor stays open"
        (let [before (open-descriptors)]
          (dotimes [_ 10] (.waitFor (.start (builder "echo" "unread"))))
          (some (fn [_] (or (<= (open-descriptors) before) (Thread/sleep 10))) (range 500)))))

(defn handles []
  (let [p (.start (script "sleep 30 & echo $!; wait"))
        sleeper (parse-long (.readLine (.inputReader p)))
        ^ProcessHandle handle (.get (ProcessHandle/of sleeper))
        self (ProcessHandle/current)]
    (show "family" [(= (.toHandle p) (.get (.parent handle))) (= self (.get (.parent (.toHandle p))))
                    (= [handle] (.toList (.children p))) (.contains (.toList (.descendants self)) handle)
                    (.contains (.toList (ProcessHandle/allProcesses)) handle) (= (str sleeper) (str handle))])
    (show "info" (let [info (.info p)]
                   [(vec (.get (.arguments info))) (.endsWith ^String (.get (.command info)) "sh")
                    (.isPresent (.startInstant info)) (.isPresent (.totalCpuDuration info))]))
    (show "destroy a grandchild"
          [(.destroyForcibly handle) (= handle @(.onExit handle)) (.isAlive handle) (.waitFor p)])
    (show "gone" [(.destroy handle) (str (.info handle)) (.isPresent (ProcessHandle/of -1))])
    (show "destroy self" (.destroy self))))

(defn clojure-api [file]
  (show "exec" (process/exec {:env {"A" "b"} :dir "/"} "sh" "-c" "echo $A $PWD"))
  (show "failure" (failure #(process/exec {:err :discard} "sh" "-c" "echo no >&2; exit 2")))
  (show "from a file" (process/exec {:in (process/from-file file)} "cat"))
  (show "cleared" (process/exec {:clear-env true} "env"))
  (let [p (process/start {:err :stdout} "sh" "-c" "cat >&2")]
    (show "not yet" (deref (process/exit-ref p) 1 :running))
    (spit (process/stdin p) "text")
    (show "start" [(slurp (process/stdout p)) (slurp (process/stderr p)) @(process/exit-ref p)])))

(defn -main []
  (let [file (File/createTempFile "processes" ".txt")]
    (starting)
    (redirecting file)
    (following)
    (handles)
    (clojure-api file)
    (io/delete-file file)))
