(ns kiln.repl.streams
  "Threads, readers and writers that are made from functions."
  (:import (clojure.lang LineNumberingPushbackReader)
           (java.io BufferedWriter PrintWriter Reader StringReader Writer)))

(defn in-background
  "Calls f on a new thread that does not keep the process alive."
  [^String name ^Runnable f]
  (doto (new Thread f name) (.setDaemon true) (.start)))

(defn reader-from
  "A value for *in* that calls next-text whenever it needs more. An empty text or nil is an end."
  [next-text]
  (let [unread (atom (new StringReader ""))]
    (new LineNumberingPushbackReader
         (proxy [Reader] []
           (read [buffer offset length]
             (let [take-some #(.read ^StringReader % ^chars buffer (int offset) (int length))
                   taken (take-some @unread)]
               (if (neg? taken)
                 (take-some (reset! unread (new StringReader (or (next-text) ""))))
                 taken)))
           (close [])))))

(defn writer-to
  "A value for *out* that passes text to deliver when it is flushed or has gathered enough."
  [deliver]
  (let [held (atom "")  ; the first half of a surrogate pair, which UTF-8 cannot carry alone
        sink (proxy [Writer] []
               (write [units start length]
                 (let [text (str @held (new String ^chars units (int start) (int length)))
                       size (count text)
                       end (if (Character/isHighSurrogate (.charAt text (dec size))) (dec size) size)]
                   (reset! held (subs text end))
                   (when (pos? end) (deliver (subs text 0 end)))))
               (flush [])
               (close []))]
    (new PrintWriter (new BufferedWriter sink) true)))
