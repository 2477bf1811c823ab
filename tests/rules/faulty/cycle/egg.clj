(ns cycle.egg
  (:require [cycle.hen]))
