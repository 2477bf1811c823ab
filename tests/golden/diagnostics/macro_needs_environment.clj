(ns diagnostics.macro-needs-environment)

(def home (System/getenv "HOME"))

(defmacro home-at-build-time [] home)

(defn config-folder []
  (str (home-at-build-time) "/.config"))
