(ns cycle.hen
  (:require [cycle.egg]))
