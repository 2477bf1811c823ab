(ns org.sqlite.connection
  "A connection, with its transactions."
  (:require [kiln.class :refer [defclass]]
            [org.sqlite.catalog]
            [org.sqlite.native :as native]
            [org.sqlite.session :as session :refer [refuse run-script unsupported]]
            [org.sqlite.statements])
  (:import (java.sql Connection ResultSet Savepoint)
           (org.sqlite.catalog Catalog)
           (org.sqlite.session Session)
           (org.sqlite.statements PlainStatement Prepared)))

(defn- check-cursor [type concurrency holdability]
  (when-not (== type ResultSet/TYPE_FORWARD_ONLY) (refuse "SQLite only supports TYPE_FORWARD_ONLY cursors"))
  (when-not (== concurrency ResultSet/CONCUR_READ_ONLY) (refuse "SQLite only supports CONCUR_READ_ONLY cursors"))
  (when-not (== holdability ResultSet/CLOSE_CURSORS_AT_COMMIT) (refuse "SQLite only supports closing cursors at commit")))

(defclass ^:final Mark [^int id ^String label]
  Savepoint
  (getSavepointId [_] id)
  (getSavepointName [_] (or label (str "SQLITE_SAVEPOINT_" id))))

(defn- quoted-name [^Savepoint mark]
  (str \" (.replace (.getSavepointName mark) "\"" "\"\"") \"))

(defclass org.sqlite.SQLiteConnection
  [^Session session ^String url ^:volatile-mutable ^boolean read-only ^:volatile-mutable ^int isolation
   ^:unsynchronized-mutable ^long marks]
  Connection
  (new [_ ^Session session ^String url ^boolean read-only] (set! isolation Connection/TRANSACTION_SERIALIZABLE))

  (createStatement [this] (.database session) (PlainStatement. session this))
  (createStatement [this type concurrency] (.createStatement this type concurrency ResultSet/CLOSE_CURSORS_AT_COMMIT))
  (createStatement [this type concurrency holdability]
    (check-cursor type concurrency holdability)
    (.createStatement this))
  (prepareStatement [this sql] (Prepared. session this sql))
  (prepareStatement [this sql _keys] (Prepared. session this sql))
  (prepareStatement [this sql type concurrency]
    (.prepareStatement this sql type concurrency ResultSet/CLOSE_CURSORS_AT_COMMIT))
  (prepareStatement [this sql type concurrency holdability]
    (check-cursor type concurrency holdability)
    (Prepared. session this sql))
  (prepareCall [_ _] (unsupported "stored procedures"))
  (nativeSQL [_ sql] sql)

  ;; Without auto-commit, the next statement begins a transaction.
  (^:private ^void end [_ ^String how]
    (locking session
      (let [db (.database session)]
        (when-not (.isManual session) (refuse "database in auto-commit mode"))
        (when (native/in-transaction? db) (native/run-script db how)))))
  (commit [this] (.end this "commit"))
  (rollback [this] (locking session (.beginEra session) (.end this "rollback")))
  (getAutoCommit [_] (.database session) (not (.isManual session)))
  (setAutoCommit [this automatic?]
    (locking session
      (when (and (not (.getAutoCommit this)) automatic?) (.commit this))
      (.setManual session (not automatic?))))
  (setSavepoint [this] (.setSavepoint this nil))
  (setSavepoint [_ label]
    (locking session
      (set! marks (inc marks))
      (.setManual session true)
      (let [mark (Mark. marks label)]
        (run-script session (str "savepoint " (quoted-name mark)))
        mark)))
  (rollback [_ mark] (run-script session (str "rollback to " (quoted-name mark))))
  (releaseSavepoint [_ mark] (run-script session (str "release " (quoted-name mark))))
  (getTransactionIsolation [_] isolation)
  ;; JDBC lets a driver be stricter than it is asked to be, and SQLite's transactions are serializable.
  (setTransactionIsolation [_ level]
    (when-not (#{1 2 4 8} (long level)) (refuse (str "Unsupported transaction isolation level: " level)))
    (set! isolation level))
  (isReadOnly [_] read-only)
  (setReadOnly [_ flag]
    (locking session
      (native/run-script (.database session) (str "pragma query_only = " flag))
      (set! read-only flag)))

  (close [_] (.close session))
  (abort [_ _executor] (.interrupt session) (.close session))
  (isClosed [_] (not (.isOpen session)))
  (isValid [_ _seconds] (.isOpen session))
  (getMetaData [this] (.database session) (Catalog. this url))
  (getCatalog [_] nil)
  (getSchema [_] nil)
  (getHoldability [_] ResultSet/CLOSE_CURSORS_AT_COMMIT)
  (setHoldability [_ holdability] (check-cursor ResultSet/TYPE_FORWARD_ONLY ResultSet/CONCUR_READ_ONLY holdability))
  (getNetworkTimeout [_] 0)
  (setNetworkTimeout [_ _ _] (unsupported "a network's time-out"))
  (createArrayOf [_ _ _] (unsupported "arrays"))
  (createBlob [_] (unsupported "Blob: use setBytes"))
  (createClob [_] (unsupported "Clob: use setString"))
  (getWarnings [_] nil)
  (clearWarnings [_] nil)
  (unwrap [this wanted] (session/unwrap this wanted))
  (isWrapperFor [this wanted] (instance? wanted this)))
