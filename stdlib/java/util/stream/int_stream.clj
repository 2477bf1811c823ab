(ns java.util.stream.int-stream
  (:require [java.util.stream.primitive-streams]))
