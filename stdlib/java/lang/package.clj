(ns java.lang.package
  "The package of a class. A program has no manifest, so no package has a title, a vendor or a version."
  (:require [kiln.class :refer [defclass]])
  (:import (java.util HashMap)))

(defclass ^:final java.lang.Package [^String name]
  (^:private new [_ ^String name])
  (def ^:private ^HashMap KNOWN (HashMap.))

  (^String getName [_] name)
  (^String getSpecificationTitle [_] nil)
  (^String getSpecificationVendor [_] nil)
  (^String getSpecificationVersion [_] nil)
  (^String getImplementationTitle [_] nil)
  (^String getImplementationVendor [_] nil)
  (^String getImplementationVersion [_] nil)
  (^boolean isCompatibleWith [_ ^String _desired] (throw (NumberFormatException. "Empty version string")))
  (^boolean isSealed [_] (or (.startsWith name "java.") (.startsWith name "javax.")))
  (hashCode [_] (.hashCode name))
  (toString [_] (str "package " name)))

(defn package-named ^Package [name]
  (locking Package/KNOWN
    (when-not (.containsKey Package/KNOWN name) (.put Package/KNOWN name (Package. name)))
    (.get Package/KNOWN name)))
