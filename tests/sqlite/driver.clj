(ns sqlite.driver
  (:require [clojure.java.io :as io])
  (:import (java.io File)
           (java.sql Connection DriverManager JDBCType ResultSet SQLException Statement Types)))

(defmacro refusal [& body]
  `(try ~@body :accepted (catch SQLException e# [(.getErrorCode e#) (re-find #"SQLITE_\w+" (ex-message e#))])))

(defn rows [^Connection db ^String sql]
  (with-open [statement (.createStatement db)]
    (mapv #(update-vals % (fn [v] (if (bytes? v) (vec v) v))) (resultset-seq (.executeQuery statement sql)))))

(defn run [^Connection db ^String sql]
  (with-open [statement (.createStatement db)] (.executeUpdate statement sql)))

(defn values [^Connection db]
  (prn (run db "create table t(id integer primary key autoincrement, v); create table u(x text not null unique, n decimal(8,2))"))
  (with-open [insert (.prepareStatement db "insert into t(v) values (?)")]
    (doseq [v [1 (int 2) 5000000000 1.5 (float 0.5) true nil "é😀\u0000." "" (byte-array [1 -1]) 1.10M :k (java.util.Date. 1234)]]
      (.setObject insert 1 v)
      (.executeUpdate insert)))
  (prn (map (comp (juxt identity class) :v) (rows db "select v from t")))
  (with-open [query (.prepareStatement db "select ?, ? as Label, null, '12abc', 3.75, 86400000")]
    (doto query (.setInt 1 7) (.setString 2 "1.50"))
    (let [r (.executeQuery query)]
      (prn (.isBeforeFirst r) (.next r) (.getRow r) (.getString r 1) (.getBigDecimal r "label") (.getInt r 3) (.wasNull r)
           (.getLong r 4) (.wasNull r) (.getInt r 5) (.getBoolean r 1) (.getTime (.getTimestamp r 6)) (.getObject r 1 Long)
           (refusal (.getInt r 9)) (refusal (.getInt r "nope")) (.next r) (.next r)))))

(defn changes [^Connection db]
  (with-open [insert (.prepareStatement db "insert into u values (?, ?)" Statement/RETURN_GENERATED_KEYS)]
    (doseq [x ["a" "b"]] (doto insert (.setString 1 x) (.setNull 2 Types/NUMERIC) .addBatch))
    (prn (vec (.executeBatch insert)))
    (doto insert (.setString 1 "c") (.setDouble 2 2.5))
    (prn (.execute insert) (.getUpdateCount insert) (vec (resultset-seq (.getGeneratedKeys insert))))
    (prn (refusal (.executeUpdate insert)))
    (.setString insert 1 nil)
    (prn (refusal (.executeUpdate insert))))
  (prn (run db "update u set n = 1.5 where x < 'c'") (refusal (run db "selec 1")) (refusal (rows db "select * from nope"))))

(defn transactions [^Connection db]
  (let [total #(:n (first (rows db "select count(*) n from u")))]
    (prn (refusal (.commit db)))
    (.setAutoCommit db false)
    (run db "delete from u")
    (prn (total) (do (.rollback db) (total)))
    (run db "insert into u(x) values ('d')")
    (let [mark (.setSavepoint db)]
      (run db "insert into u(x) values ('e')")
      (.rollback db mark))
    (.setAutoCommit db true)
    (prn (total))))

(defn descriptions [^Connection db]
  (with-open [statement (.createStatement db)]
    (let [r (doto (.executeQuery statement "select x, n as amount, 1 + 1 from u") .next), m (.getMetaData r)]
      (doseq [i [1 2 3]]
        (prn (.getColumnLabel m i) (.getTableName m i) (str (JDBCType/valueOf (.getColumnType m i))) (.getColumnTypeName m i)
             (.getColumnClassName m i) (.getPrecision m i) (.getScale m i))))
    (.setMaxRows statement 2)
    (prn (count (resultset-seq (.executeQuery statement "select * from t")))))
  (let [catalog (.getMetaData db), pick (fn [^ResultSet r & ks] (mapv (apply juxt ks) (resultset-seq r)))]
    (prn (.getDatabaseProductName catalog) (pick (.getTables catalog nil nil "%" (into-array ["TABLE"])) :table_name)
         (pick (.getColumns catalog nil nil "u" "%") :column_name :is_nullable)
         (pick (.getPrimaryKeys catalog nil nil "t") :column_name))))

(defn files []
  (let [file (File/createTempFile "driver" ".db"), url (str "jdbc:sqlite:" file "?foreign_keys=on")]
    (with-open [db (DriverManager/getConnection url)]
      (run db "create table p(id integer primary key); create table c(p references p(id))")
      (prn (refusal (run db "insert into c values (1)")))
      (run! deref (mapv (fn [i] (future (dotimes [j 5] (run db (str "insert into p values (" (+ (* 5 i) j) ")"))))) (range 4))))
    (let [db (DriverManager/getConnection url), statement (.createStatement db)]
      (prn (rows db "select count(*) n from p"))
      (.executeQuery statement "select * from p")
      (.close db)
      (prn (.isClosed db) (refusal (.executeQuery statement "select 1")) (refusal (.createStatement db))))
    (spit file (apply str (repeat 100 "not a database ")))
    (prn (refusal (with-open [db (DriverManager/getConnection url)] (rows db "select * from p"))))
    (io/delete-file file)))

(defn -main []
  (prn (.getName (Class/forName "org.sqlite.JDBC"))
       (try (DriverManager/getConnection "jdbc:other:x") (catch SQLException e [(.getSQLState e) (ex-message e)])))
  (with-open [db (DriverManager/getConnection "jdbc:sqlite::memory:")]
    (doseq [part [values changes transactions descriptions]] (part db)))
  (files)
  (shutdown-agents))
