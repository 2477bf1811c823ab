(ns acme.bare)
