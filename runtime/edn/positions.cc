// The table of the places of forms.
#include "runtime/edn/positions.h"

#include <utility>

#include "runtime/core/text/names.h"

namespace kiln {

size_t FormPositions::SlotOf(Value form) const {
  constexpr uint64_t kGoldenRatio = 0x9E37'79B9'7F4A'7C15;
  const size_t mask = entries_.size() - 1;
  size_t slot = (form.bits * kGoldenRatio >> 32) & mask;
  while (!entries_[slot].form.IsNil() && entries_[slot].form != form) slot = (slot + 1) & mask;
  return slot;
}

void FormPositions::Record(Value form, Position position) {
  if (!form.IsObject() || IsKeyword(form)) return;  // these are the same wherever they occur
  if (2 * count_ >= entries_.size()) {
    constexpr size_t kFirstCapacity = 1024;
    GcVector<Entry> old(entries_.empty() ? kFirstCapacity : 4 * entries_.size());
    std::swap(old, entries_);
    for (const Entry& entry : old) {
      if (!entry.form.IsNil()) entries_[SlotOf(entry.form)] = entry;
    }
  }
  Entry& entry = entries_[SlotOf(form)];
  if (entry.form.IsNil()) ++count_;
  entry = {form, position};
}

Position FormPositions::Find(Value form) const {
  return entries_.empty() ? Position() : entries_[SlotOf(form)].position;
}

}  // namespace kiln
