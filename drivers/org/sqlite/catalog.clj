(ns org.sqlite.catalog
  "What a connection says of its database: the versions, and the tables with their columns, keys and indexes."
  (:require [clojure.string :as string]
            [kiln.class :refer [defclass]]
            [org.sqlite.native :as native]
            [org.sqlite.session :as session])
  (:import (java.sql Connection DatabaseMetaData ResultSet)))

(defn version-part ^long [index] (parse-long (nth (string/split (native/version) #"\.") index)))

(defn- query ^ResultSet [^Connection connection sql & parameters]
  (let [statement (.prepareStatement connection ^String sql)]
    (.closeOnCompletion statement)
    (dorun (map-indexed #(.setObject statement (inc %1) %2) parameters))
    (.executeQuery statement)))

(def ^:private tables-sql
  "select * from (
     select null TABLE_CAT, null TABLE_SCHEM, name TABLE_NAME,
            iif(name like 'sqlite\\_%' escape '\\', 'SYSTEM TABLE', upper(type)) TABLE_TYPE, null REMARKS, null TYPE_CAT,
            null TYPE_SCHEM, null TYPE_NAME, null SELF_REFERENCING_COL_NAME, null REF_GENERATION
     from (select name, type from sqlite_schema union all select 'sqlite_schema', 'table')
     where type in ('table', 'view'))
   where TABLE_NAME like coalesce(?1, '%') escape '\\' and (?2 is null or instr(?2, ',' || TABLE_TYPE || ','))
   order by TABLE_TYPE, TABLE_NAME")

(def ^:private columns-sql
  "select null TABLE_CAT, null TABLE_SCHEM, t.name TABLE_NAME, c.name COLUMN_NAME,
          case when c.type like '%INT%' or c.type like '%BOOL%' then 4
               when c.type like '%REAL%' or c.type like '%FLOA%' or c.type like '%DOUB%' or c.type like '%DEC%'
                 or c.type like '%NUM%' then 6 else 12 end DATA_TYPE,
          upper(rtrim(substr(c.type, 1, instr(c.type || '(', '(') - 1))) TYPE_NAME,
          iif(instr(c.type, '('), cast(substr(c.type, instr(c.type, '(') + 1) as integer), 2000000000) COLUMN_SIZE,
          2000000000 BUFFER_LENGTH,
          iif(instr(c.type, ','), cast(substr(c.type, instr(c.type, ',') + 1) as integer), 0) DECIMAL_DIGITS,
          10 NUM_PREC_RADIX, 1 - c.\"notnull\" NULLABLE, null REMARKS, c.dflt_value COLUMN_DEF, 0 SQL_DATA_TYPE,
          0 SQL_DATETIME_SUB, 2000000000 CHAR_OCTET_LENGTH, c.cid + 1 ORDINAL_POSITION,
          iif(c.\"notnull\", 'NO', 'YES') IS_NULLABLE, null SCOPE_CATALOG, null SCOPE_SCHEMA, null SCOPE_TABLE,
          null SOURCE_DATA_TYPE, iif(c.pk and t.sql like '%autoincrement%', 'YES', 'NO') IS_AUTOINCREMENT,
          iif(c.hidden > 1, 'YES', 'NO') IS_GENERATEDCOLUMN
   from sqlite_schema t, pragma_table_xinfo(t.name) c
   where t.type in ('table', 'view') and t.name like coalesce(?1, '%') escape '\\'
     and c.name like coalesce(?2, '%') escape '\\'
   order by t.name, c.cid")

(def ^:private primary-keys-sql
  "select null TABLE_CAT, null TABLE_SCHEM, ?1 TABLE_NAME, name COLUMN_NAME, pk KEY_SEQ, null PK_NAME
   from pragma_table_info(?1) where pk order by name")

(defn- foreign-keys-sql [condition]
  (let [rule #(str "case " % " when 'CASCADE' then 0 when 'RESTRICT' then 1 when 'SET NULL' then 2"
                   " when 'SET DEFAULT' then 4 else 3 end")]
    (str "select null PKTABLE_CAT, null PKTABLE_SCHEM, k.\"table\" PKTABLE_NAME,
                 coalesce(k.\"to\", (select name from pragma_table_info(k.\"table\") where pk = k.seq + 1)) PKCOLUMN_NAME,
                 null FKTABLE_CAT, null FKTABLE_SCHEM, t.name FKTABLE_NAME, k.\"from\" FKCOLUMN_NAME, k.seq + 1 KEY_SEQ, "
         (rule "k.on_update") " UPDATE_RULE, " (rule "k.on_delete") " DELETE_RULE, '' FK_NAME, '' PK_NAME, 5 DEFERRABILITY
          from sqlite_schema t, pragma_foreign_key_list(t.name) k
          where t.type = 'table' and " condition " = ?1 collate nocase order by 3, 7, 9")))

(def ^:private indexes-sql
  "select null TABLE_CAT, null TABLE_SCHEM, ?1 TABLE_NAME, 1 - i.\"unique\" NON_UNIQUE, null INDEX_QUALIFIER,
          i.name INDEX_NAME, 3 TYPE, c.seqno + 1 ORDINAL_POSITION, c.name COLUMN_NAME, null ASC_OR_DESC, 0 CARDINALITY,
          0 PAGES, null FILTER_CONDITION
   from pragma_index_list(?1) i, pragma_index_info(i.name) c where i.\"unique\" or not ?2 order by 4, 6, 8")

;; SQLite has no catalogs and no schemas, so arguments that name them select nothing more or less.
(defclass ^:final Catalog [^Connection connection ^String url]
  DatabaseMetaData
  (getConnection [_] connection)
  (getURL [_] url)
  (getUserName [_] nil)
  (isReadOnly [_] (.isReadOnly connection))
  (getDatabaseProductName [_] "SQLite")
  (getDatabaseProductVersion [_] (native/version))
  (getDatabaseMajorVersion [_] (version-part 0))
  (getDatabaseMinorVersion [_] (version-part 1))
  (getDriverName [_] "SQLite JDBC")
  (getDriverVersion [_] (native/version))
  (getDriverMajorVersion [_] (version-part 0))
  (getDriverMinorVersion [_] (version-part 1))
  (getJDBCMajorVersion [_] 4)
  (getJDBCMinorVersion [_] 2)
  (getIdentifierQuoteString [_] "\"")
  (getSearchStringEscape [_] "\\")
  (getDefaultTransactionIsolation [_] Connection/TRANSACTION_SERIALIZABLE)
  (supportsTransactionIsolationLevel [_ level] (== level Connection/TRANSACTION_SERIALIZABLE))
  (supportsResultSetType [_ type] (== type ResultSet/TYPE_FORWARD_ONLY))
  (supportsTransactions [_] true)
  (supportsSavepoints [_] true)
  (supportsBatchUpdates [_] true)
  (supportsGetGeneratedKeys [_] true)
  (supportsMultipleResultSets [_] false)
  (supportsStoredProcedures [_] false)
  (storesLowerCaseIdentifiers [_] false)
  (storesUpperCaseIdentifiers [_] false)
  (storesMixedCaseIdentifiers [_] true)

  (getCatalogs [_] (query connection "select null TABLE_CAT limit 0"))
  (getSchemas [_] (query connection "select null TABLE_SCHEM, null TABLE_CATALOG limit 0"))
  (getTableTypes [_] (query connection "select column1 TABLE_TYPE from (values ('SYSTEM TABLE'), ('TABLE'), ('VIEW'))"))
  (getTables [_ _catalog _schema table types]
    (query connection tables-sql table (when (seq types) (string/upper-case (str "," (string/join "," types) ",")))))
  (getColumns [_ _catalog _schema table column] (query connection columns-sql table column))
  (getPrimaryKeys [_ _catalog _schema table] (query connection primary-keys-sql table))
  (getImportedKeys [_ _catalog _schema table] (query connection (foreign-keys-sql "t.name") table))
  (getExportedKeys [_ _catalog _schema table] (query connection (foreign-keys-sql "k.\"table\"") table))
  (getIndexInfo [_ _catalog _schema table unique? _approximate?] (query connection indexes-sql table unique?))
  (unwrap [this wanted] (session/unwrap this wanted))
  (isWrapperFor [this wanted] (instance? wanted this)))
