(ns greeter.greeting-test
  (:require [clojure.test :refer [deftest is]]
            [greeter.greeting :as greeting]))

(deftest known-language
  (is (= "Hola, Ada!" (greeting/greet "es" "Ada"))))

(deftest other-greetings
  (with-redefs [greeting/greetings (constantly {"cy" "Helo"})]
    (is (= "Helo, Ada!" (greeting/greet "cy" "Ada")))))
