(ns java.sql.other-classes
  (:require [kiln.class :refer [defclass defenum]]))

(defmacro ^:private define-types
  "Defines the class of the numbers of SQL's types, and the enum of the same names."
  [& names+numbers]
  (let [names (vec (take-nth 2 names+numbers)), numbers (vec (take-nth 2 (rest names+numbers)))]
    `(do (defclass ~'java.sql.Types []
           (~(with-meta 'new {:private true}) [_#])
           ~@(map (fn [type number] (list 'def (with-meta type {:tag 'int}) number)) names numbers))
         (defenum ~'java.sql.JDBCType ~names
           java.sql.SQLType
           (~'getName [this#] (.name this#))
           (~'getVendor [_#] "java.sql")
           (~'getVendorTypeNumber [this#] (Integer/valueOf (int (nth ~numbers (.ordinal this#)))))
           ~'(^:static ^JDBCType valueOf [^int number]
              (or (some #(when (== number (.getVendorTypeNumber ^JDBCType %)) %) (JDBCType/values))
                  (throw (IllegalArgumentException. (str "No SQL type has the number " number)))))))))

(define-types
  BIT -7 TINYINT -6 SMALLINT 5 INTEGER 4 BIGINT -5 FLOAT 6 REAL 7 DOUBLE 8 NUMERIC 2 DECIMAL 3 CHAR 1 VARCHAR 12
  LONGVARCHAR -1 DATE 91 TIME 92 TIMESTAMP 93 BINARY -2 VARBINARY -3 LONGVARBINARY -4 NULL 0 OTHER 1111
  JAVA_OBJECT 2000 DISTINCT 2001 STRUCT 2002 ARRAY 2003 BLOB 2004 CLOB 2005 REF 2006 DATALINK 70 BOOLEAN 16
  ROWID -8 NCHAR -15 NVARCHAR -9 LONGNVARCHAR -16 NCLOB 2011 SQLXML 2009 REF_CURSOR 2012 TIME_WITH_TIMEZONE 2013
  TIMESTAMP_WITH_TIMEZONE 2014)

(defclass java.sql.DriverPropertyInfo
  [^:public ^:unsynchronized-mutable ^String name ^:public ^:unsynchronized-mutable ^String value
   ^:public ^:unsynchronized-mutable ^String description ^:public ^:unsynchronized-mutable ^boolean required
   ^:public ^:unsynchronized-mutable ^String/1 choices]
  (new [_ ^String name ^String value]))
