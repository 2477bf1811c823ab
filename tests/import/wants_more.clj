(ns import.wants-more
  (:require [geo.storage]))
