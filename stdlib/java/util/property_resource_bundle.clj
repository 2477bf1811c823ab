(ns java.util.property-resource-bundle
  (:require [java.util.resource-bundle]))
