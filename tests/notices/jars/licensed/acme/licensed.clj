(ns acme.licensed)
