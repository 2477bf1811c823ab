(ns geo.fast)
