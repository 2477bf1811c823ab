(ns sqlite.guards-test
  "Where Kiln's driver is stricter than the JVM's, and what must not crash."
  (:require [clojure.test :refer [deftest is]])
  (:import (java.sql Connection DriverManager PreparedStatement SQLException)))

(defn open ^Connection [] (DriverManager/getConnection "jdbc:sqlite::memory:"))

(def ^String endless "with recursive n(i) as (select 1 union all select i + 1 from n) select max(i) from n")

(deftest no-sql-is-dropped
  (with-open [db (open)]
    (is (thrown-with-msg? SQLException #"several statements" (.prepareStatement db "select 1; select 2")))
    (is (thrown-with-msg? SQLException #"NUL" (.prepareStatement db "select 1\u0000 + 1")))
    (is (thrown-with-msg? SQLException #"no statement" (.prepareStatement db " -- nothing")))
    (is (.execute (.prepareStatement db "select 1; -- a comment")))))

(deftest settings-are-checked
  (is (thrown-with-msg? SQLException #"no setting foriegn_keys" (DriverManager/getConnection "jdbc:sqlite:?foriegn_keys=on")))
  (is (thrown-with-msg? SQLException #"cannot be" (DriverManager/getConnection "jdbc:sqlite:?cache_size=1';")))
  (is (thrown-with-msg? SQLException #"SQLITE_CANTOPEN" (DriverManager/getConnection "jdbc:sqlite:/no/such/folder/x.db"))))

(deftest a-long-query-can-be-stopped
  (with-open [db (open)]
    (let [statement (.createStatement db)
          outcome (future (try (.execute statement endless) (catch SQLException e (ex-message e))))]
      (while (not (realized? outcome))
        (.cancel statement)
        (Thread/sleep 5))
      (is (re-find #"SQLITE_INTERRUPT" @outcome))
      (is (thrown-with-msg? SQLException #"SQLITE_INTERRUPT" (.execute (doto statement (.setQueryTimeout 1)) endless))))))

(deftest closing-while-others-read
  (dotimes [_ 20]
    (let [db (open)
          read-until-closed #(try (loop [] (dorun (resultset-seq (.executeQuery (.prepareStatement db "select 1")))) (recur))
                                  (catch SQLException e (ex-message e)))
          readers (mapv future-call (repeat 3 read-until-closed))]
      (Thread/sleep 2)
      (.close db)
      (is (every? #(re-find #"closed" @%) readers)))))

(defn- rows [^Connection db ^String sql]
  (with-open [statement (.prepareStatement db sql)]
    (when (.execute statement) (mapv #(into {} %) (resultset-seq (.getResultSet statement))))))

(deftest sql-that-is-prepared-again-sees-the-schema-of-now
  (with-open [db (open)]
    (run! #(rows db %) ["create table t(a)" "insert into t values (1)"])
    (is (= [{:a 1}] (rows db "select * from t") (rows db "select * from t")))
    (let [older (.prepareStatement db "select * from t")]
      (rows db "alter table t add b default 2")
      (.close older))
    (is (= 2 (with-open [statement (.prepareStatement db "select * from t")] (.getColumnCount (.getMetaData statement)))))
    (.executeUpdate (.createStatement db) "drop table t")
    (is (thrown-with-msg? SQLException #"no such table" (.prepareStatement db "select * from t")))))

(deftest statements-of-the-same-sql-share-nothing
  (with-open [db (open)]
    (let [closed (doto (.prepareStatement db "select ? as x") (.setLong 1 7) .execute .close)
          [one other] (repeatedly 2 #(.prepareStatement db "select ? as x"))]
      (.close closed)
      (.setLong ^PreparedStatement other 1 8)
      (is (= [[nil] [8]] (->> (mapv #(.executeQuery ^PreparedStatement %) [one other])
                              (mapv #(map :x (resultset-seq %))))))
      (is (thrown-with-msg? SQLException #"closed" (.execute closed))))
    (is (= (range 100) (mapcat #(vals (first (rows db (str "select " % " as x")))) (range 100))))))
