(ns java.nio.file.attribute.acl-entry
  "An entry of an access control list. No file system here has the view that takes them, as on the JVM for Linux."
  (:require [kiln.class :refer [defclass defclasses]])
  (:import (java.nio.file.attribute AclEntryFlag AclEntryPermission AclEntryType UserPrincipal)
           (java.util HashSet Objects Set)))

(defn- enum-set [^Class kind items]
  (into (sorted-set) (map #(.cast kind (Objects/requireNonNull %))) (Objects/requireNonNull items)))

(defn- listed [items] (when (seq items) (str (apply str (interpose "/" items)) ":")))

(defclasses
  (defclass ^:final java.nio.file.attribute.AclEntry [kind who rights inheritance]
    (^:private new [_ kind who rights inheritance])
    (^:static ^AclEntry$Builder newBuilder [] (AclEntry$Builder. nil nil #{} #{}))
    (^:static ^AclEntry$Builder newBuilder [^AclEntry entry]
      (AclEntry$Builder. (.-kind entry) (.-who entry) (.-rights entry) (.-inheritance entry)))
    (^AclEntryType type [_] kind)
    (^UserPrincipal principal [_] who)
    (^Set permissions [_] (HashSet. ^Set rights))
    (^Set flags [_] (HashSet. ^Set inheritance))
    (^:private parts [_] [kind who rights inheritance])
    (equals [this other] (and (instance? AclEntry other) (= (.parts this) (.parts ^AclEntry other))))
    (hashCode [this] (.hashCode ^Object (.parts this)))
    (toString [_] (str (.getName ^UserPrincipal who) ":" (or (listed rights) ":") (listed inheritance) kind)))

  (defclass ^:final java.nio.file.attribute.AclEntry$Builder
    [^:unsynchronized-mutable kind ^:unsynchronized-mutable who ^:unsynchronized-mutable rights
     ^:unsynchronized-mutable inheritance]
    (^:private new [_ kind who rights inheritance])
    (^AclEntry$Builder setType [this ^AclEntryType value] (set! kind (Objects/requireNonNull value)) this)
    (^AclEntry$Builder setPrincipal [this ^UserPrincipal value] (set! who (Objects/requireNonNull value)) this)
    (^AclEntry$Builder setPermissions [this ^Set values] (set! rights (enum-set AclEntryPermission values)) this)
    (^AclEntry$Builder setPermissions [this ^AclEntryPermission/1 values]
      (set! rights (enum-set AclEntryPermission values))
      this)
    (^AclEntry$Builder setFlags [this ^Set values] (set! inheritance (enum-set AclEntryFlag values)) this)
    (^AclEntry$Builder setFlags [this ^AclEntryFlag/1 values] (set! inheritance (enum-set AclEntryFlag values)) this)
    (^AclEntry build [_]
      (when-not kind (throw (IllegalStateException. "Missing type component")))
      (when-not who (throw (IllegalStateException. "Missing who component")))
      (AclEntry. kind who rights inheritance))))
