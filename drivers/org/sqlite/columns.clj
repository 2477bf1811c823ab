(ns org.sqlite.columns
  "What a statement says of its columns."
  (:require [clojure.string :as string]
            [kiln.class :refer [defclass]]
            [org.sqlite.native :as native]
            [org.sqlite.session :as session]
            [org.sqlite.values :as values])
  (:import (java.sql ResultSetMetaData Types)
           (org.sqlite.session Session)))

(defn column-index
  "SQLite's index for one of JDBC's."
  ^long [^long number ^long total]
  (when-not (<= 1 number total) (session/refuse (str "column " number " out of bounds [1," total "]")))
  (dec number))

(defn- type-number
  "A value's storage class decides, and the declared type chooses among the types that it can mean."
  [storage declared value]
  (let [among (fn [storages & types] (when (or (nil? storage) (storages storage)) (get (apply hash-map types) declared)))]
    (or (among #{:integer} "BOOLEAN" Types/BOOLEAN "TINYINT" Types/TINYINT "SMALLINT" Types/SMALLINT "INT2" Types/SMALLINT
               "BIGINT" Types/BIGINT "INT8" Types/BIGINT "UNSIGNED BIG INT" Types/BIGINT)
        (among #{:integer :text} "DATE" Types/DATE "DATETIME" Types/DATE "TIMESTAMP" Types/TIMESTAMP)
        (when (= storage :integer) (if (instance? Long value) Types/BIGINT Types/INTEGER))
        (among #{:float} "DECIMAL" Types/DECIMAL "DOUBLE" Types/DOUBLE "DOUBLE PRECISION" Types/DOUBLE
               "NUMERIC" Types/NUMERIC "REAL" Types/REAL "FLOAT" Types/FLOAT)
        (among #{:text} "CHAR" Types/CHAR "NCHAR" Types/CHAR "CHARACTER" Types/CHAR "CLOB" Types/CLOB
               "TEXT" Types/VARCHAR "VARCHAR" Types/VARCHAR "NVARCHAR" Types/VARCHAR)
        (among #{:blob} "BINARY" Types/BINARY "BLOB" Types/BLOB)
        (among #{} "INT" Types/INTEGER "INTEGER" Types/INTEGER "MEDIUMINT" Types/INTEGER)
        (case storage :float Types/FLOAT, :text Types/VARCHAR, :blob Types/BLOB, Types/NUMERIC))))

(defn- describe
  "A map of what is known of a column, in the current row if there is one."
  [^Session session prepared ^long column]
  (let [[_ declared precision scale] (some->> (native/declared-type prepared column)
                                              (re-find #"^\s*([^(]*?)\s*(?:$|\(\s*(\d*)\s*,?\s*(\d*))"))
        declared (some-> declared string/upper-case)
        storage (native/storage-class prepared column)
        value (values/as-object prepared column)
        table (native/table-name prepared column)]
    (merge {:table (or table "")
            :type (type-number storage declared value)
            :type-name (or declared (string/upper-case (name (or storage :numeric))))
            :class-name (if (or (nil? value) (bytes? value)) "java.lang.Object" (.getName (class value)))
            :precision (or (some-> precision parse-long) 0)
            :scale (or (some-> scale parse-long) 0)}
           (when table (native/column-traits (.database session) table (native/origin-name prepared column))))))

;; `statement` is a function that gives the pointer, or throws if it is closed.
(defclass ^:final Columns [^Session session statement labels]
  ResultSetMetaData
  (^:private fact [_ ^int number key]
    (locking session (key (describe session (statement) (column-index number (count labels))))))
  (^:private always [_ ^int number answer] (column-index number (count labels)) answer)

  (getColumnCount [_] (count labels))
  (getColumnLabel [_ number] (nth labels (column-index number (count labels))))
  (getColumnName [this number] (.getColumnLabel this number))
  (getColumnType [this number] (.fact this number :type))
  (getColumnTypeName [this number] (.fact this number :type-name))
  (getColumnClassName [this number] (.fact this number :class-name))
  (getTableName [this number] (.fact this number :table))
  (getCatalogName [this number] (.fact this number :table))
  (getSchemaName [this number] (.always this number ""))
  (getPrecision [this number] (.fact this number :precision))
  (getScale [this number] (.fact this number :scale))
  (getColumnDisplaySize [this number] (.always this number Integer/MAX_VALUE))
  (isNullable [this number]
    (if (.fact this number :not-null?) ResultSetMetaData/columnNoNulls ResultSetMetaData/columnNullable))
  (isAutoIncrement [this number] (boolean (.fact this number :increments?)))
  (isSigned [this number] (contains? #{"NUMERIC" "INTEGER" "REAL"} (.getColumnTypeName this number)))
  (isCaseSensitive [this number] (.always this number true))
  (isSearchable [this number] (.always this number true))
  (isCurrency [this number] (.always this number false))
  (isReadOnly [this number] (.always this number false))
  (isWritable [this number] (.always this number true))
  (isDefinitelyWritable [this number] (.always this number true))
  (unwrap [this wanted] (session/unwrap this wanted))
  (isWrapperFor [this wanted] (instance? wanted this)))

(defn labels-of [prepared]
  (mapv #(native/column-name prepared %) (range (native/column-count prepared))))
