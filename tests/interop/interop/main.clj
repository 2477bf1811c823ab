(ns interop.main
  (:require [interop.calls :as calls]
            [interop.check :as check :refer [expect expect-throw]]
            [interop.crossings :as crossings]
            [interop.library :as library]
            [interop.objects :as objects]
            [interop.scopes :as scopes]))

(defn -main []
  (calls/run)
  (objects/run)
  (scopes/run)
  (crossings/run)
  (expect [{:sum 9} 6] [(library/small 2) (library/twice library/at-load)])
  (expect-throw Exception "C++ cannot be used" (eval '(cpp/abs 1)))
  (println @check/checks "checks," @check/failures "failed"))
