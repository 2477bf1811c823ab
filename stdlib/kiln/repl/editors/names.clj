(ns kiln.repl.editors.names
  "What editors ask about names: completing, looking up, listing and removing them."
  (:require [clojure.java.io :as io]
            [clojure.string :as string]
            [kiln.repl.editors.queries :as queries]
            [kiln.repl.keywords :as keywords]
            [kiln.repl.requests :as requests :refer [done flag? home-of reply]]
            [kiln.repl.sources :as sources]
            [kiln.repl.symbols :as symbols])
  (:import (java.io File)
           (java.util.regex PatternSyntaxException)))

;;; One name

(defn- complete [request]
  (done request {:completions (symbols/completions (home-of request) (or (some request [:prefix :symbol]) ""))}))

(defn- flush-caches [request]
  (keywords/forget-sources)
  (done request {}))

(defn- info-of [request]
  (some->> (some request [:sym :symbol]) (symbols/info (home-of request))))

(defn- for-editors [{:keys [arglists forms] :as info}]
  (let [lines #(some->> % (map pr-str) (string/join "\n"))]
    (-> (dissoc info :forms :type)
        (assoc :arglists (some-> arglists pr-str) :arglists-str (lines arglists) :forms-str (lines forms)))))

(defn- lookup [request]
  (done request {:info (or (some-> (info-of request) for-editors) {})}))

(defn- info [request]
  (if-let [found (info-of request)]
    (done request (for-editors found))
    (done request {} :no-info)))

(defn- type-name [type] (if (= type :var) :variable type))

(defn- eldoc [request]
  (let [{:keys [ns name doc type arglists forms]} (info-of request)
        signatures (or arglists (map rest (filter seq? forms)))]
    (if (or type forms)
      (done request {:ns ns
                     :name name
                     :docstring doc
                     :type (if forms :special-form (type-name type))
                     :eldoc (for [parameters signatures :when (coll? parameters)] (map pr-str parameters))})
      (done request {} :no-eldoc))))

(defn- apropos-query [{:keys [var-query query search-ns docs? privates? case-sensitive? exclude-regexps]}]
  (if (map? var-query)
    var-query
    {:search (str (when-not (flag? case-sensitive?) "(?iu)") query)
     :search-property (if (flag? docs?) "doc" "name")
     :private? privates?
     :ns-query {:exactly (some-> search-ns vector) :exclude-regexps exclude-regexps}}))

(defn- apropos [request]
  (let [query (apropos-query request)
        abridge (if (= "doc" (:search-property query))
                  identity
                  #(first (string/split (string/replace % #"\s+" " ") #"(?<=\.) " 2)))]
    (try
      (done request {:apropos-matches (for [v (queries/vars query)]
                                        {:name (symbol v)
                                         :type (type-name (symbols/kind-of v))
                                         :doc (abridge (str (or (:doc (meta v)) "(not documented)")))})})
      (catch PatternSyntaxException e
        (done request {:error-msg (ex-message e)} :apropos-regexp-error)))))

;;; Namespaces

(defn- of-namespace
  "An operation that answers with what f makes of the request and of the namespace that it names."
  [f]
  (fn [request]
    (if-let [home (find-ns (symbol (requests/text request :ns)))]
      (done request (f request home))
      (done request {} :error :namespace-not-found))))

(defn- list-namespaces [request]
  (done request {:ns-list (map str (queries/namespaces (select-keys request [:exclude-regexps])))}))

(defn- vars-in [{:keys [var-query]} home]
  (map meta (queries/vars (assoc (when (map? var-query) var-query) :ns-query {:exactly [(str home)]}))))

(defn- list-vars [request home]
  {:ns-vars (map :name (vars-in request home))})

(defn- describe-vars [request home]
  {:ns-vars-with-meta
   (into {} (for [metadata (vars-in request home)]
              [(:name metadata)
               (update-vals (cond-> (select-keys metadata [:arglists :deprecated :doc :macro :style/indent])
                              (:test metadata) (assoc :test true))
                            pr-str)]))})

(defn- vars-by-name [request]
  (let [name (symbol (requests/text request :name))]
    (done request {:var-list (pr-str (or (seq (keep #(get (ns-publics %) name) (queries/namespaces {}))) ()))})))

(defn- path-text [place]
  (if (instance? File place) (.getPath ^File place) (some-> place str)))

(defn- namespace-path [request]
  (let [source (symbols/source-of (symbol (requests/text request :ns)))]
    (done request {:path (some-> source symbols/find-place path-text) :url (some-> source symbols/file-url)})))

(defn- resource [request]
  (let [url (io/resource (requests/text request :name))]
    (done request {:resource-path (path-text (if (= "file" (some-> url .getProtocol)) (io/file url) url))})))

(defn- undefine [request home]
  (let [sym (symbol (requests/text request :sym :symbol))
        owner (if-let [qualifier (some-> sym namespace symbol)]
                (the-ns (get (ns-aliases home) qualifier qualifier))
                home)]
    (ns-unalias owner (symbol (name sym)))
    (ns-unmap owner (symbol (name sym)))
    {}))

(defn- undefine-all
  "The names of clojure.core and the classes stay, so that the namespace can be loaded again."
  [_request home]
  (doseq [[name meaning] (ns-map home)
          :when (and (var? meaning) (not= 'clojure.core (ns-name (:ns (meta meaning)))))]
    (ns-unmap home name))
  (run! #(ns-unalias home %) (keys (ns-aliases home)))
  {})

(def nrepl-operations
  "Those that nREPL itself defines."
  {"completions" complete
   "lookup" lookup})

(def operations
  {"apropos" apropos
   "classpath" #(done % {:classpath (sources/class-path)})
   "complete" complete
   "complete-flush-caches" flush-caches
   "eldoc" eldoc
   "info" info
   "ns-aliases" (of-namespace (fn [_ home] {:ns-aliases (update-vals (ns-aliases home) str)}))
   "ns-list" list-namespaces
   "ns-list-vars-by-name" vars-by-name
   "ns-path" namespace-path
   "ns-vars" (of-namespace list-vars)
   "ns-vars-with-meta" (of-namespace describe-vars)
   "resource" resource
   "undef" (of-namespace undefine)
   "undef-all" (of-namespace undefine-all)})

(def session-operations
  {"ns-load-all" (fn [request _job] (reply request {:loaded-ns (queries/load-project)}))})
