#include "tests/exports/till.h"

#include <future>

#include "tests/exports/shop/pricing.kiln.h"

int64_t RingUpOnThread(int64_t cents) {
  return std::async(std::launch::async, [=] { return clj::shop::pricing::add_tax(cents); }).get();
}
