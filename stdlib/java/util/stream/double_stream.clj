(ns java.util.stream.double-stream
  (:require [java.util.stream.primitive-streams]))
