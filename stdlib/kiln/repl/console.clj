(ns kiln.repl.console
  "The prompt, on a terminal or on piped input."
  (:require [clojure.main :as main]
            [clojure.string :as string]
            [kiln.repl.history :as history]
            [kiln.repl.keywords :as keywords]
            [kiln.repl.native :as native]
            [kiln.repl.streams :as streams]
            [kiln.repl.symbols :as symbols])
  (:import (clojure.lang LineNumberingPushbackReader)
           (java.io BufferedReader InputStreamReader)))

;;; Interrupts

(def ^:private running "The job that Ctrl-C interrupts, or nil." (atom nil))

(defn- handle-ctrl-c []
  (native/catch-ctrl-c)
  (streams/in-background "ctrl-c" #(while true (native/await-ctrl-c) (some-> @running native/interrupt)))
  ;; With a hook, the other signals end the process through `exit`, which restores the terminal.
  (.addShutdownHook (Runtime/getRuntime) (new Thread ^Runnable (fn []))))

(defn- interruptibly [f]
  (let [job (reset! running (native/new-job))]
    (try
      (native/run-job job f)
      (catch Throwable e
        (throw (if (native/interrupted? job) (ex-info "Interrupted" {::interrupted true} e) e)))
      (finally (reset! running nil)))))

(defn- interruption? [e]
  (some (comp ::interrupted ex-data) [e (ex-cause e)]))

(defn- report [e]
  (flush)
  (if (interruption? e)
    (binding [*out* *err*] (println "\nInterrupted."))
    (main/repl-caught e)))

;;; Completion

(def ^:private most-names-shown 100)

(defn- common-prefix [names]
  (string/join (map first (take-while #(apply = %) (apply map vector names)))))

(defn- in-columns [names]
  (let [shown (take most-names-shown names)
        width (+ 2 (apply max (map count shown)))
        rows (partition-all (max 1 (quot (native/terminal-columns) width)) shown)
        row-text (fn [row] (string/trimr (string/join (map #(format (str "%-" width "s") %) row))))]
    (str (string/join "\n" (map row-text rows))
         (when (> (count names) most-names-shown) (str "\n... and " (- (count names) most-names-shown) " more"))
         "\n")))

(defn- complete
  "What native/edit-line asks: it adds what all candidates share, or else lists them."
  [before-cursor]
  (let [word (string/replace (re-find #"[^\s,()\[\]{}\"`~@^;\\]*$" before-cursor) #"^[#']+" "")]
    (if (empty? word)
      ["  "]
      (when-let [names (seq (distinct (map :candidate (symbols/completions *ns* word))))]
        (let [addition (subs (common-prefix names) (count word))]
          (cond-> [addition]
            (and (empty? addition) (next names)) (conj (in-columns names))))))))

;;; The line editor

(defn- at-line-start? [] (.atLineStart ^LineNumberingPushbackReader *in*))

(defn- editing
  "A value for *in*, and options of clojure.main/repl, that put the line editor under the loop. A line
  that evaluated code asks for comes from `plain`, and stays out of the history."
  [^BufferedReader plain]
  (let [is-reading-form (atom false)
        lines (atom [])  ; of the entry so far
        end-entry #(history/remember (first (reset-vals! lines [])))
        edit-line (fn []
                    (let [prompt (str *ns* "=> ")
                          line (native/edit-line
                                (if (empty? @lines) prompt (format (str "%" (count prompt) "s") "#_=> "))
                                complete)]
                      (some->> line (swap! lines conj))
                      (some->> line (keywords/note *ns*))
                      line))]
    {:in (streams/reader-from #(some-> (if @is-reading-form (edit-line) (.readLine plain)) (str "\n")))
     :prompt #()
     :read (fn [request-prompt request-exit]
             (reset! is-reading-form true)
             (try
               (main/repl-read request-prompt request-exit)
               (catch Exception e
                 (if (instance? InterruptedException (main/root-cause e)) request-prompt (throw e)))
               (finally
                 (reset! is-reading-form false)
                 (when (at-line-start?) (end-entry)))))
     :caught (fn [e]
               (report e)
               ;; The rest of the line was typed on other assumptions.
               (when (and (or (interruption? e) (= :read-source (:clojure.error/phase (ex-data e))))
                          (not (at-line-start?)))
                 (read-line)
                 (end-entry)))}))

(defn run
  "Runs the loop until the input ends. First it calls load-program on a function that runs another."
  [load-program]
  (let [plain (new InputStreamReader (native/standard-input))
        can-edit (native/can-edit-lines?)
        options (merge {:init #(load-program interruptibly)
                        :eval (fn [form] (interruptibly #(eval form)))
                        :print (fn [value] (interruptibly #(prn value)))
                        :caught report}
                       (if can-edit
                         (editing (new BufferedReader plain))
                         {:in (new LineNumberingPushbackReader plain)}))]
    (handle-ctrl-c)
    (when can-edit (history/restore))
    ;; The root, so that other threads read from the same buffer.
    (alter-var-root #'*in* (constantly (:in options)))
    (main/repl options)
    (when-not can-edit (newline))))
