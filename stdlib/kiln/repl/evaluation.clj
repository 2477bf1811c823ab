(ns kiln.repl.evaluation
  "nREPL's eval and load-file, which run on a session's thread."
  (:require [clojure.main :as main]
            [clojure.pprint :as pprint]
            [clojure.string :as string]
            [kiln.repl.keywords :as keywords]
            [kiln.repl.loading :as loading]
            [kiln.repl.native :as native]
            [kiln.repl.requests :refer [flag? reply]]
            [kiln.repl.streams :as streams])
  (:import (java.io StringWriter Writer)))

;;; Printing values

(defn- print-plainly [value writer _options]
  (binding [*out* writer] (pr value)))

(defn print-prettily
  "Takes the options that editors give to any of their pretty-printers."
  [value writer options]
  (pprint/write value :stream writer :pretty true
                :right-margin (or (some options [:right-margin :width]) pprint/*print-right-margin*)))

(defn- printer-for
  "A function of a value, a writer and options. Editors name those of cider-nrepl without asking
  whether it is there, so the bundled ones stand in."
  [request]
  (let [name (:nrepl.middleware.print/print request)]
    (cond (not (string? name)) print-plainly
          (re-matches #"(cider\.nrepl\.pprint|nrepl\.util\.print)/pr" name) print-plainly
          (re-matches #"(cider\.nrepl\.pprint|nrepl\.util\.print)/.*pprint" name) print-prettily
          :else (or (try (requiring-resolve (symbol name)) (catch Exception _ nil))
                    (do (reply request {:nrepl.middleware.print/error (str "Couldn't resolve var " name)
                                        :status [:nrepl.middleware.print/error]})
                        print-plainly)))))

(defn- print-within
  "Passes the text of a value to deliver, in pieces. Returns whether the quota cut it short."
  [request value deliver]
  (let [{:nrepl.middleware.print/keys [quota options]} request
        options (if (map? options) options {})
        limit (fn [names current] (or (first (filter int? (map options names))) current))
        room (atom (if (int? quota) quota Long/MAX_VALUE))
        writer (streams/writer-to (fn [text]
                                    (let [[before after] (swap-vals! room - (count text))]
                                      (when (pos? before) (deliver (subs text 0 (min before (count text)))))
                                      (when (neg? after) (throw (ex-info "Over the quota" {}))))))]
    (try
      (binding [*print-length* (limit [:length :print-length] *print-length*)
                *print-level* (limit [:level :print-level] *print-level*)]
        ((printer-for request) value writer options))
      (.flush ^Writer writer)
      false
      (catch Throwable e
        (or (neg? @room) (throw (#'main/print-error e)))))))

(defn- send-value [request value further]
  (let [gathered (when-not (flag? (:nrepl.middleware.print/stream? request)) (new StringWriter))
        is-cut (print-within request value (fn [^String text]
                                             (keywords/note *ns* text)
                                             (if gathered
                                               (.write ^Writer gathered text)
                                               (reply request {:value text}))))]
    (reply request (cond-> (assoc further :value (some-> gathered str))
                     is-cut (assoc :status [:nrepl.middleware.print/truncated]
                                   :nrepl.middleware.print/truncated-keys [:value])))))

;;; Evaluating

(def ^:private no-debugger "Kiln has no debugger for interpreted code")

(def debugger-readers
  "For *data-readers*. Editors put these tags before the forms that they want to step through."
  (into {} (for [tag '[break break! dbg dbg! light]]
             [tag (fn [_form]
                    (throw (new UnsupportedOperationException (str no-debugger ", so it cannot heed #" tag))))])))

(defn- flush-output []
  (flush)
  (.flush ^Writer *err*))

(defn- send-error [request e line]
  (set! *e e)
  (flush-output)
  (let [place (when (not= *file* "NO_SOURCE_PATH") #:clojure.error{:source *file* :line line})]
    (reply request {:err (main/ex-str (merge place (main/ex-triage (Throwable->map e))))}))
  (reply request {:status [:eval-error] :ex (str (class e)) :root-ex (str (class (main/root-cause e)))}))

(defn- attempt
  "What f returns, or nil after a report of what it threw."
  [request job line f]
  (try
    (f)
    (catch Throwable e
      (if (native/interrupted? job) (throw e) (send-error request e line))
      nil)))

(defn- send-result [request value further]
  (#'main/remember-result value)
  (flush-output)
  (send-value request value further))

(defn- evaluate-code [{:keys [code line column] :as request} job]
  (let [position #(if (and (int? %) (< 0 % 1e6)) % 1)
        reader (loading/text-reader code (position line) (position column))]
    ;; After a reader error, what is left of the text is of no use.
    (loop []
      (when-let [placed (attempt request job line #(loading/read-placed reader true))]
        (attempt request job (:line placed)
                 #(let [value (loading/eval-placed placed)]
                    (send-result request value {:ns (str *ns*)})))
        (recur)))))

(defn evaluate
  "The eval operation. A request that names its namespace leaves that of the session as it is."
  [{:keys [ns file code enlighten] :as request} job]
  (when (flag? enlighten)
    (reply request {:err (str no-debugger ", so it cannot show the values of locals.\n")}))
  (let [home (some-> ns symbol find-ns)]
    (if (and ns (not home))
      (reply request {:status [:error :namespace-not-found] :ns ns})
      (with-bindings (cond-> {}
                       home (assoc #'*ns* home)
                       (not (string/blank? file)) (assoc #'*file* file))
        (keywords/note *ns* code)
        (evaluate-code request job)))))

(defn load-contents
  "The load-file operation."
  [{:keys [file file-path file-name] :as request} job]
  (keywords/forget-sources)
  (keywords/note *ns* file)
  (attempt request job 1
           #(send-result request (loading/load-text file (or file-path file-name "NO_SOURCE_PATH")) {})))
