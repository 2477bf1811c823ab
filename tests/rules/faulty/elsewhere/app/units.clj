(ns app.units)
