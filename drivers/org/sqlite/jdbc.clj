(ns ^:kiln/autoload org.sqlite.jdbc
  "The driver for jdbc:sqlite:FILE?SETTING=VALUE&..."
  (:require [clojure.string :as string]
            [kiln.class :refer [defclass]]
            [org.sqlite.catalog :as catalog]
            [org.sqlite.connection]
            [org.sqlite.native :as native]
            [org.sqlite.session :as session])
  (:import (java.lang.ref Cleaner)
           (java.sql Driver DriverManager DriverPropertyInfo)
           (java.util Properties)
           (org.sqlite SQLiteConnection)
           (org.sqlite.session Session)))

(def ^:private prefix "jdbc:sqlite:")

(def ^:private pragmas
  #{"application_id" "auto_vacuum" "busy_timeout" "cache_size" "case_sensitive_like" "defer_foreign_keys" "encoding"
    "foreign_keys" "journal_mode" "journal_size_limit" "locking_mode" "max_page_count" "mmap_size" "page_size"
    "query_only" "read_uncommitted" "recursive_triggers" "secure_delete" "synchronous" "temp_store" "user_version"
    "wal_autocheckpoint"})

(def ^:private uri-parameters "SQLite reads these itself, in a name that begins with file:."
  #{"cache" "immutable" "mode" "modeof" "nolock" "psow" "vfs"})

(defn- parse-url
  "The name for SQLite to open, and the other settings."
  [^String url]
  (let [[file query] (string/split (subs url (count prefix)) #"\?" 2)
        pairs (for [pair (some-> query (string/split #"&"))
                    :let [[setting value] (string/split pair #"=" 2)]
                    :when (seq pair)]
                [(string/lower-case setting) (or value "")])
        {own true, others false} (group-by #(and (string/starts-with? file "file:") (contains? uri-parameters (first %)))
                                           pairs)]
    [(str (if (empty? file) ":memory:" file) (when own (str "?" (string/join "&" (map #(string/join "=" %) own)))))
     (into {} others)]))

(defn- pragma-script [settings]
  (string/join
   (for [[setting value] (sort-by #(not= "busy_timeout" (key %)) settings)]
     (cond (not (pragmas setting)) (session/refuse (str "The SQLite driver has no setting " setting))
           (not (re-matches #"[-\w]+" value)) (session/refuse (str "The setting " setting " cannot be " (pr-str value)))
           :else (str "pragma " setting " = '" value "';")))))

(def ^:private cleaner (delay (Cleaner/create)))

(defn- connect [url ^Properties properties]
  (let [[file in-url] (parse-url url)
        given (into {} (for [setting (some-> properties .stringPropertyNames)]
                         [(string/lower-case setting) (.getProperty properties setting)]))
        ;; Libraries pass on whatever their own settings hold, so only those of the URL must all be known.
        settings (merge {"busy_timeout" "3000"} (select-keys given (conj pragmas "open_mode")) in-url)
        read-only? (odd? (or (some-> (settings "open_mode") parse-long) 0))
        script (pragma-script (dissoc settings "open_mode"))
        opened (Session. (native/open file read-only?))]
    (try (session/run-script opened script)
         (catch Throwable e
           (.close opened)
           (throw e)))
    (let [connection (SQLiteConnection. opened url read-only?)]
      (.register ^Cleaner @cleaner connection #(.close opened))
      connection)))

(defclass org.sqlite.JDBC []
  Driver
  (acceptsURL [_ url] (boolean (some-> url string/lower-case (string/starts-with? prefix))))
  (connect [this url properties] (when (.acceptsURL this url) (connect (string/trim url) properties)))
  (getPropertyInfo [_ _url properties]
    (into-array DriverPropertyInfo
                (map #(DriverPropertyInfo. % (some-> ^Properties properties (.getProperty %))) (sort pragmas))))
  (getMajorVersion [_] (catalog/version-part 0))
  (getMinorVersion [_] (catalog/version-part 1))
  (jdbcCompliant [_] false)
  (getParentLogger [_] (session/unsupported "logging")))

(DriverManager/registerDriver (JDBC.))
