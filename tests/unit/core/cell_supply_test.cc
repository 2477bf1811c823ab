// Cells that come from runs, between live cells and while collections interrupt.
#include "runtime/core/heap/cell_supply.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <atomic>
#include <cstring>
#include <thread>

#include "runtime/core/collector.h"
#include "runtime/core/gc_containers.h"
#include "runtime/core/memory.h"

namespace kiln {
namespace {

bool IsFilled(const char* cell, size_t bytes, char filler) {
  return std::all_of(cell, cell + bytes, [=](char byte) { return byte == filler; });
}

TEST(CellSupply, ReusesTheGapsBetweenLiveCellsOfEverySize) {
  for (size_t bytes = 1; bytes <= heap::kMaxRunCellBytes + kGranuleBytes; bytes += 15) {
    GcVector<char*> kept;
    for (size_t round = 1; round <= 3; ++round) {
      for (size_t i = 0; i < 40000 / bytes; ++i) {
        auto* scanned = static_cast<char*>(Allocate(bytes));
        ASSERT_TRUE(IsFilled(scanned, bytes, 0)) << bytes;
        for (char* cell : {scanned, static_cast<char*>(AllocatePointerFree(bytes))}) {
          const bool keeps = i % (2 * round + 1) < 2;
          std::memset(cell, keeps ? 'k' : 'd', bytes);
          if (keeps) kept.push_back(cell);
        }
      }
      CollectGarbage();
    }
    for (const char* cell : kept) ASSERT_TRUE(IsFilled(cell, bytes, 'k')) << bytes;
  }
}

struct Link {
  Link* next;
  size_t length;
};

// Every third cell goes into a list, so that later runs are short.
bool BuildsAWholeList(size_t length) {
  Link* list = nullptr;
  for (size_t i = 1; i <= length; ++i) {
    list = new (Allocate(sizeof(Link))) Link{list, i};
    for (int dropped = 0; dropped < 2; ++dropped) new (Allocate(sizeof(Link))) Link{nullptr, 0};
  }
  for (; list != nullptr && list->length == length; list = list->next) --length;
  return list == nullptr && length == 0;
}

TEST(CellSupply, ACollectionMayStopAThreadAnywhere) {
  AllowThreads();
  std::atomic<bool> is_done = false;
  int broken_lists = 0;
  std::thread builder([&] {
    AttachThread();
    while (!is_done) broken_lists += BuildsAWholeList(3000) ? 0 : 1;
    DetachThread();
  });
  for (int i = 0; i < 300; ++i) {
    EXPECT_TRUE(BuildsAWholeList(3000));
    CollectGarbage();
  }
  is_done = true;
  builder.join();
  EXPECT_EQ(broken_lists, 0);
}

}  // namespace
}  // namespace kiln
