// Lays the steps of a listing out in one cell, with a Clear at each label where registers die.
#include "transpiler/evaluate/listing.h"

#include <algorithm>

#include "transpiler/evaluate/handlers.h"
#include "transpiler/evaluate/last_uses.h"

namespace kiln::evaluate {
namespace {

constexpr uint32_t kNilOffset = offsetof(Frame, nil);

uint32_t OffsetOf(int index) { return sizeof(Frame) + index * sizeof(Value); }

Operand OperandOf(const Place& place) {
  if (place.IsConstant()) return {kNilOffset, kNilOffset, place.constant};
  return {OffsetOf(place.index), place.is_last_use ? OffsetOf(place.index) : kNilOffset, kNil};
}

// Whether the frame ends, from this step on, before anything could walk a seq.
bool ReturnsAtOnce(const GcVector<Step>& steps, size_t index) {
  constexpr size_t kFarthest = 8;
  for (const Step& step : Span(&steps[index], std::min(kFarthest, steps.size() - index))) {
    if (step.handler == Return) return true;
    if (step.handler != nullptr && (!step.is_brief || step.label != kNoLabel)) return false;
  }
  return false;
}

// Turns each label where registers die into a Clear as well.
void AddClears(Listing& listing, const LastUses& uses) {
  for (size_t i = 0; i < listing.steps.size(); ++i) {
    Step& step = listing.steps[i];
    if (step.handler != nullptr || uses.dead_at[step.label].empty()) continue;
    if (ReturnsAtOnce(listing.steps, i)) continue;
    step.first_operand = listing.operands.size();
    step.operand_count = uses.dead_at[step.label].size();
    for (const int index : uses.dead_at[step.label]) listing.operands.push_back({.index = index});
  }
}

size_t BytesOf(const Step& step) {
  if (step.handler == nullptr && step.operand_count == 0) return 0;
  return sizeof(Instruction) + step.operand_count * sizeof(Operand);
}

size_t FrameBytes(int register_count) {
  const size_t units = (OffsetOf(register_count) - 1) / Code::kFrameUnitBytes + 1;
  return std::max(Code::kLeastFrameBytes, units * Code::kFrameUnitBytes);
}

}  // namespace

const Code* Assemble(Listing& listing) {
  const LastUses uses = MarkLastUses(listing);
  AddClears(listing, uses);

  std::vector<size_t> offset_of_label(listing.label_count);
  size_t bytes = sizeof(Code);
  for (const Step& step : listing.steps) {
    if (step.handler == nullptr) offset_of_label[step.label] = bytes;
    bytes += BytesOf(step);
  }
  // The cell is scanned only while it is young, since no instruction changes.
  auto* cell = static_cast<char*>(AllocateTracked(bytes + 1));
  const auto instruction_at = [&](Label label) {
    return reinterpret_cast<const Instruction*>(cell + offset_of_label[label]);
  };

  char* next = cell + sizeof(Code);
  for (const Step& step : listing.steps) {
    if (BytesOf(step) == 0) continue;
    const bool has_result = !step.result.IsConstant();
    auto* instruction = new (std::exchange(next, next + BytesOf(step)))
        Instruction{.handler = step.handler != nullptr ? step.handler : Clear,
                    .site = step.site,
                    .subject = step.subject,
                    .action = step.action,
                    .result = has_result ? OffsetOf(step.result.index) : kNilOffset,
                    .operand_count = static_cast<uint32_t>(step.operand_count),
                    .result_mask = has_result && step.is_result_used ? -1 : 0,
                    .flag = step.flag};
    if (step.handler == Switch) {
      auto* targets = static_cast<const Instruction**>(
          AllocatePointerFree(step.label_count * sizeof(const Instruction*)));
      for (int i = 0; i < step.label_count; ++i) targets[i] = instruction_at(step.label + i);
      instruction->targets = targets;
    } else if (step.label != kNoLabel) {
      instruction->target = instruction_at(step.label);
    }
    std::ranges::transform(Span(listing.operands.data() + step.first_operand, step.operand_count),
                           const_cast<Operand*>(instruction->operands()), OperandOf);
  }
  return new (cell) Code{FrameBytes(listing.register_count), uses.needs_self ? ~uint64_t{0} : 0};
}

}  // namespace kiln::evaluate
