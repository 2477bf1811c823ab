(ns java.util.stream.long-stream
  (:require [java.util.stream.primitive-streams]))
