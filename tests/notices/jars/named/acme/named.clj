(ns acme.named)
