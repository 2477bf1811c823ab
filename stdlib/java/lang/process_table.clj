(ns java.lang.process-table
  "What /proc tells of the machine's processes."
  (:require [java.nio.file.linux.principals :as principals])
  (:import (java.io File FileInputStream IOException)
           (java.time Duration Instant)
           (kiln.lang Subprocesses)))

(defn- text-of
  "Nil if the file cannot be read, as when its process has gone."
  ^String [^String path]
  (try (with-open [in (FileInputStream. path)] (String. (.readAllBytes in)))
       (catch IOException _ nil)))

(defn entry
  "The :id, :parent, :start and :used of a process, the last two in clock ticks. Nil if there is none."
  [^long id]
  (when-let [text (not-empty (text-of (str "/proc/" id "/stat")))]
    ;; The second field is a name in parentheses, which may hold anything. The numbers are those of proc(5).
    (let [fields (.split (subs text (+ 2 (.lastIndexOf ^String text ")"))) " ")
          field #(Long/parseLong (aget fields (- (long %) 3)))]
      {:id id, :parent (field 4), :used (+ (field 14) (field 15)), :start (field 22)})))

(defn entries []
  (into [] (keep #(some-> (parse-long %) entry)) (.list (File. "/proc"))))

(defn- number-after [path ^String label]
  (some (fn [^String line]
          (when (.startsWith line label) (parse-long (aget (.split (.trim (subs line (count label))) "\t") 0))))
        (some-> (text-of path) (.split "\n"))))

(defn duration ^Duration [^long ticks]
  (Duration/ofMillis (quot (* 1000 ticks) (Subprocesses/ticksPerSecond))))

(defn start-instant [^long ticks]
  (when-let [boot (number-after "/proc/stat" "btime")]
    (.plus (Instant/ofEpochSecond boot) (duration ticks))))

(defn owner [^long id] (some-> (number-after (str "/proc/" id "/status") "Uid:") principals/user str))

(defn command-line [^long id]
  (when-let [text (not-empty (text-of (str "/proc/" id "/cmdline")))]
    (vec (.split (if (.endsWith ^String text "\u0000") (subs text 0 (dec (count text))) ^String text) "\u0000" -1))))

(defn executable [^long id]
  (let [link (File. (str "/proc/" id "/exe"))]
    (when (.exists link) (.getCanonicalPath link))))
