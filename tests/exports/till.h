// A C++ library between a program and Clojure.
#pragma once

#include <cstdint>

int64_t RingUpOnThread(int64_t cents);
