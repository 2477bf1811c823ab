// The quick way knows the ordinary frames of x86-64. Any other is left to the C++ unwinder.
#include "runtime/core/frames.h"

#include <unwind.h>

#include <algorithm>
#include <cstring>
#include <string_view>
#include <utility>

// libgcc exports these, but has no header for them.
struct UnwindBases {
  void* text;
  void* data;
  const char* function;
};
struct FrameDescription {
  uint32_t length;
  int32_t common_entry;  // how far before this field it is
  int32_t code_start;
  uint32_t code_size;
};
// NOLINTNEXTLINE(bugprone-reserved-identifier, readability-identifier-naming)
extern "C" const FrameDescription* _Unwind_Find_FDE(uintptr_t address, UnwindBases* bases);

namespace kiln {
namespace {

struct Recording {
  uintptr_t* addresses;
  size_t capacity;
  size_t size = 0;

  // Returns whether there is room for more.
  bool Add(uintptr_t address) {
    addresses[size++] = address;
    return size < capacity;
  }
};

_Unwind_Reason_Code RecordFrame(_Unwind_Context* frame, void* recording) {
  const bool has_room = static_cast<Recording*>(recording)->Add(_Unwind_GetIP(frame));
  return has_room ? _URC_NO_REASON : _URC_END_OF_STACK;
}

#ifdef __x86_64__

// DWARF's numbers. The registers that a call preserves are rbp, rbx and r12 to r15.
constexpr uint64_t kFramePointer = 6, kStackPointer = 7, kReturnAddress = 16;
constexpr uint64_t kPreserved[] = {kFramePointer, 3, 12, 13, 14, 15};

// How to get from a frame to its caller's. The frame's top is the caller's stack pointer.
struct Step {
  static constexpr int kSlotBits = 3;
  static constexpr uint32_t kSlotMask = (1 << kSlotBits) - 1;
  static constexpr uint32_t kUnknown = 0;  // as `words_to_top`
  static constexpr uint32_t kOutermost = (1 << 12) - 1;

  uint32_t words_to_top : 12;
  uint32_t uses_frame_pointer : 1;  // to count from, in place of the stack pointer
  uint32_t has_handlers : 1;
  // For each of kPreserved: how many words below the top it was saved, or 0.
 uint32_t slots : 18;

  bool HasCaller() const { return words_to_top != kUnknown && words_to_top != kOutermost; }
};

// Runs the call frame instructions of one function, as the DWARF standard defines them, up to an
// address.
class StepDecoder {
 public:
  explicit StepDecoder(uintptr_t address) : address_(address) {}

  Step Decode() {
    UnwindBases bases{};
    const FrameDescription* own = _Unwind_Find_FDE(address_, &bases);
    if (own == nullptr) return {};
    location_ = reinterpret_cast<uintptr_t>(bases.function);
    const uint8_t* common = Bytes(&own->common_entry) - own->common_entry;
    const uint8_t* common_end =
        common + sizeof(uint32_t) + *reinterpret_cast<const uint32_t*>(common);
    if (!ReadCommonHeader(common) || !Run(common_end)) return {};
    next_ = Bytes(own + 1);
    SkipAugmentation();
    return Run(Bytes(&own->common_entry) + own->length) ? step_ : Step{};
  }

 private:
  enum Operation : uint8_t {
    kNothing = 0x00,
    kAdvance1 = 0x02,
    kAdvance2 = 0x03,
    kAdvance4 = 0x04,
    kUndefined = 0x07,
    kRememberState = 0x0a,
    kRestoreState = 0x0b,
    kDefineTop = 0x0c,
    kDefineTopRegister = 0x0d,
    kDefineTopOffset = 0x0e,
    kArgumentsSize = 0x2e,
    // These three have an operand in their low bits.
    kAdvance = 0x40,
    kSave = 0x80,
    kRestore = 0xc0,
  };
  static constexpr uint8_t kOperandMask = 0x3f;

  static const uint8_t* Bytes(const void* place) { return static_cast<const uint8_t*>(place); }

