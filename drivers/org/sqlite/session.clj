(ns org.sqlite.session
  "An open database with its prepared statements. All use of SQLite's pointers goes through its lock, so closing is safe
  at any time and on any thread."
  (:require [clojure.string :as string]
            [kiln.class :refer [defclass]]
            [org.sqlite.native :as native])
  (:import (java.sql SQLException SQLFeatureNotSupportedException)
           (java.util HashSet LinkedHashMap)))

(defn refuse [^String reason] (throw (SQLException. reason)))

(defn unsupported [what]
  (throw (SQLFeatureNotSupportedException. (str "The SQLite driver does not support " what))))

(defn unwrap [object ^Class wanted]
  (if (instance? wanted object) object (refuse (str "This is no " (.getName wanted)))))

(def ^:private ^:const most-spares 32)

;; Other statements may act as they are compiled, as a pragma does, or change what compiling would give.
(defn reusable? [sql] (re-find #"(?i)^\s*(?:select|insert|update|delete|replace|with)\b" sql))

;; `db` is nil once it is closed. `life` guards it for `interrupt`, which cannot wait for the session's own lock.
;; `spares` has closed statements by their SQL, the oldest first, since programs prepare the same few again and again.
;; `era` rises whenever the schema may have changed.
(defclass ^:final Session
  [^:volatile-mutable db life ^HashSet statements ^LinkedHashMap spares ^:public ^:unsynchronized-mutable ^long era
   ^:volatile-mutable ^boolean manual]
  (new [_ db]
    (set! life (Object.))
    (set! statements (HashSet.))
    (set! spares (LinkedHashMap.)))
  (^boolean isOpen [_] (some? db))
  (database [_] (or db (refuse "database connection closed")))
  (^void interrupt [_] (locking life (some-> db native/interrupt)))
  (^void close [this]
    (locking this
      (when-let [closing db]
        (locking life (set! db nil))
        (run! native/finish statements)
        (.clear statements)
        (.clear spares)
        (native/close closing))))

  (^boolean isManual [_] manual)
  (^void setManual [_ ^boolean flag] (set! manual flag))
  ;; An error can make SQLite roll back. What follows must then not be committed by itself.
  (^void ensureTransaction [this]
    (when (and manual (not (native/in-transaction? (.database this))))
      (native/run-script db "begin")))

  ;; These give and take a statement's pointer.
  (prepareFirst [this ^String sql]
    (let [[prepared :as result] (native/prepare-first (.database this) sql)]
      (when prepared (.add statements prepared))
      result))
  (^void finish [_ prepared]
    (when (.remove statements prepared) (native/finish prepared)))
  (takeSpare [_ ^String sql] (.remove spares sql))
  (^void keepSpare [this ^String sql prepared]
    (native/clear-parameters prepared)
    (some->> (.put spares sql prepared) (.finish this))
    (when (> (.size spares) most-spares) (.finish this (.getValue (.pollFirstEntry spares)))))
  (^void beginEra [this]
    (set! era (inc era))
    (when-not (.isEmpty spares)
      (run! #(.finish this %) (.values spares))
      (.clear spares))))

(defn prepare
  "The pointer of the text's only statement. Call it under the session's lock."
  [^Session session ^String sql]
  (let [[prepared others] (.prepareFirst session sql)
        ;; What does not compile is a statement too.
        more? (and (not (string/blank? others))
                   (try (when-let [extra (first (.prepareFirst session others))] (.finish session extra) true)
                        (catch SQLException _ true)))]
    (when more?
      (.finish session prepared)
      (refuse "The SQL has several statements. Only Statement's executeUpdate runs a script."))
    (or prepared (refuse "The SQL has no statement"))))

(defn run-script [^Session session sql]
  (locking session
    (.ensureTransaction session)
    (.beginEra session)
    (native/run-script (.database session) sql)))
