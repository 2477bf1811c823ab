(ns geo.shapes-test
  (:require [midje.sweet :refer [fact]]))

(fact (unknown) => 1)
