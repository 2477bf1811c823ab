{geo/cm #?(:cljs geo.js/read-length :clj geo.units/read-length)}
