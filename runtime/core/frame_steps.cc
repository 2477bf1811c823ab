// The way from a frame to its caller depends only on the return address. So each is read once from
// the DWARF call frame information, and kept in a table.
#include "runtime/core/frame_steps.h"

#include <cstring>
#include <optional>

namespace kiln {

#ifdef __x86_64__

namespace {

constexpr uint64_t kFramePointer = 6;
constexpr uint64_t kStackPointer = 7;
constexpr uint64_t kReturnAddress = 16;
constexpr int64_t kWordBytes = 8;

// A frame's top is the stack pointer of its caller. The return address is the word below that.
struct Rule {
  uint64_t top_register = kStackPointer;
  uint64_t top_offset = 0;
  uint64_t frame_pointer_depth = 0;  // in words below the top; 0 if it is still in its register
  bool is_outermost = false;
};

class RuleReader {
 public:
  // No result if the function has no description, or one with an unusual instruction.
  static std::optional<Rule> RuleAt(uintptr_t return_address) {
    UnwindBases bases{};
    const FrameDescription* own = _Unwind_Find_FDE(return_address - 1, &bases);
    if (own == nullptr || BytesOf(own->code_start) + own->code_start != BytesOf(*bases.function)) {
      return std::nullopt;
    }
    RuleReader reader(return_address - reinterpret_cast<uintptr_t>(bases.function));
    const bool is_read = reader.ReadCommonEntry(BytesOf(own->common_entry) - own->common_entry) &&
                         reader.Run(BytesOf(own[1]), BytesOf(own->common_entry) + own->length);
    return is_read ? std::optional(reader.rule_) : std::nullopt;
  }

 private:
  enum Instruction : uint8_t {
    kNop = 0x00,
    kAdvance1 = 0x02,
    kAdvance2 = 0x03,
    kAdvance4 = 0x04,
    kUndefined = 0x07,
    kRemember = 0x0A,
    kRecall = 0x0B,
    kDefineTop = 0x0C,
    kDefineTopRegister = 0x0D,
    kDefineTopOffset = 0x0E,
    kArgumentsSize = 0x2E,
    // These have an operand in their low six bits.
    kAdvance = 0x40,
    kSave = 0x80,
    kRestore = 0xC0,
  };

  explicit RuleReader(uint64_t wanted) : wanted_(wanted) {}

  static const uint8_t* BytesOf(const auto& field) {
    return reinterpret_cast<const uint8_t*>(&field);
  }

  uint64_t TakeNumber() {
    uint64_t number = 0;
    for (int shift = 0;; shift += 7) {
      number |= uint64_t{*next_ & 0x7FU} << shift;
      if (*next_++ < 0x80) return number;
    }
  }

  uint32_t TakeBytes(size_t count) {
    uint32_t number = 0;
    std::memcpy(&number, next_, count);
    next_ += count;
    return number;
  }

  bool ReadCommonEntry(const uint8_t* entry) {
    next_ = entry;
    const uint32_t length = TakeBytes(4);
    // After an identifier and a version. `z` announces a length, and `S` a signal's frame.
    const auto* letters = reinterpret_cast<const char*>(next_ + 5);
    if (letters[0] != 'z' || std::strchr(letters, 'S') != nullptr) return false;
    // Code is counted in bytes, and the stack in words downwards.
    constexpr uint8_t kUsualUnits[] = {1, -kWordBytes & 0x7F, kReturnAddress};
    const uint8_t* units = BytesOf(letters[std::strlen(letters) + 1]);
    return std::memcmp(units, kUsualUnits, sizeof kUsualUnits) == 0 &&
           Run(units + sizeof kUsualUnits, entry + 4 + length);
  }

  // The instructions follow a block of other data, which begins with its length.
  bool Run(const uint8_t* start, const uint8_t* end) {
    next_ = start;
    const uint64_t skipped = TakeNumber();
    for (next_ += skipped; next_ < end && reached_ < wanted_;) {
      if (!RunInstruction()) return false;
    }
    return true;
  }

