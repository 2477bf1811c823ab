(ns ecosystem.loading.appender
  "Declares a var of the namespace that requires it.")

(in-ns 'ecosystem.loading.logger)
(clojure.core/declare render)
(in-ns 'ecosystem.loading.appender)

(defn append [message] (ecosystem.loading.logger/render message))
