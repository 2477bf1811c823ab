(ns javax.net.ssl.ssl-socket-factory
  "SSLSocketFactory and SSLContext name each other, so they are in one file."
  (:require [javax.net.ssl.ssl-context]))
