// Walks the steps backwards, and so knows at each what is needed after it.
#include "transpiler/evaluate/last_uses.h"

#include <algorithm>
#include <bit>
#include <span>

namespace kiln::evaluate {
namespace {

// A bit for each register that holds objects, then one for each capture.
class Set {
 public:
  static constexpr int kWordBits = 64;

  explicit Set(std::span<uint64_t> words) : words_(words) {}

  bool Has(int index) const { return (words_[index / kWordBits] & BitOf(index)) != 0; }
  // These two return whether the set has changed.
  bool Add(int index) {
    uint64_t& word = words_[index / kWordBits];
    return (std::exchange(word, word | BitOf(index)) & BitOf(index)) == 0;
  }
  bool AddAll(Set other) {
    uint64_t added = 0;
    for (size_t i = 0; i < words_.size(); ++i) {
      added |= other.words_[i] & ~words_[i];
      words_[i] |= other.words_[i];
    }
    return added != 0;
  }
  void Remove(int index) { words_[index / kWordBits] &= ~BitOf(index); }
  void Clear() { std::ranges::fill(words_, 0); }

  // Its members below `end` that `other` lacks.
  std::vector<int> Without(Set other, int end) const {
    std::vector<int> members;
    for (size_t i = 0; i < words_.size(); ++i) {
      for (uint64_t word = words_[i] & ~other.words_[i]; word != 0; word &= word - 1) {
        const int index = static_cast<int>(i) * kWordBits + std::countr_zero(word);
        if (index < end) members.push_back(index);
      }
    }
    return members;
  }

 private:
  static uint64_t BitOf(int index) { return uint64_t{1} << index % kWordBits; }

  std::span<uint64_t> words_;
};

class Marker {
 public:
  explicit Marker(Listing& listing)
      : listing_(listing),
        set_words_((listing.register_count + listing.capture_count) / Set::kWordBits + 1),
        words_((2 * listing.label_count + 1) * set_words_),
        live_(SetAt(2 * listing.label_count)),
        has_been_asked_(listing.label_count) {}

  LastUses Mark() {
    // A jump backwards asks about its label before the walk has come there.
    do {
      must_repeat_ = false;
      has_been_asked_.assign(listing_.label_count, false);
      for (size_t i = listing_.steps.size(); i-- > 0;) Visit(i);
    } while (must_repeat_);

    for (const Place& parameter : listing_.parameters) {
      if (parameter.holds_objects) HeldAt(kEntry).Add(parameter.index);
    }
    LastUses uses{.needs_self = NeededAt(kEntry).Has(Place::kSelf)};
    uses.dead_at.reserve(listing_.label_count);
    for (Label label = 0; label < listing_.label_count; ++label) {
      uses.dead_at.push_back(HeldAt(label).Without(NeededAt(label), listing_.register_count));
    }
    return uses;
  }

 private:
  Set SetAt(size_t index) { return Set({&words_[index * set_words_], set_words_}); }
  Set NeededAt(Label label) { return SetAt(2 * label); }
  // What some step that leads there may have left.
  Set HeldAt(Label label) { return SetAt(2 * label + 1); }

  void NeedAllOf(Label label) {
    has_been_asked_[label] = true;
    live_.AddAll(NeededAt(label));
  }

  // Turns `live_` from what is needed at the next step into what is needed at this one.
  void Visit(size_t index) {
    Step& step = listing_.steps[index];
    if (step.handler == nullptr) {
      if (NeededAt(step.label).AddAll(live_) && has_been_asked_[step.label]) must_repeat_ = true;
      return;
    }
    const std::span operands(listing_.operands.data() + step.first_operand, step.operand_count);
    const std::span assigned = operands.last(step.assigned_count);
    const Label end = step.label == kNoLabel ? kNoLabel : step.label + step.label_count;

    if (!step.goes_on) live_.Clear();
    for (Label target = step.label; target != end; ++target) NeedAllOf(target);
    for (const Place& place : assigned) {
      if (place.holds_objects) live_.Add(place.index);
    }
    for (Label target = step.label; target != end; ++target) HeldAt(target).AddAll(live_);
    for (const Place& place : assigned) live_.Remove(place.index);
    const Step* next = step.goes_on ? &listing_.steps[index + 1] : nullptr;
    const Label next_label = next != nullptr && next->handler == nullptr ? next->label : kNoLabel;
    if (next_label != kNoLabel) HeldAt(next_label).AddAll(live_);

    if (step.result.holds_objects) {
      step.is_result_used = live_.Has(step.result.index);
      live_.Remove(step.result.index);
    }
    // What a handler needs is needed all through the body of its `try`.
    if (step.catcher != kNoLabel) {
      NeedAllOf(step.catcher);
      if (next_label != kNoLabel && !step.result.holds_objects) HeldAt(next_label).AddAll(live_);
    }
    if (step.once_capture >= 0) step.flag = live_.Add(listing_.register_count + step.once_capture);
    for (size_t i = operands.size() - assigned.size(); i-- > 0;) {
      operands[i].is_last_use = operands[i].holds_objects && live_.Add(operands[i].index);
    }
    if (step.catcher != kNoLabel) HeldAt(step.catcher).AddAll(live_);
  }

  Listing& listing_;
  size_t set_words_;
  std::vector<uint64_t> words_;  // of all the sets
  Set live_;
  std::vector<bool> has_been_asked_;
  bool must_repeat_ = false;
};

}  // namespace

LastUses MarkLastUses(Listing& listing) { return Marker(listing).Mark(); }

}  // namespace kiln::evaluate