  bool RunInstruction() {
    const uint8_t code = *next_++;
    const uint8_t operand = code & 0x3F;
    switch (code < kAdvance ? code : code - operand) {
      case kNop: return true;
      case kAdvance: reached_ += operand; return true;
      case kAdvance1: reached_ += TakeBytes(1); return true;
      case kAdvance2: reached_ += TakeBytes(2); return true;
      case kAdvance4: reached_ += TakeBytes(4); return true;
      case kDefineTop: rule_.top_register = TakeNumber(); [[fallthrough]];
      case kDefineTopOffset: rule_.top_offset = TakeNumber(); return true;
      case kDefineTopRegister: rule_.top_register = TakeNumber(); return true;
      case kArgumentsSize: TakeNumber(); return true;
      case kUndefined: return rule_.is_outermost = TakeNumber() == kReturnAddress;
      case kSave: {
        const uint64_t depth = TakeNumber();
        if (operand == kFramePointer) rule_.frame_pointer_depth = depth;
        return operand != kReturnAddress || depth == 1;
      }
      case kRestore:
        if (operand == kFramePointer) rule_.frame_pointer_depth = 0;
        return operand != kReturnAddress;
      case kRemember:
        if (remembered_) return false;
        remembered_ = rule_;
        return true;
      case kRecall:
        if (!remembered_) return false;
        rule_ = *remembered_;
        remembered_.reset();
        return true;
      default: return false;
    }
  }

  uint64_t wanted_;  // this and the next are offsets in the function's code
  uint64_t reached_ = 0;
  const uint8_t* next_ = nullptr;
  Rule rule_;
  std::optional<Rule> remembered_;
};

constexpr int kIndexBits = 10;

// A Rule in one word, so that threads need no lock. Cleared memory matches no address.
struct Step {
  uint64_t top_words : 16;
  uint64_t frame_pointer_depth : 6;
  uint64_t is_from_frame_pointer : 1;
  uint64_t is_outermost : 1;
  uint64_t address_tag : 40;  // the bits above the table's index
};
constinit uint64_t known_steps[1 << kIndexBits] = {};

[[gnu::noinline]] std::optional<Step> ReadStep(uintptr_t return_address) {
  const std::optional<Rule> rule = RuleReader::RuleAt(return_address);
  if (!rule) return std::nullopt;
  Step step{};
  step.top_words = rule->top_offset / kWordBytes;
  step.frame_pointer_depth = rule->frame_pointer_depth;
  step.is_from_frame_pointer = rule->top_register == kFramePointer;
  step.is_outermost = rule->is_outermost;
  step.address_tag = return_address >> kIndexBits;
  const bool fits = uint64_t{step.top_words} * kWordBytes == rule->top_offset &&
                    uint64_t{step.frame_pointer_depth} == rule->frame_pointer_depth &&
                    (step.is_from_frame_pointer || rule->top_register == kStackPointer);
  return fits ? std::optional(step) : std::nullopt;
}

}  // namespace

[[gnu::noinline]] size_t TryToRecordFrames(uintptr_t* addresses, uintptr_t* stack_pointers,
                                           size_t capacity) {
  const auto* own_frame = static_cast<const uintptr_t*>(__builtin_frame_address(0));
  uintptr_t frame_pointer = own_frame[0];
  const uintptr_t* top = own_frame + 2;
  size_t count = 0;
  while (count < capacity && top[-1] != 0) {
    stack_pointers[count] = reinterpret_cast<uintptr_t>(top);
    const uintptr_t address = addresses[count++] = top[-1];
    uint64_t& known = known_steps[address % (1 << kIndexBits)];
    auto step = __builtin_bit_cast(Step, __atomic_load_n(&known, __ATOMIC_RELAXED));
    if (step.address_tag != address >> kIndexBits) {
      const std::optional<Step> read = ReadStep(address);
      if (!read) return 0;
      step = *read;
      __atomic_store_n(&known, __builtin_bit_cast(uint64_t, step), __ATOMIC_RELAXED);
    }
    if (step.is_outermost) break;
    if (step.is_from_frame_pointer) top = reinterpret_cast<const uintptr_t*>(frame_pointer);
    top += step.top_words;
    if (step.frame_pointer_depth != 0) frame_pointer = *(top - step.frame_pointer_depth);
  }
  return count;
}

#else

size_t TryToRecordFrames(uintptr_t* /*addresses*/, uintptr_t* /*stack_pointers*/,
                         size_t /*capacity*/) {
  return 0;
}

#endif

}  // namespace kiln
