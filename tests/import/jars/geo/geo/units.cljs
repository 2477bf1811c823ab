(ns geo.units (:require-macros [geo.units]))
