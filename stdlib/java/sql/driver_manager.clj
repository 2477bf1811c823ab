(ns java.sql.driver-manager
  (:require [java.util.collections]
            [kiln.class :refer [defclass]])
  (:import (clojure.lang Atom)
           (java.io PrintWriter)
           (java.sql Connection Driver DriverAction SQLException)
           (java.util Collections Enumeration Objects Properties)))

(defn- no-driver ^SQLException [url]
  (SQLException. (str "No suitable driver found for " url) "08001"))

(defclass java.sql.DriverManager []
  (^:private new [_])
  ;; :drivers is a vector of [driver action].
  (def ^:private ^Atom state (atom {:drivers [] :login-timeout 0}))
  (^:static ^:private registered [] (mapv first (:drivers @DriverManager/state)))

  (^:static ^void registerDriver [^Driver driver] (DriverManager/registerDriver driver nil))
  (^:static ^void registerDriver [^Driver driver ^DriverAction action]
    (Objects/requireNonNull driver)
    (swap! DriverManager/state update :drivers
           (fn [drivers] (if (some #(identical? driver (first %)) drivers) drivers (conj drivers [driver action])))))
  (^:static ^void deregisterDriver [^Driver driver]
    (let [wanted? #(identical? driver (first %))
          [before] (swap-vals! DriverManager/state update :drivers #(filterv (complement wanted?) %))]
      (when-let [^DriverAction action (second (first (filter wanted? (:drivers before))))]
        (.deregister action))))
  (^:static ^Enumeration getDrivers [] (Collections/enumeration (DriverManager/registered)))
  (^:static ^Driver getDriver [^String url]
    (or (some #(when (.acceptsURL ^Driver % url) %) (DriverManager/registered)) (throw (no-driver url))))

  (^:static ^Connection getConnection [^String url] (DriverManager/getConnection url (Properties.)))
  (^:static ^Connection getConnection [^String url ^String user ^String password]
    (let [properties (Properties.)]
      (when user (.setProperty properties "user" user))
      (when password (.setProperty properties "password" password))
      (DriverManager/getConnection url properties)))
  (^:static ^Connection getConnection [^String url ^Properties properties]
    (when-not url (throw (SQLException. "The url cannot be null" "08001")))
    ;; A driver gives nil for another's URL. If several fail, the first failure is the one to report.
    (loop [[^Driver driver & others] (DriverManager/registered), failure nil]
      (if driver
        (let [outcome (try (.connect driver url properties) (catch SQLException e e))]
          (if (instance? Connection outcome) outcome (recur others (or failure outcome))))
        (throw (or failure (no-driver url))))))

  (^:static ^int getLoginTimeout [] (:login-timeout @DriverManager/state))
  (^:static ^void setLoginTimeout [^int seconds] (swap! DriverManager/state assoc :login-timeout seconds))
  (^:static ^PrintWriter getLogWriter [] (:log @DriverManager/state))
  (^:static ^void setLogWriter [^PrintWriter log] (swap! DriverManager/state assoc :log log))
  (^:static ^void println [^String line]
    (when-let [log (DriverManager/getLogWriter)]
      (doto log (.println line) .flush))))
