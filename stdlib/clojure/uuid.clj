(ns clojure.uuid
  "Core reads and prints #uuid. Libraries require this namespace, and reach its reader by #'.")

(defn- default-uuid-reader [form] (#'clojure.core/read-uuid form))
