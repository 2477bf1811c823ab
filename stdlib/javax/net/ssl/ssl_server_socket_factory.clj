(ns javax.net.ssl.ssl-server-socket-factory
  "SSLServerSocketFactory and SSLContext name each other, so they are in one file."
  (:require [javax.net.ssl.ssl-context]))
