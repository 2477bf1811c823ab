(ns org.sqlite.statements
  "Plain and prepared statements."
  (:require [kiln.class :refer [defclass]]
            [org.sqlite.columns :as columns]
            [org.sqlite.native :as native]
            [org.sqlite.rows]
            [org.sqlite.session :as session :refer [refuse]]
            [org.sqlite.values :as values])
  (:import (java.io InputStream)
           (java.sql BatchUpdateException Connection ParameterMetaData PreparedStatement ResultSet SQLException Statement)
           (java.util Arrays)
           (org.sqlite.columns Columns)
           (org.sqlite.rows Rows)
           (org.sqlite.session Session)))

(defn- checked-amount ^long [^long amount what]
  (if (neg? amount) (refuse (str what " must be >= 0")) amount))

(defn- run-batch
  "Calls `run` on each item for its count of updates."
  ^longs [items run]
  (long-array (reduce (fn [counts item]
                        (try (conj counts (run item))
                             (catch SQLException e
                               (throw (BatchUpdateException. (ex-message e) nil (.getErrorCode e) (long-array counts) e)))))
                      [] items)))

(defn- inserts? [sql] (re-find #"(?is)^\s*(?:with\b.*\b)?(?:insert|replace)\b" sql))

;; What both kinds share. The methods that JDBC lacks are called under the session's lock.
(defclass ^:abstract BaseStatement
  [^:public ^Session session ^Connection connection ^:unsynchronized-mutable ^boolean closed
   ^:unsynchronized-mutable ^ResultSet rows ^:unsynchronized-mutable ^long updates
   ^:unsynchronized-mutable row-id ^:unsynchronized-mutable ^ResultSet generated ^:unsynchronized-mutable batch
   ^:volatile-mutable ^boolean running ^:unsynchronized-mutable ^boolean closes-with-rows
   ^:unsynchronized-mutable ^long row-limit ^:unsynchronized-mutable ^int seconds ^:unsynchronized-mutable ^int fetch-size]
  Statement
  (new [_ ^Session session ^Connection connection]
    (set! updates -1)
    (set! batch []))
  (^:abstract runBatched [this item])
  (^:abstract release [this prepared])

  (^:final checkOpen [_]
    (.database session)
    (when closed (refuse "statement is closed")))
  (^:final dropResults [_]
    (let [open [rows generated]]
      (set! rows nil)
      (set! generated nil)
      (set! updates -1)
      (run! #(some-> ^ResultSet % .close) open)))
  (^:final noteUpdates [_ ^long changed inserted?]
    (set! updates changed)
    (set! row-id (when (and inserted? (pos? changed)) (native/last-row-id (.database session)))))
  ;; Runs a statement, which it releases afterwards or leaves to the rows. Tells whether there are rows.
  (^:final start [this prepared inserts?]
    (try
      (.ensureTransaction session)
      (set! running true)
      (let [db (.database session), before (native/total-changes db), found? (native/step prepared seconds)]
        (.noteUpdates this (if (== before (native/total-changes db)) 0 (native/changes db)) inserts?)
        (when (pos? (native/column-count prepared))
          (set! updates -1)
          (set! rows (Rows. session this prepared (boolean found?)
                            #(do (.release this %) (when (and closes-with-rows rows) (.close this)))))))
      (some? rows)
      (finally
        (set! running false)
        (when-not rows (.release this prepared)))))
  (^:final enqueue [this item] (locking session (.checkOpen this) (set! batch (conj batch item))))

  (getResultSet [this] (locking session (.checkOpen this) rows))
  (getLargeUpdateCount [this] (locking session (.checkOpen this) updates))
  (getUpdateCount [this] (.getLargeUpdateCount this))
  (getMoreResults [this] (locking session (.checkOpen this) (.dropResults this) false))
  (getMoreResults [this mode]
    (when (== mode Statement/KEEP_CURRENT_RESULT) (session/unsupported "several open results"))
    (.getMoreResults this))
  (getGeneratedKeys [this]
    (locking session
      (.checkOpen this)
      (some-> generated .close)
      (let [prepared (session/prepare session "select ?1 as \"last_insert_rowid()\" where ?1 is not null")]
        (native/bind prepared 1 row-id)
        (set! generated (Rows. session this prepared (boolean (native/step prepared 0)) #(.finish session %))))))

  (clearBatch [_] (locking session (set! batch [])))
  (executeLargeBatch [this]
    (locking session
      (.checkOpen this)
      (let [items batch]
        (set! batch [])
        (run-batch items #(.runBatched this %)))))
  (executeBatch [this] (int-array (.executeLargeBatch this)))

  (cancel [_] (when running (.interrupt session)))
  (close [this]
    (locking session
      (set! closed true)
      (.dropResults this)))
  (isClosed [_] (locking session (or closed (not (.isOpen session)))))
  (closeOnCompletion [_] (set! closes-with-rows true))
  (isCloseOnCompletion [_] closes-with-rows)
  (getConnection [_] connection)
  (getLargeMaxRows [_] row-limit)
  (setLargeMaxRows [_ limit] (set! row-limit (checked-amount limit "max row count")))
  (getMaxRows [_] row-limit)
  (setMaxRows [this limit] (.setLargeMaxRows this limit))
  (getQueryTimeout [_] seconds)
  (setQueryTimeout [_ limit] (set! seconds (int (checked-amount limit "query timeout"))))
  (getFetchSize [_] fetch-size)
  (setFetchSize [_ size] (set! fetch-size (int (checked-amount size "fetch size"))))
  (getFetchDirection [_] ResultSet/FETCH_FORWARD)
  (setFetchDirection [_ direction]
    (when-not (== direction ResultSet/FETCH_FORWARD) (session/unsupported "fetching backwards")))
  (getMaxFieldSize [_] 0)
  (setMaxFieldSize [_ size] (when-not (zero? size) (session/unsupported "a limit on fields")))
  (setEscapeProcessing [_ escapes?] (when escapes? (session/unsupported "JDBC's escapes")))
  (isPoolable [_] false)
  (getResultSetType [_] ResultSet/TYPE_FORWARD_ONLY)
  (getResultSetConcurrency [_] ResultSet/CONCUR_READ_ONLY)
  (getResultSetHoldability [_] ResultSet/CLOSE_CURSORS_AT_COMMIT)
  (getWarnings [_] nil)
  (clearWarnings [_] nil)
  (unwrap [this wanted] (session/unwrap this wanted))
  (isWrapperFor [this wanted] (instance? wanted this)))

;; An argument that asks for generated keys changes nothing, since the row's id is always kept.
(defclass ^:final PlainStatement [] :extends BaseStatement
  (new [_ ^Session opened ^Connection owner] (super/new opened owner))
  (release [_ prepared] (.finish session prepared))
  (runBatched [this sql] (.executeLargeUpdate this ^String sql))
  (addBatch [this sql] (.enqueue this sql))
  (execute [this sql]
    (locking session
      (.checkOpen this)
      (.dropResults this)
      (.beginEra session)
      (boolean (.start this (session/prepare session sql) (inserts? sql)))))
  (execute [this sql _keys] (.execute this ^String sql))
  (executeQuery [this sql]
    (locking session (if (.execute this ^String sql) (.getResultSet this) (refuse "query does not return ResultSet"))))
  (executeLargeUpdate [this sql]
    (locking session
      (.checkOpen this)
      (.dropResults this)
      (.beginEra session)
      (let [db (.database session), before (native/total-changes db)]
        (loop [^String script sql]
          (let [[prepared others] (.prepareFirst session script)]
            (when prepared
              (when (.start this prepared false)
                (let [rows (.getResultSet this)] (while (.next rows))))
              (.dropResults this)
              (recur others))))
        (.noteUpdates this (- (native/total-changes db) before) (inserts? sql))
        (.getLargeUpdateCount this))))
  (executeLargeUpdate [this sql _keys] (.executeLargeUpdate this ^String sql))
  (executeUpdate [this sql] (.executeLargeUpdate this ^String sql))
  (executeUpdate [this sql _keys] (.executeLargeUpdate this ^String sql)))

(defn- has-own-sql [] (refuse "A prepared statement cannot run other SQL"))

;; Parameters wait in `arguments`, since SQLite takes none while rows are being read.
(defclass ^:final Prepared [^String sql prepared ^objects arguments ^boolean inserting ^boolean reusable ^long era]
  :extends BaseStatement
  PreparedStatement
  (new [_ ^Session opened ^Connection owner ^String sql]
    (super/new opened owner)
    (locking opened
      (let [spare (.takeSpare opened sql)]
        (set! prepared (or spare (session/prepare opened sql)))
        (set! reusable (boolean (or spare (session/reusable? sql)))))
      (set! era (.-era opened))
      (set! arguments (object-array (native/parameter-count prepared)))
      (set! inserting (boolean (inserts? sql)))))
  (^:private pointer [this] (.checkOpen this) prepared)
  (^:private ^void put [this ^int number value]
    (when-not (<= 1 number (alength arguments))
      (refuse (str "parameter " number " out of bounds [1," (alength arguments) "]")))
    (aset arguments (dec number) (values/stored value)))
  (^:private runWith [this ^objects given]
    (locking session
      (.checkOpen this)
      (.dropResults this)
      (when-not reusable (.beginEra session))
      (dotimes [i (alength given)] (native/bind prepared (inc i) (aget given i)))
      (.start this prepared inserting)))
  (^:private ^long updateWith [this ^objects given]
    (locking session
      (when (pos? (native/column-count (.pointer this))) (refuse "Query returns results"))
      (.runWith this given)
      (.getLargeUpdateCount this)))
  (release [_ _] (when (.isOpen session) (native/reset prepared)))
  (runBatched [this given] (.updateWith this given))
  (close [this]
    (locking session
      (when-not (.isClosed this)
        (super/.close this)
        (if (and reusable (== era (.-era session))) (.keepSpare session sql prepared) (.finish session prepared)))))

  (execute [this] (boolean (.runWith this arguments)))
  (executeQuery [this]
    (locking session
      (when (zero? (native/column-count (.pointer this))) (refuse "Query does not return results"))
      (.runWith this arguments)
      (.getResultSet this)))
  (executeLargeUpdate [this] (.updateWith this arguments))
  (executeUpdate [this] (.updateWith this arguments))
  (addBatch [this] (.enqueue this (aclone arguments)))
  (execute [_ _] (has-own-sql))
  (executeQuery [_ _] (has-own-sql))
  (executeUpdate [_ _] (has-own-sql))
  (addBatch [_ _] (has-own-sql))
  (getMetaData [this] (locking session (Columns. session #(.pointer this) (columns/labels-of (.pointer this)))))
  (getParameterMetaData [_]
    (reify ParameterMetaData
      (getParameterCount [_] (alength arguments))
      (getParameterMode [_ _] ParameterMetaData/parameterModeIn)
      (isNullable [_ _] ParameterMetaData/parameterNullable)))

  ;; SQLite's values have no declared types, so a JDBC type changes nothing. A date is stored as an instant, which no
  ;; calendar changes.
  (clearParameters [_] (Arrays/fill arguments nil))
  (setObject [this number value] (.put this number value))
  (setObject [this number value _type] (.put this number value))
  (setObject [this number value _type _scale] (.put this number value))
  (setNull [this number _type] (.put this number nil))
  (setNull [this number _type _name] (.put this number nil))
  (setString [this number value] (.put this number value))
  (setNString [this number value] (.put this number value))
  (setLong [this number value] (.put this number value))
  (setInt [this number value] (.put this number (long value)))
  (setShort [this number value] (.put this number (long value)))
  (setByte [this number value] (.put this number (long value)))
  (setBoolean [this number value] (.put this number value))
  (setDouble [this number value] (.put this number value))
  (setFloat [this number value] (.put this number (double value)))
  (setBigDecimal [this number value] (.put this number value))
  (setBytes [this number value] (.put this number value))
  (setDate [this number value] (.put this number value))
  (setDate [this number value _calendar] (.put this number value))
  (setTime [this number value] (.put this number value))
  (setTime [this number value _calendar] (.put this number value))
  (setTimestamp [this number value] (.put this number value))
  (setTimestamp [this number value _calendar] (.put this number value))
  (setBinaryStream [this number in] (.put this number (some-> ^InputStream in .readAllBytes)))
  (setBinaryStream [this number in length] (.put this number (values/read-bytes in length)))
  (setCharacterStream [this number in] (.put this number (values/read-text in Long/MAX_VALUE)))
  (setCharacterStream [this number in length] (.put this number (values/read-text in length))))
