// Walks the stack with the C++ unwinder, and looks return addresses up in the marks of site.h.
#include "runtime/core/backtrace.h"

#include <unwind.h>

#include <algorithm>
#include <cstring>

#include "runtime/core/frame_steps.h"
#include "runtime/core/memory.h"

namespace kiln {
namespace {

// Every exception pays for each frame that it records.
constexpr size_t kMaxFrames = 64;

struct Recording {
  uintptr_t addresses[kMaxFrames];
  uintptr_t stack_pointers[kMaxFrames];
  size_t size = 0;
};

_Unwind_Reason_Code RecordFrame(_Unwind_Context* frame, void* state) {
  auto& recording = *static_cast<Recording*>(state);
  recording.stack_pointers[recording.size] = _Unwind_GetCFA(frame);
  recording.addresses[recording.size++] = _Unwind_GetIP(frame);
  return recording.size < kMaxFrames ? _URC_NO_REASON : _URC_END_OF_STACK;
}

uintptr_t Target(const int32_t& offset) { return reinterpret_cast<uintptr_t>(&offset) + offset; }
const Site* SiteOf(const SiteMark& mark) {
  return reinterpret_cast<const Site*>(Target(mark.site));
}

const Site* WholeFunction(const Site* site) {
  while (site->outer != nullptr) site = site->outer;
  return site;
}

// Empty unless the address is in a generated function.
Span<SiteMark> MarksOfFunctionAt(uintptr_t address) {
  UnwindBases bases{};
  const FrameDescription* description = _Unwind_Find_FDE(address, &bases);
  if (description == nullptr) return {};
  const uintptr_t end = reinterpret_cast<uintptr_t>(bases.function) + description->code_size;
  const auto* marks =
      reinterpret_cast<const SiteMark*>((end + alignof(SiteMark) - 1) & -alignof(SiteMark));
  size_t count = 0;
  while (marks[count].signature == SiteMark::kSignature) ++count;
  return {marks, count};
}

// Adds the frames that one machine frame stands for.
void AddSitesAt(uintptr_t address, std::vector<const Site*>& sites) {
  const Span<SiteMark> marks = MarksOfFunctionAt(address);
  if (marks.empty()) return;
  const Site* whole = WholeFunction(SiteOf(marks[0]));
  size_t passed = 0;
  while (passed < marks.size && Target(marks[passed].code) <= address) ++passed;
  // The C++ compiler moves the failing side of an in-line check away from its statement.
  if (passed == 0 || SiteOf(marks[passed - 1])->outer == nullptr) return sites.push_back(whole);

  for (const Site* site = SiteOf(marks[--passed]);;) {
    for (; site->outer != nullptr; site = site->outer) sites.push_back(site);
    if (site == whole) return;
    // The C++ compiler has inlined that function, at the nearest call of it.
    const char* inlined = site->function;
    do {
      if (passed == 0) return sites.push_back(whole);
      site = SiteOf(marks[--passed]);
    } while (site->callee == nullptr || std::strcmp(site->callee, inlined) != 0);
  }
}

}  // namespace

constinit FrameAdder add_interpreted_frames = nullptr;

Backtrace CaptureBacktrace() {
  Recording recording;
  recording.size = TryToRecordFrames(recording.addresses, recording.stack_pointers, kMaxFrames);
  if (recording.size == 0) _Unwind_Backtrace(RecordFrame, &recording);
  if (const auto add = __atomic_load_n(&add_interpreted_frames, __ATOMIC_RELAXED)) {
    const Backtrace mixed = add({recording.addresses, recording.size}, recording.stack_pointers);
    if (!mixed.empty()) return mixed;
  }
  auto* copy = static_cast<uintptr_t*>(AllocatePointerFree(recording.size * sizeof(uintptr_t)));
  std::copy_n(recording.addresses, recording.size, copy);
  return {copy, recording.size};
}

std::vector<const Site*> SitesOf(Backtrace backtrace) {
  std::vector<const Site*> sites;
  for (size_t i = 0; i < backtrace.size; ++i) {
    if (backtrace[i] == kSiteFollows) {
      sites.push_back(reinterpret_cast<const Site*>(backtrace[++i]));
    } else {
      AddSitesAt(backtrace[i] - 1, sites);  // A call ends just before its return address.
    }
  }
  std::erase_if(sites, [](const Site* site) { return site->line == Site::kHidden; });
  return sites;
}

}  // namespace kiln
