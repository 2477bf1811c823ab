(ns faulty.redefines-linked
  (:require [shop.checkout :as checkout]
            [shop.prices :as prices]))

(defn -main [& _]
  (with-redefs [prices/total (constantly [0 :eur])]
    (println (checkout/receipt [:tea]))))
