(ns errors.missing-default-method)

(defn -main []
  (let [^java.sql.Statement statement (reify java.sql.Statement (close [_]))]
    (.isSimpleIdentifier statement "name")))
