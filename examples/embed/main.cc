// A C++ program that keeps its business rules in Clojure.
#include <cinttypes>
#include <cstdio>
#include <future>

#include "shipping.kiln.h"

namespace shipping = clj::embed::shipping;

int main() {
  // There is nothing to initialise, and any thread may call.
  std::future<int64_t> at_home =
      std::async(std::launch::async, [] { return shipping::price(2.5); });
  std::printf("2.5 kg at home: %" PRId64 " cents\n", at_home.get());

  // A value with no type hint is a Handle.
  for (const kiln::Handle& offer : shipping::offers(0.4).Items()) {
    std::printf(
        "%s in %" PRId64 " days: %s\n", offer.Get(kiln::Handle::Keyword("zone")).AsString().c_str(),
        offer.Get(kiln::Handle::Keyword("days")).AsLong(), shipping::to_json(offer).c_str());
  }

  try {
    shipping::price(1, "moon");
  } catch (const kiln::ClojureError& error) {
    std::printf("refused: %s\n", error.what());
  }
}
