(ns java.nio.charset.other-classes
  (:require [java.nio.charset.coders]))
