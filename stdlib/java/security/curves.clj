(ns java.security.curves
  "The elliptic curves that EC keys can be on."
  (:require [kiln.class :refer [defclass]])
  (:import (java.security.spec ECFieldFp ECGenParameterSpec ECParameterSpec ECPoint EllipticCurve)
           (kiln.lang KeyOperations)))

(defclass ^:final NamedCurve [^:public ^String name ^:public ^String oid ^:public ^long width names]
  :extends ECParameterSpec
  (new [_ ^String name ^String oid ^long width names ^EllipticCurve curve ^ECPoint generator ^BigInteger order]
    (super/new curve generator order 1))
  (^:static ^:private ^NamedCurve of [^String name ^String oid aliases]
    (let [numbers (KeyOperations/curveNumbers name)
          width (quot (alength numbers) 5)
          [^BigInteger p b x y order] (map #(BigInteger. 1 (byte-array %)) (partition width numbers))]
      (NamedCurve. name oid width (into [name oid] aliases)
                   (EllipticCurve. (ECFieldFp. p) (.subtract p (BigInteger/valueOf 3)) b) (ECPoint. x y) order)))
  (def ALL [(NamedCurve/of "secp256r1" "1.2.840.10045.3.1.7" ["NIST P-256" "X9.62 prime256v1"])
            (NamedCurve/of "secp384r1" "1.3.132.0.34" ["NIST P-384"])
            (NamedCurve/of "secp521r1" "1.3.132.0.35" ["NIST P-521"])])
  (toString [_] (str name " [" (apply str (interpose "," (drop 2 names))) "] (" oid ")")))

(defn- curve-where [fits?] (first (filter fits? NamedCurve/ALL)))

;; These three give nil for a curve that is not supported.

(defn named
  "By any of its names, or by its object identifier."
  ^NamedCurve [^String wanted]
  (curve-where (fn [^NamedCurve curve] (some #(.equalsIgnoreCase wanted %) (.-names curve)))))

(defn of-size ^NamedCurve [bits] (curve-where #(= bits (.getFieldSize (.getField (.getCurve ^NamedCurve %))))))

(defn described-by ^NamedCurve [spec]
  (let [numbers (fn [^ECParameterSpec s] [(.getCurve s) (.getGenerator s) (.getOrder s) (.getCofactor s)])]
    (cond (instance? ECGenParameterSpec spec) (named (.getName ^ECGenParameterSpec spec))
          (instance? ECParameterSpec spec) (curve-where #(= (numbers spec) (numbers %))))))
