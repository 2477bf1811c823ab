// When the forms of a namespace run: once, or again for a reload, and on one thread at a time.
#pragma once

#include <string>
#include <string_view>

#include "runtime/core/state/registry.h"

namespace kiln {

// The flags :reload and :reload-all.
enum class Reload : uint8_t { kNo, kOne, kAll };

// While this lives, the calling thread is carrying out a `require` of this namespace.
class Requirement {
 public:
  Requirement(Value name, Reload reload);
  Requirement(const Requirement&) = delete;
  Requirement& operator=(const Requirement&) = delete;
  ~Requirement();

 private:
  friend class LoadTurn;

  // Whether it asks again for a namespace that began to load in this round.
  bool Reloads(std::string_view ns_name, uint64_t round) const;

  const Requirement* outer_;
  std::string name_;
  std::string asker_;  // the value of *ns* at the outermost one
  Reload reload_;
  uint64_t round_;
};

// A namespace's forms may wait for a thread that they start, so that thread must not wait for the
// namespace. The starter asks for a mark of the loads under way, and the new thread takes it on.
uint64_t MarkOfLoadsUnderWay();
void InheritLoads(uint64_t mark);

// Waits until no other thread is loading a namespace. If that is then due, it is the calling
// thread's to load while this lives.
class LoadTurn {
 public:
  LoadTurn(LoadProgress& progress, std::string_view ns_name);
  LoadTurn(const LoadTurn&) = delete;
  LoadTurn& operator=(const LoadTurn&) = delete;
  ~LoadTurn();

  bool is_due() const { return is_due_; }

 private:
  LoadProgress& progress_;
  bool is_due_;
};

}  // namespace kiln
