// The two rewrites that copy code: each instruction gets a copy for each context that it runs in.
#include <algorithm>
#include <functional>
#include <map>

#include "transpiler/bytecode/assembler.h"
#include "transpiler/bytecode/flow.h"
#include "transpiler/bytecode/simplify.h"

namespace kiln::bytecode {
namespace {

constexpr size_t kMostCopies = 200'000;  // of instructions and handlers
constexpr size_t kDeepestCalls = 16;
constexpr int kMostSplitLoops = 64;

struct Place {
  std::vector<size_t> context;
  size_t index;

  auto operator<=>(const Place&) const = default;
};

class Copier {
 public:
  explicit Copier(const Method& method) : original_(method) {}
  virtual ~Copier() = default;

  // Until the end, a target is the number of a place.
  void Rewrite(Method& method) {
    NumberOf({{}, 0});
    for (size_t next = 0; next < places_.size(); ++next) CopyFrom(next);
    for (Instruction& instruction : code_) {
      for (size_t& target : instruction.targets) target = starts_.at(target);
    }
    for (Handler& handler : handlers_) handler.target = starts_.at(handler.target);
    method.code = std::move(code_);
    method.handlers = std::move(handlers_);
  }

 protected:
  const Method& original() const { return original_; }

  virtual Place Along(const Place& from, size_t target) const = 0;
  virtual Place Into(const Handler& handler, const Place& from) const {
    return Along(from, handler.target);
  }
  // Where control falls through to. It may change the copy of the instruction.
  virtual Place After(const Place& from, Instruction& /*copy*/) const {
    return Along(from, from.index + 1);
  }

 private:
  size_t NumberOf(const Place& place) {
    if (place.index >= original_.code.size()) Damaged("its code runs past its end");
    const auto [entry, is_new] = numbers_.emplace(place, places_.size());
    if (is_new) places_.push_back(place);
    if (places_.size() + handlers_.size() > kMostCopies || place.context.size() > kDeepestCalls) {
      throw BadClassFile{"has a method that is too intricate, " + original_.name};
    }
    return entry->second;
  }

  void CopyFrom(size_t number) {
    while (starts_.emplace(number, code_.size()).second) {
      const Place place = places_[number];
      for (const Handler& handler : original_.handlers) {
        if (!handler.Covers(place.index)) continue;
        handlers_.push_back(
            {code_.size(), code_.size() + 1, NumberOf(Into(handler, place)), handler.caught});
      }
      Instruction copy = original_.code[place.index];
      const Place next = After(place, copy);
      for (size_t& target : copy.targets) target = NumberOf(Along(place, target));
      if (!FallsThrough(code_.emplace_back(std::move(copy)))) return;
      number = NumberOf(next);
      if (starts_.contains(number)) code_.push_back({.op = Op::kGoto, .targets = {number}});
    }
  }

  const Method original_;
  std::vector<Place> places_;
  std::map<Place, size_t> numbers_;
  std::map<size_t, size_t> starts_;  // of the copies, by number
  std::vector<Instruction> code_;
  std::vector<Handler> handlers_;
};

// The context is the `jsr`s that have not returned, the innermost last.
class SubroutineInliner final : public Copier {
 public:
  using Copier::Copier;

 private:
  Place Along(const Place& from, size_t target) const override { return {from.context, target}; }

  // A handler that also covers the call of a subroutine lies outside it.
  Place Into(const Handler& handler, const Place& from) const override {
    const auto is_covered = [&](size_t call) { return handler.Covers(call); };
    return {{from.context.begin(), std::ranges::find_if(from.context, is_covered)}, handler.target};
  }

  Place After(const Place& from, Instruction& copy) const override {
    std::vector<size_t> calls = from.context;
    if (copy.op == Op::kCallSubroutine) {
      const size_t start = copy.targets[0];
      // A subroutine that was left by a jump is still listed.
      const auto is_same = [&](size_t call) { return StartOf(call) == start; };
      calls.erase(std::ranges::find_if(calls, is_same), calls.end());
      calls.push_back(from.index);
      copy = Push({Constant::Tag::kNull});  // in place of the address
      return {calls, start};
    }
    if (copy.op != Op::kReturnFromSubroutine) return {calls, from.index + 1};
    // A subroutine begins by storing its address, which tells from which one this returns.
    while (!calls.empty()) {
      const size_t call = calls.back();
      calls.pop_back();
      const Instruction& first = original().code[StartOf(call)];
      if (first.op != Op::kStore || first.local != copy.local) continue;
      copy = {Op::kNothing};
      return {calls, call + 1};
    }
    Damaged("its code returns from a subroutine that it has not called");
  }

  size_t StartOf(size_t call) const { return original().code[call].targets[0]; }
};

// Control that enters the loop from the side runs in a copy until it comes to the header.
class LoopSplitter final : public Copier {
 public:
  LoopSplitter(const Method& method, Flow::Loop loop) : Copier(method), loop_(std::move(loop)) {}

 private:
  Place Along(const Place& from, size_t target) const override {
    const bool is_inside = target < loop_.holds.size() && loop_.holds[target];
    const bool has_passed_header = loop_.holds[from.index] && from.context.empty();
    if (!is_inside || target == loop_.header || has_passed_header) return {{}, target};
    return {{loop_.header}, target};
  }

  Flow::Loop loop_;
};

}  // namespace

void InlineSubroutines(Method& method) {
  const auto uses_subroutine = [](const Instruction& instruction) {
    return instruction.op == Op::kCallSubroutine || instruction.op == Op::kReturnFromSubroutine;
  };
  if (std::ranges::any_of(method.code, uses_subroutine)) SubroutineInliner(method).Rewrite(method);
}

Flow GiveLoopsOneEntry(Method& method) {
  for (int round = 0; round < kMostSplitLoops; ++round) {
    Flow flow(method);
    std::optional<Flow::Loop> loop = flow.FindLoopWithSideEntry();
    if (!loop) return flow;
    LoopSplitter(method, std::move(*loop)).Rewrite(method);
  }
  throw BadClassFile{"has a method that is too intricate, " + method.name};
}

}  // namespace kiln::bytecode
