(ns org.sqlite.rows
  "A result set, which only goes forward."
  (:require [kiln.class :refer [defclass]]
            [org.sqlite.columns :as columns]
            [org.sqlite.native :as native]
            [org.sqlite.session :as session :refer [refuse]]
            [org.sqlite.values :as values])
  (:import (java.io ByteArrayInputStream InputStream Reader StringReader)
           (java.sql ResultSet Statement Time Timestamp)
           (java.time LocalDate LocalDateTime LocalTime)
           (java.util Calendar)
           (org.sqlite.columns Columns)
           (org.sqlite.session Session)))

(defmacro ^:private reading
  "In a getter, gives `(reader pointer index args...)`, or `default` for SQL's null."
  [number default reader & args]
  `(locking ~'session
     (let [prepared# (.pointer ~'this), index# (columns/column-index ~number (count ~'labels))]
       (set! ~'was-null (nil? (native/storage-class prepared# index#)))
       (if ~'was-null ~default (~reader prepared# index# ~@args)))))

(defmacro ^:private defrows
  "A defclass in which each method that takes `^int number` has a twin that takes the column's label."
  [name fields & specs]
  (let [twin (fn [[method [this _ & others]]]
               `(~method [~this ~(with-meta 'label {:tag 'String}) ~@others]
                 (. ~this ~method (.findColumn ~this ~'label) ~@others)))
        getter? #(and (seq? %) (= 'number (second (second %))))
        forward-only (fn [[method & params]] `(~method [_# ~@params] (refuse "ResultSet is TYPE_FORWARD_ONLY")))]
    `(defclass ~name ~fields
       ~@specs
       ~@(map twin (filter getter? specs))
       ~@(map forward-only '[[first] [last] [previous] [beforeFirst] [afterLast] [absolute _] [relative _]]))))

(defn- date-getter [^Class wanted]
  (condp = wanted
    LocalDateTime identity
    LocalDate #(.toLocalDate ^LocalDateTime %)
    LocalTime #(.toLocalTime ^LocalDateTime %)
    nil))

;; The statement has taken its first step already, and `ahead` says that this found a row which `next` has yet to show.
;; `on-close` is called once, under the lock.
(defrows ^:final Rows
  [^Session session ^Statement owner ^:unsynchronized-mutable prepared labels on-close ^long limit ^long seconds
   ^:unsynchronized-mutable ^boolean ahead ^:unsynchronized-mutable ^boolean ended ^:unsynchronized-mutable ^long row
   ^:unsynchronized-mutable ^boolean was-null ^:unsynchronized-mutable ^int fetch-size]
  ResultSet
  (new [_ ^Session session ^Statement owner prepared ^boolean ahead on-close]
    (set! labels (columns/labels-of prepared))
    (set! limit (.getLargeMaxRows owner))
    (set! seconds (long (.getQueryTimeout owner)))
    (set! ended (not ahead)))
  (^:private pointer [_] (.database session) (or prepared (refuse "ResultSet closed")))

  (next [this]
    (locking session
      (cond (.isClosed this) false
            ended false
            :else (let [;; A step that throws has reset the statement, and another would start it again.
                        _ (set! ended true)
                        found? (or ahead (and (or (zero? limit) (< row limit)) (native/step prepared seconds)))]
                    (set! ahead false)
                    (if found? (do (set! ended false) (set! row (inc row))) (native/reset prepared))
                    (boolean found?)))))
  (close [_]
    (locking session
      (when-let [closing prepared]
        (set! prepared nil)
        (on-close closing))))
  (isClosed [_] (locking session (or (nil? prepared) (not (.isOpen session)))))

  (findColumn [_ label]
    (loop [i 0]
      (cond (== i (count labels)) (refuse (str "no such column: '" label "'"))
            (.equalsIgnoreCase ^String label (nth labels i)) (inc i)
            :else (recur (inc i)))))
  (wasNull [_] was-null)
  (^Object getObject [this ^int number] (reading number nil values/as-object))
  (^String getString [this ^int number] (reading number nil native/as-string))
  (^String getNString [this ^int number] (.getString this number))
  (^long getLong [this ^int number] (reading number 0 native/as-long))
  (^int getInt [this ^int number] (unchecked-int (.getLong this number)))
  (^short getShort [this ^int number] (unchecked-short (.getLong this number)))
  (^byte getByte [this ^int number] (unchecked-byte (.getLong this number)))
  (^boolean getBoolean [this ^int number] (not (zero? (.getLong this number))))
  (^double getDouble [this ^int number] (reading number 0.0 native/as-double))
  (^float getFloat [this ^int number] (unchecked-float (.getDouble this number)))
  (^BigDecimal getBigDecimal [this ^int number] (reading number nil values/as-decimal))
  (^bytes getBytes [this ^int number] (reading number nil native/as-bytes))
  (^InputStream getBinaryStream [this ^int number] (some-> (.getBytes this number) ByteArrayInputStream.))
  (^Reader getCharacterStream [this ^int number] (some-> (.getString this number) StringReader.))
  (^Timestamp getTimestamp [this ^int number] (.getTimestamp this number nil))
  (^Timestamp getTimestamp [this ^int number ^Calendar calendar]
    (some-> (reading number nil values/as-millis calendar) long Timestamp.))
  (^java.sql.Date getDate [this ^int number] (.getDate this number nil))
  (^java.sql.Date getDate [this ^int number ^Calendar calendar]
    (some-> (reading number nil values/as-millis calendar) long java.sql.Date.))
  (^Time getTime [this ^int number] (.getTime this number nil))
  (^Time getTime [this ^int number ^Calendar calendar]
    (some-> (reading number nil values/as-millis calendar) long Time.))
  (^Object getObject [this ^int number ^Class wanted]
    (when-some [value (.getObject this number)]
      (condp = wanted
        Object value
        String (.getString this number)
        Long (Long/valueOf (.getLong this number))
        Integer (Integer/valueOf (.getInt this number))
        Double (Double/valueOf (.getDouble this number))
        Float (Float/valueOf (.getFloat this number))
        Boolean (Boolean/valueOf (.getBoolean this number))
        BigDecimal (.getBigDecimal this number)
        byte/1 (.getBytes this number)
        Timestamp (.getTimestamp this number)
        java.sql.Date (.getDate this number)
        Time (.getTime this number)
        (if-let [part (date-getter wanted)]
          (part (if (string? value) (values/parse-local-time value) (.toLocalDateTime (.getTimestamp this number))))
          (session/unsupported (str "reading a column as " wanted))))))

  (getMetaData [this] (Columns. session #(.pointer this) labels))
  (getStatement [_] owner)
  (getRow [_] (if ended 0 row))
  (isBeforeFirst [_] ahead)
  (isFirst [_] (and (== row 1) (not ended)))
  (isAfterLast [_] (and ended (pos? row)))
  (isLast [_] (session/unsupported "isLast"))
  (getType [_] ResultSet/TYPE_FORWARD_ONLY)
  (getConcurrency [_] ResultSet/CONCUR_READ_ONLY)
  (getHoldability [_] ResultSet/CLOSE_CURSORS_AT_COMMIT)
  (getFetchDirection [_] ResultSet/FETCH_FORWARD)
  (setFetchDirection [_ direction]
    (when-not (== direction ResultSet/FETCH_FORWARD) (refuse "ResultSet is TYPE_FORWARD_ONLY")))
  ;; It is a hint, and rows come from this process.
  (getFetchSize [_] fetch-size)
  (setFetchSize [_ size] (set! fetch-size size))
  (getWarnings [_] nil)
  (clearWarnings [_] nil)
  (unwrap [this wanted] (session/unwrap this wanted))
  (isWrapperFor [this wanted] (instance? wanted this)))
