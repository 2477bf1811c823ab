(ns diagnostics.no-follow-ons.old-name) ; mistake

(def one (dec two)) ; mistake