  // LEB128.
  uint64_t ReadNumber() {
    uint64_t number = 0;
    for (int shift = 0;; shift += 7) {
      number |= uint64_t{*next_ & 0x7fU} << shift;
      if ((*next_++ & 0x80) == 0) return number;
    }
  }

  void SkipAugmentation() {
    const uint64_t size = ReadNumber();
    next_ += size;
  }

  bool ReadCommonHeader(const uint8_t* entry) {
    // From the version on: code is counted in bytes, slots in words, and the return address is
    // register 16.
    constexpr size_t kVersionOffset = 8;
    constexpr std::string_view kPlain("\1zR\0\1\x78\x10", 7);
    constexpr std::string_view kWithHandlers("\1zPLR\0\1\x78\x10", 9);
    constexpr uint8_t kRelativeInt32 = 0x1b;  // the form of FrameDescription's addresses
    next_ = entry + kVersionOffset;
    const std::string_view header(reinterpret_cast<const char*>(next_), kWithHandlers.size());
    step_.has_handlers = header == kWithHandlers;
    if (!step_.has_handlers && !header.starts_with(kPlain)) return false;
    next_ += step_.has_handlers ? kWithHandlers.size() : kPlain.size();
    SkipAugmentation();
    return next_[-1] == kRelativeInt32;
  }

  // These return false for what a Step cannot say.
  bool Run(const uint8_t* end) {
    while (next_ < end && location_ <= address_) {
      if (!RunInstruction(*next_++)) return false;
    }
    return true;
  }

  bool RunInstruction(uint8_t code) {
    const uint8_t operand = code & kOperandMask;
    switch (code > kOperandMask ? code - operand : code) {
      case kNothing: return true;
      case kAdvance: location_ += operand; return true;
      case kAdvance1: return Advance(1);
      case kAdvance2: return Advance(2);
      case kAdvance4: return Advance(4);
      case kSave: return SetSlot(operand, ReadNumber());
      case kRestore: return SetSlot(operand, 0);
      case kDefineTop: return SetTopRegister() && SetTopOffset();
      case kDefineTopRegister: return SetTopRegister();
      case kDefineTopOffset: return SetTopOffset();
      case kArgumentsSize: ReadNumber(); return true;
      case kUndefined: step_.words_to_top = Step::kOutermost; return ReadNumber() == kReturnAddress;
      case kRememberState: return !std::exchange(remembered_, step_).has_value();
      case kRestoreState:
        step_ = remembered_.value_or(Step{});
        return std::exchange(remembered_, std::nullopt).has_value();
      default: return false;
    }
  }

  bool Advance(size_t operand_size) {
    uint32_t distance = 0;
    std::memcpy(&distance, next_, operand_size);
    next_ += operand_size;
    location_ += distance;
    return true;
  }

  bool SetSlot(uint64_t saved, uint64_t slot) {
    if (saved == kReturnAddress) return slot == 1;
    const uint64_t* found = std::find(std::begin(kPreserved), std::end(kPreserved), saved);
    if (found == std::end(kPreserved) || slot > Step::kSlotMask) return false;
    const auto shift = (found - kPreserved) * Step::kSlotBits;
    step_.slots = (step_.slots & ~(Step::kSlotMask << shift)) | slot << shift;
    return true;
  }

  bool SetTopRegister() {
    const uint64_t base = ReadNumber();
    step_.uses_frame_pointer = base == kFramePointer;
    return base == kFramePointer || base == kStackPointer;
  }

  bool SetTopOffset() {
    const uint64_t bytes = ReadNumber();
    step_.words_to_top = bytes / sizeof(uintptr_t);
    return bytes % sizeof(uintptr_t) == 0 && bytes / sizeof(uintptr_t) < Step::kOutermost;
  }

