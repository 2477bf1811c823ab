#include "transpiler/bytecode/flow.h"

#include <algorithm>
#include <map>

namespace kiln::bytecode {
namespace {

// For the tables that have a row for each instruction.
constexpr size_t kMostCells = size_t{16} << 20;

}  // namespace

bool FallsThrough(const Instruction& instruction) {
  const Op op = instruction.op;
  return op != Op::kGoto && op != Op::kSwitch && op != Op::kReturn && op != Op::kThrow &&
         op != Op::kFail;
}

Flow::Flow(const Method& method) : method_(method) {
  for (const Instruction& instruction : method.code) {
    local_count_ = std::max(local_count_, instruction.local + 2);
  }
  words_ = local_count_ / 64 + 1;
  size_t cells = method.code.size() * words_;
  for (const Handler& handler : method.handlers) {
    cells += handler.end - std::min(handler.start, handler.end);
  }
  if (cells > kMostCells) throw BadClassFile{"has a method that is too large, " + method.name};
  FindEdges();
  FindLiveLocals();
  FindLabels();
}

void Flow::FindEdges() {
  const size_t size = method_.code.size();
  handlers_.resize(size);
  successors_.resize(size);
  predecessors_.resize(size);
  visits_.resize(size);
  for (const Handler& handler : method_.handlers) {
    for (size_t i = handler.start; i < handler.end; ++i) handlers_[i].push_back(&handler);
  }

  enum class State : uint8_t { kNew, kOpen, kDone };
  std::vector<State> states(size);
  std::vector<std::pair<size_t, size_t>> path;  // an instruction, and how many edges are followed
  const auto enter = [&](size_t index) {
    std::vector<size_t>& successors = successors_[index] = method_.code[index].targets;
    if (FallsThrough(method_.code[index])) successors.push_back(index + 1);
    if (std::ranges::count(successors, size) != 0) Damaged("its code runs past its end");
    for (const Handler* handler : handlers_[index]) successors.push_back(handler->target);
    states[index] = State::kOpen;
    visits_[index].first = postorder_.size();
    path.emplace_back(index, 0);
  };
  for (enter(0); !path.empty();) {
    const size_t index = path.back().first;
    if (path.back().second == successors_[index].size()) {
      states[index] = State::kDone;
      visits_[index].second = postorder_.size();
      postorder_.push_back(index);
      path.pop_back();
      continue;
    }
    const size_t next = successors_[index][path.back().second++];
    predecessors_[next].push_back(index);
    if (states[next] == State::kOpen) back_edges_.emplace_back(index, next);
    if (states[next] == State::kNew) enter(next);
  }
}

void Flow::FindLiveLocals() {
  live_.resize(method_.code.size() * words_);
  std::vector<uint64_t> row(words_);
  const auto add_row = [&](size_t index) {
    for (size_t word = 0; word < words_; ++word) row[word] |= live_[index * words_ + word];
  };
  for (bool changed = true; changed;) {
    changed = false;
    for (const size_t index : postorder_) {
      const Instruction& instruction = method_.code[index];
      std::ranges::fill(row, 0);
      std::ranges::for_each(successors_[index], add_row);
      const uint64_t bit = uint64_t{1} << instruction.local % 64;
      if (instruction.op == Op::kStore) row[instruction.local / 64] &= ~bit;
      // A constructor yields its object, which is local 0.
      if (instruction.op == Op::kLoad || instruction.op == Op::kIncrement ||
          (instruction.op == Op::kReturn && method_.name == kConstructorName)) {
        row[instruction.local / 64] |= bit;
      }
      for (const Handler* handler : handlers_[index]) add_row(handler->target);
      const auto stored = live_.begin() + static_cast<ptrdiff_t>(index * words_);
      changed |= !std::equal(row.begin(), row.end(), stored);
      std::ranges::copy(row, stored);
    }
  }
}

void Flow::FindLabels() {
  is_label_.resize(method_.code.size());
  const auto is_alike = [](const Handler* one, const Handler* other) {
    return one->target == other->target && one->caught == other->caught;
  };
  for (const size_t index : postorder_) {
    const std::vector<size_t>& sources = predecessors_[index];
    for (const Handler* handler : handlers_[index]) is_label_[handler->target] = true;
    if (index == 0 || sources.size() != 1) {
      is_label_[index] = !sources.empty() || !handlers_[index].empty();
      continue;
    }
    const Instruction& before = method_.code[sources[0]];
    const auto sees_change = [&](const Handler* handler) {
      return (before.op == Op::kStore || before.op == Op::kIncrement) &&
             IsLive(handler->target, before.local);
    };
    if (!std::ranges::equal(handlers_[index], handlers_[sources[0]], is_alike) ||
        std::ranges::any_of(handlers_[index], sees_change)) {
      is_label_[index] = true;
    }
  }
}

// A loop is what leads back to its header, among all that the search found from there.
std::optional<Flow::Loop> Flow::FindLoopWithSideEntry() const {
  std::map<size_t, std::vector<size_t>> ends;  // by header
  for (const auto& [end, header] : back_edges_) ends[header].push_back(end);
  for (auto& [header, pending] : ends) {
    Loop loop{header, std::vector<bool>(method_.code.size())};
    loop.holds[header] = true;
    bool has_side_entry = false;
    while (!pending.empty()) {
      const size_t next = pending.back();
      pending.pop_back();
      const size_t left = visits_[next].second;
      const bool is_below = visits_[header].first <= left && left <= visits_[header].second;
      has_side_entry |= !is_below;
      if (!is_below || loop.holds[next]) continue;
      loop.holds[next] = true;
      pending.insert(pending.end(), predecessors_[next].begin(), predecessors_[next].end());
    }
    if (has_side_entry) return loop;
  }
  return std::nullopt;
}

}  // namespace kiln::bytecode
