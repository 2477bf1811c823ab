(ns java.nio.channels.other-classes
  "The classes of java.nio.channels that are defined beside another."
  (:require [java.nio.channels.selectable-channel]))