  uintptr_t address_;
  uintptr_t location_ = 0;
  const uint8_t* next_ = nullptr;
  Step step_{};
  std::optional<Step> remembered_;
};

// An entry has an address above its Step, in one word, so that threads need no lock.
constexpr size_t kKnownStepCount = 1021;
constinit uint64_t known_steps[kKnownStepCount] = {};

Step StepAt(uintptr_t address) {
  uint64_t& entry = known_steps[address % kKnownStepCount];
  const uint64_t known = __atomic_load_n(&entry, __ATOMIC_RELAXED);
  if (known >> 32 == address) return __builtin_bit_cast(Step, static_cast<uint32_t>(known));
  if (address >> 32 != 0) return {};
  const Step step = StepDecoder(address).Decode();
  __atomic_store_n(&entry, address << 32 | __builtin_bit_cast(uint32_t, step), __ATOMIC_RELAXED);
  return step;
}

// The state of a function at a call. The assembly below knows the layout.
struct Frame {
  uintptr_t preserved[std::size(kPreserved)];
  const uintptr_t* stack_pointer;
  uintptr_t return_address;

  // Takes the state of the function that this is written in.
  KILN_INLINE void Capture() {
    asm volatile(
        "mov %%rbp, (%0); mov %%rbx, 8(%0); mov %%r12, 16(%0); mov %%r13, 24(%0);"
        "mov %%r14, 32(%0); mov %%r15, 40(%0); mov %%rsp, 48(%0);"
        "lea (%%rip), %%rax; mov %%rax, 56(%0)"
        :
        : "D"(this)
        : "rax", "memory");
  }

  // A call ends just before its return address.
  Step NextStep() const { return StepAt(return_address - 1); }

  void MoveToCaller(Step step) {
    if (step.uses_frame_pointer) stack_pointer = reinterpret_cast<const uintptr_t*>(preserved[0]);
    stack_pointer += step.words_to_top;
    return_address = stack_pointer[-1];
    uint32_t slots = step.slots;
    for (uintptr_t* saved = preserved; slots != 0; ++saved, slots >>= Step::kSlotBits) {
      if (const uint32_t slot = slots & Step::kSlotMask) *saved = *(stack_pointer - slot);
    }
  }

  // Enters `function` as if this frame's call, whose return address is still in place, had gone
  // there.
  [[noreturn]] void Redirect(void (*function)(Value), Value argument) const {
    asm volatile(
        "mov (%0), %%rbp; mov 8(%0), %%rbx; mov 16(%0), %%r12; mov 24(%0), %%r13;"
        "mov 32(%0), %%r14; mov 40(%0), %%r15; mov 48(%0), %0; lea -8(%0), %%rsp; jmp *%1"
        :
        : "a"(this), "c"(function), "D"(argument.bits)
        : "memory");
    __builtin_unreachable();
  }
};

#endif  // __x86_64__

}  // namespace

std::optional<CodeRange> FunctionAt(uintptr_t address) {
  UnwindBases bases{};
  const FrameDescription* description = _Unwind_Find_FDE(address, &bases);
  if (description == nullptr) return std::nullopt;
  const auto start = reinterpret_cast<uintptr_t>(bases.function);
  return CodeRange{start, start + description->code_size};
}

size_t ReadReturnAddresses(uintptr_t* addresses, size_t capacity) {
  Recording recording{addresses, capacity};
#ifdef __x86_64__
  Frame frame;
  frame.Capture();
  Step step = frame.NextStep();
  for (; step.HasCaller(); step = frame.NextStep()) {
    frame.MoveToCaller(step);
    if (!recording.Add(frame.return_address)) return capacity;
  }
  if (step.words_to_top == Step::kOutermost) return recording.size;
  recording.size = 0;
#endif
  _Unwind_Backtrace(RecordFrame, &recording);
  return recording.size;
}

void RaiseFromNearestHandler(void (*raise)(Value), Value argument) {
#ifdef __x86_64__
  Frame frame;
  frame.Capture();
  for (Step step = frame.NextStep(); step.HasCaller() && !step.has_handlers;) {
    frame.MoveToCaller(step);
    step = frame.NextStep();
    if (step.has_handlers) frame.Redirect(raise, argument);
  }
#endif
  raise(argument);
  __builtin_unreachable();
}

}  // namespace kiln
