// The entry point of every unit test binary.
#include <gtest/gtest.h>

#include "runtime/core/thread_context.h"

int main(int argc, char** argv) {
  kiln::StartRuntime();
  testing::InitGoogleTest(&argc, argv);
  return RUN_ALL_TESTS();
}
