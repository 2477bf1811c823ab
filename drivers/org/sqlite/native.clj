(ns org.sqlite.native
  "SQLite's C functions. A database and a statement are boxed pointers, which the caller must not use once they are
  closed, nor on two threads at once. Columns count from 0, and parameters from 1."
  (:include "chrono" "cstring" "string" "string_view" "sqlite3.h")
  (:require [kiln.class :refer [defclass]])
  (:import (java.sql SQLException)))

(cpp/raw "
namespace kiln_sqlite {
inline std::string_view ColumnText(sqlite3_stmt* statement, int column) {
  const auto* text = reinterpret_cast<const char*>(sqlite3_column_text(statement, column));
  return {text, static_cast<size_t>(sqlite3_column_bytes(statement, column))};
}
inline int BindText(sqlite3_stmt* statement, int index, const std::string& text) {
  return sqlite3_bind_text64(statement, index, text.data(), text.size(), SQLITE_TRANSIENT, SQLITE_UTF8);
}
inline int BindBytes(sqlite3_stmt* statement, int index, const void* bytes, int size) {
  return sqlite3_bind_blob(statement, index, bytes, size, SQLITE_TRANSIENT);
}
// Makes a step fail as interrupted once it has run this long.
inline int StepWithin(sqlite3_stmt* statement, int seconds) {
  using Clock = std::chrono::steady_clock;
  Clock::time_point deadline = Clock::now() + std::chrono::seconds(seconds);
  const auto is_late = [](void* time) -> int { return Clock::now() > *static_cast<Clock::time_point*>(time); };
  sqlite3_progress_handler(sqlite3_db_handle(statement), 1000, is_late, &deadline);
  const int status = sqlite3_step(statement);
  sqlite3_progress_handler(sqlite3_db_handle(statement), 0, nullptr, nullptr);
  return status;
}
}  // namespace kiln_sqlite")

(defclass org.sqlite.SQLiteException [] :extends SQLException
  (new [_ ^String message ^int code] (super/new message nil code)))

(defmacro ^:private database [box] `(cpp/unbox (:* ~'sqlite3) ~box))
(defmacro ^:private statement [box] `(cpp/unbox (:* ~'sqlite3_stmt) ~box))

;;; Errors

(def ^:private code-names
  ["OK" "ERROR" "INTERNAL" "PERM" "ABORT" "BUSY" "LOCKED" "NOMEM" "READONLY" "INTERRUPT" "IOERR" "CORRUPT" "NOTFOUND"
   "FULL" "CANTOPEN" "PROTOCOL" "EMPTY" "SCHEMA" "TOOBIG" "CONSTRAINT" "MISMATCH" "MISUSE" "NOLFS" "AUTH" "FORMAT"
   "RANGE" "NOTADB"])

(def ^:private constraint-names
  [nil "_CHECK" "_COMMITHOOK" "_FOREIGNKEY" "_FUNCTION" "_NOTNULL" "_PRIMARYKEY" "_TRIGGER" "_UNIQUE" "_VTAB" "_ROWID"
   "_PINNED" "_DATATYPE"])

(defn- failure
  "The exception for the database's last error. Programs look for its code's name, as in [SQLITE_BUSY]."
  [db]
  (let [extended (long (cpp/sqlite3_extended_errcode (database db)))
        code (bit-and extended 255)
        kind (when (== code cpp/SQLITE_CONSTRAINT) (get constraint-names (bit-shift-right extended 8)))]
    (SQLiteException. (str "[SQLITE_" (get code-names code) kind "] " (cpp/sqlite3_errstr code)
                           " (" (cpp/sqlite3_errmsg (database db)) ")")
                      code)))

(defn- statement-failure [prepared]
  (failure (cpp/box (cpp/sqlite3_db_handle (statement prepared)))))

(defn- check-sql [^String sql]
  (when (<= 0 (.indexOf sql 0)) (throw (SQLException. "SQL cannot hold a NUL character"))))

;;; Databases

(defn version [] (str (cpp/sqlite3_libversion)))

(defn close [db] (cpp/sqlite3_close_v2 (database db)) nil)

(defn open [^String file read-only?]
  (let [db (#cpp (:* sqlite3))
        mode (if read-only? (long cpp/SQLITE_OPEN_READONLY) (bit-or cpp/SQLITE_OPEN_READWRITE cpp/SQLITE_OPEN_CREATE))
        status (cpp/sqlite3_open_v2 file (cpp/& db) (bit-or mode cpp/SQLITE_OPEN_URI) nil)
        box (cpp/box db)]
    (when-not (== status cpp/SQLITE_OK)
      (let [error (failure box)]
        (close box)
        (throw error)))
    box))

(defn run-script
  "Runs any number of statements, and drops their rows."
  [db ^String sql]
  (check-sql sql)
  (when-not (== cpp/SQLITE_OK (cpp/sqlite3_exec (database db) sql nil nil nil))
    (throw (failure db))))

(defn interrupt
  "Any thread may call this while the database is open."
  [db]
  (cpp/sqlite3_interrupt (database db)))

(defn changes ^long [db] (cpp/sqlite3_changes64 (database db)))
(defn total-changes ^long [db] (cpp/sqlite3_total_changes64 (database db)))
(defn last-row-id ^long [db] (cpp/sqlite3_last_insert_rowid (database db)))
(defn in-transaction? [db] (zero? (cpp/sqlite3_get_autocommit (database db))))

(defn column-traits
  "Whether a table's column is declared not null, and whether autoincrement."
  [db ^String table ^String column]
  (let [not-null (cpp/int 0), increments (cpp/int 0)]
    (cpp/sqlite3_table_column_metadata (database db) nil table column nil nil (cpp/& not-null) nil (cpp/& increments))
    {:not-null? (not (zero? not-null)) :increments? (not (zero? increments))}))

;;; Statements

(defn finish [prepared] (cpp/sqlite3_finalize (statement prepared)) nil)

(defn prepare-first
  "The first statement of the text, or nil if it has none, and the rest of the text."
  [db ^String sql]
  (check-sql sql)
  (let [text (cpp/std.string. sql)
        prepared (#cpp (:* sqlite3_stmt))
        tail (#cpp (:* (:const char)))
        status (cpp/sqlite3_prepare_v2 (database db) (.c_str text) -1 (cpp/& prepared) (cpp/& tail))]
    (when-not (== status cpp/SQLITE_OK) (throw (failure db)))
    [(when prepared (cpp/box prepared)) (str tail)]))

(defn reset [prepared] (cpp/sqlite3_reset (statement prepared)) nil)

(defn step
  "Goes to the next row, and tells whether there is one. Zero seconds are no limit."
  [prepared ^long seconds]
  (let [status (if (zero? seconds)
                 (long (cpp/sqlite3_step (statement prepared)))
                 (long (cpp/kiln_sqlite.StepWithin (statement prepared) seconds)))]
    (cond (== status cpp/SQLITE_ROW) true
          (== status cpp/SQLITE_DONE) false
          :else (let [error (statement-failure prepared)]
                  (reset prepared)
                  (throw error)))))

(defn clear-parameters [prepared] (cpp/sqlite3_clear_bindings (statement prepared)) nil)

(defn parameter-count ^long [prepared] (cpp/sqlite3_bind_parameter_count (statement prepared)))

(defn bind
  "The value is nil, a Long, a Double, a string or bytes."
  [prepared ^long index value]
  (let [s (statement prepared)
        status (cond (nil? value) (long (cpp/sqlite3_bind_null s index))
                     (instance? Long value) (long (cpp/sqlite3_bind_int64 s index (long value)))
                     (string? value) (long (cpp/kiln_sqlite.BindText s index ^String value))
                     (instance? Double value) (long (cpp/sqlite3_bind_double s index (double value)))
                     :else (long (cpp/kiln_sqlite.BindBytes s index ^bytes value (alength ^bytes value))))]
    (when-not (== status cpp/SQLITE_OK) (throw (statement-failure prepared)))))

;;; Columns

(defn column-count ^long [prepared] (cpp/sqlite3_column_count (statement prepared)))
(defn column-name [prepared ^long column] (cpp/sqlite3_column_name (statement prepared) column))
(defn declared-type [prepared ^long column] (cpp/sqlite3_column_decltype (statement prepared) column))
(defn table-name [prepared ^long column] (cpp/sqlite3_column_table_name (statement prepared) column))
(defn origin-name [prepared ^long column] (cpp/sqlite3_column_origin_name (statement prepared) column))

(defn storage-class [prepared ^long column]
  (case (long (cpp/sqlite3_column_type (statement prepared) column))
    1 :integer, 2 :float, 3 :text, 4 :blob, nil))

;; These convert from any storage class.
(defn as-long ^long [prepared ^long column] (cpp/sqlite3_column_int64 (statement prepared) column))
(defn as-double ^double [prepared ^long column] (cpp/sqlite3_column_double (statement prepared) column))
(defn as-string ^String [prepared ^long column] (cpp/kiln_sqlite.ColumnText (statement prepared) column))

(defn as-bytes ^bytes [prepared ^long column]
  (let [source (cpp/sqlite3_column_blob (statement prepared) column)
        copy (byte-array (long (cpp/sqlite3_column_bytes (statement prepared) column)))]
    (when source (cpp/memcpy copy source (alength copy)))
    copy))
