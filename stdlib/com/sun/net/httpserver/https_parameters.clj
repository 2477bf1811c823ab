(ns com.sun.net.httpserver.https-parameters
  "The class is beside HttpsConfigurator. It is not sought in other_classes.clj, which every server loads."
  (:require [com.sun.net.httpserver.https-configurator]))
