(ns java.nio.file.linux.principals
  "Users and groups. A static program has no NSS, so the names are those of /etc/passwd and /etc/group."
  (:require [kiln.class :refer [defclass]])
  (:import (java.io BufferedReader FileReader IOException)
           (java.nio.file ProviderMismatchException)
           (java.nio.file.attribute GroupPrincipal UserPrincipal UserPrincipalLookupService
                                    UserPrincipalNotFoundException)
           (java.util Objects)))

(def ^:private ^:const users "/etc/passwd")
(def ^:private ^:const groups "/etc/group")

(defn- parse-id [^String text]
  (when-let [number (parse-long text)]
    (when (<= Integer/MIN_VALUE number 0xFFFFFFFF) (long (unchecked-int number)))))

(defn- search
  "The first truthy result of (f name id) for the lines of a table, which an image may lack."
  [^String table f]
  (try
    (with-open [lines (BufferedReader. (FileReader. table))]
      (some (fn [^String line]
              (let [[name _ id] (.split line ":")]
                (when id (f name (parse-id id)))))
            (line-seq lines)))
    (catch IOException _ nil)))

(defclass User [^long id ^String label]
  UserPrincipal
  (getName [_] label)
  (equals [this other] (and (identical? (class this) (class other)) (== id (.-id ^User other))))
  (hashCode [_] id)
  (toString [_] label))

(defclass ^:final Group [] :extends User
  GroupPrincipal
  (new [_ ^long number ^String text] (super/new number text)))

(defn- name-of ^String [table id] (or (search table #(when (= id %2) %1)) (str id)))

(defn- id-of ^long [table ^String name]
  (Objects/requireNonNull name)
  (or (search table #(when (= name %1) %2)) (parse-id name) (throw (UserPrincipalNotFoundException. name))))

(defn user [^long id] (User. id (name-of users id)))
(defn group [^long id] (Group. id (name-of groups id)))

(defn user-id ^long [principal]
  (cond (instance? Group principal) (throw (IOException. "'owner' parameter can't be a group"))
        (instance? User (Objects/requireNonNull principal)) (.-id ^User principal)
        :else (throw (ProviderMismatchException.))))

(defn group-id ^long [principal]
  (if (instance? Group (Objects/requireNonNull principal)) (.-id ^User principal) (throw (ProviderMismatchException.))))

(defclass ^:final Lookup [] :extends UserPrincipalLookupService
  (def ^Lookup INSTANCE (Lookup.))
  (lookupPrincipalByName [_ name] (User. (id-of users name) name))
  (lookupPrincipalByGroupName [_ name] (Group. (id-of groups name) name)))
