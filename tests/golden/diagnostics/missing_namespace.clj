(ns diagnostics.missing-namespace
  (:require [billing.invoices :as invoices]))
