// What the runtime needs of the collector at the edges: a full heap, and references that it does
// not see.
#include "runtime/core/collector.h"

#include <gc.h>
#include <gtest/gtest.h>
#include <sys/resource.h>

#include <set>
#include <thread>

#include "runtime/clojure/lang/protocol.h"
#include "runtime/core/gc_containers.h"
#include "runtime/core/state/var.h"
#include "runtime/core/text/utf8.h"
#include "runtime/java/io/file_streams.h"
#include "runtime/kiln.h"
#include "transpiler/evaluate/closure_types.h"

namespace kiln {
namespace {

// Caps the heap at its present size, and takes every scanned cell that is left.
class FullHeap {
 public:
  FullHeap() {
    CollectGarbage();
    GC_set_max_heap_size(1);
    for (size_t bytes = kLargestCell; bytes > 0; bytes -= kGranuleBytes) {
      while (void* cell = GC_malloc(bytes)) *static_cast<void**>(cell) = std::exchange(all_, cell);
    }
  }
  ~FullHeap() { GC_set_max_heap_size(0); }

 private:
  static constexpr size_t kLargestCell = 8192;
  void* volatile all_ = nullptr;
};

TEST(Collector, AThreadCanAttachWhileTheHeapIsFull) {
  AllowThreads();
  const FullHeap full;
  bool was_known = false;
  std::thread([&] {
    AttachThread();
    was_known = GC_thread_is_registered() != 0;
    DetachThread();
  }).join();
  EXPECT_TRUE(was_known);
}

TEST(Collector, AFinalizerThatDoesNotFitThrows) {
  GcVector<void*> cells(5000);
  for (void*& cell : cells) cell = Allocate(kGranuleBytes);
  const FullHeap full;
  EXPECT_THROW(for (void* cell : cells) ReleaseWhenCollected(cell, [](void* /*cell*/) {}), Thrown);
}

// `extend` clears the cache in each method, even after the method's var has been given a new value.
TEST(Collector, AProtocolKeepsItsMethods) {
  const Value description[] = {MakeKeyword("on-interface"), ClassValue(kCountedType),
                               MakeKeyword("var"), NewVar(NewString("my"), NewString("Protocol"))};
  const Value protocol = DefineProtocol(NewArrayMap(description));
  GcVector<WeakLink*> methods(100);
  for (WeakLink*& link : methods) {
    link = NewWeakLink(NewProtocolMethod(protocol, MakeSymbol("my/method"), 2));
  }
  CollectGarbage();
  for (WeakLink* link : methods) ASSERT_FALSE(ReadWeakLink(link).IsNil());
  ExtendProtocol(protocol, kNil, kNil);
}

TEST(Collector, ClosesDroppedFilesWhenDescriptorsRunOut) {
  rlimit usual{};
  getrlimit(RLIMIT_NOFILE, &usual);
  const rlimit few{.rlim_cur = 64, .rlim_max = usual.rlim_max};
  ASSERT_EQ(setrlimit(RLIMIT_NOFILE, &few), 0);
  const Value path = NewString("/dev/zero");
  const Value kept = NewFileInputStream(path);
  EXPECT_NO_THROW(for (int i = 0; i < 500; ++i) NewFileInputStream(path));
  char byte = 1;
  EXPECT_EQ(ReadUnits(kept, &byte, 1), 1U);
  setrlimit(RLIMIT_NOFILE, &usual);
}

TEST(Collector, ReusesTheTypesOfDeadInterpretedFunctions) {
  const auto new_type = [](const char* name) {
    ast::Fn function{};
    function.class_name = NewString(name);
    return NewClosureType(function, {});
  };
  const Type* kept = new_type("kept");
  std::set<const Type*> addresses;
  for (int round = 0; round < 10; ++round) {
    for (int i = 0; i < 100; ++i) addresses.insert(new_type("dropped"));
    CollectGarbage();
  }
  EXPECT_LT(addresses.size(), 300U);
  EXPECT_STREQ(kept->name, "kept");
}

}  // namespace
}  // namespace kiln
