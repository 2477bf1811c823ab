#include "tests/exports/till.h"

#include "tests/exports/shop/pricing.kiln.h"

int64_t RingUp(int64_t cents) { return clj::shop::pricing::add_tax(cents); }
