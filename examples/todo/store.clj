(ns todo.store
  "The list, in SQLite."
  (:import (java.sql Connection DriverManager)))

(defn- query [^Connection db ^String sql & parameters]
  (locking db
    (with-open [statement (.prepareStatement db sql)]
      (dorun (map-indexed #(.setObject statement (inc %1) %2) parameters))
      (when (.execute statement)
        (mapv (fn [{:keys [id title done]}] {:id id :title title :done (== 1 done)})
              (resultset-seq (.getResultSet statement)))))))

(defn open ^Connection [file]
  (doto (DriverManager/getConnection (str "jdbc:sqlite:" file "?journal_mode=wal"))
    (query "create table if not exists todo(id integer primary key, title text not null, done integer not null default 0)")))

(defn all [db] (query db "select * from todo order by id"))
(defn add! [db title] (first (query db "insert into todo(title) values (?) returning *" title)))

;; These give nil if there is no such item.
(defn one [db id] (first (query db "select * from todo where id = ?" id)))
(defn finish! [db id] (first (query db "update todo set done = 1 where id = ? returning *" id)))
(defn remove! [db id] (first (query db "delete from todo where id = ? returning *" id)))
