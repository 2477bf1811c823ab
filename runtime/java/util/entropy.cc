// Each thread draws its bits in batches, since a system call costs more than the bits do.
#include "runtime/java/util/entropy.h"

#include <pthread.h>
#include <unistd.h>

#include <iterator>
#include <utility>

#include "runtime/core/declared_world.h"
#include "runtime/core/errors.h"

namespace kiln {
namespace {

struct Batch {
  uint64_t words[32];  // the most that getentropy gives
  size_t left;
};
constinit thread_local Batch batch{};

[[gnu::noinline]] void Refill(const char* operation) {
  // A child must not give the bits that its parent will. It has only the thread that forked.
  static const bool is_safe_to_keep = pthread_atfork(nullptr, nullptr, [] { batch = {}; }) == 0;
  if (getentropy(batch.words, sizeof batch.words) != 0) {
    ThrowNew(kErrorType, "%s: the system has no source of randomness", operation);
  }
  batch.left = is_safe_to_keep ? std::size(batch.words) : 1;
}

}  // namespace

uint64_t Entropy(const char* operation) {
  if (declared_world != nullptr) return declared_world->RandomBits();
  if (batch.left == 0) Refill(operation);
  // Bits that may have become a key do not stay behind.
  return std::exchange(batch.words[--batch.left], 0);
}

}  // namespace kiln
