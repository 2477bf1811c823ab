(ns java.util.logging.other-classes
  (:require [java.util.logging.logger]))
