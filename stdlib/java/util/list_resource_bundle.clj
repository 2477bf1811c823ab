(ns java.util.list-resource-bundle
  (:require [java.util.resource-bundle]))
