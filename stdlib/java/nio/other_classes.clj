(ns java.nio.other-classes
  (:require [java.nio.number-buffers]))
