// What the evaluator runs: the instructions that a body is compiled to, and the frame of a call.
//
// An instruction names its handler, a small C++ function that ends by jumping to the handler of the
// next. So one machine frame serves a whole call. Every local, and every value that waits for a
// call, is in a register of the Frame, boxed as its static type. None waits in a C++ variable, so
// clearing a register at its last use lets go of the head of a lazy seq.
#pragma once

#include <array>
#include <cstddef>
#include <utility>

#include "runtime/core/function.h"
#include "runtime/core/site.h"

namespace kiln::evaluate {

struct Frame;
struct Instruction;

// Runs from this instruction on, and gives the result of the call or one of the signals below.
using Handler = Value (*)(const Instruction* at, Frame* frame);
// The work of a rare instruction, on operands that it may clear.
using Action = Value (*)(const Instruction& at, Value* operands);

// An exception is in Frame::thrown. It passes through interpreted callers without the C++ unwinder.
inline constexpr Value kThrowing = Value::FromBits(4);
// The part of a `try` that was running has ended, at Frame::at.
inline constexpr Value kLeaving = Value::FromBits(5);

struct Frame {
  Frame* caller;
  const Instruction* at;  // the latest that could call or throw, for stack traces
  Value thrown;
  Value nil;  // never anything else
  // The registers follow. The first gets the running function, and the next its arguments.

  KILN_INLINE Value* registers() { return reinterpret_cast<Value*>(this + 1); }
  KILN_INLINE Value& At(uint32_t offset) {
    return *reinterpret_cast<Value*>(reinterpret_cast<char*>(this) + offset);
  }
};
extern constinit thread_local Frame* innermost_frame;

// A register or a constant, in a form that needs no test: what does not apply is Frame::nil.
struct Operand {
  uint32_t source;   // an offset in the frame
  uint32_t cleared;  // `source` again, if this is its last use
  Value constant;

  // For a number, which keeps nothing alive.
  KILN_INLINE Value Peek(Frame* frame) const {
    return Value::FromBits(frame->At(source).bits | constant.bits);
  }
  // A register may be named twice, so the operands of an instruction must be taken in order.
  KILN_INLINE Value Take(Frame* frame) const {
    const Value value = Peek(frame);
    frame->At(cleared) = kNil;
    return value;
  }
};

// Its operands follow it, and the next instruction follows them. handlers.h says what each handler
// makes of the fields.
struct Instruction {
  Handler handler;
  const Site* site;
  const void* subject;
  union {
    const Instruction* target;
    const Instruction* const* targets;
    Action action;
  };
  uint32_t result;  // an offset in the frame
  uint32_t operand_count;
  int32_t result_mask;  // no bits if nothing reads the result, or else all
  bool flag;

  template <typename T>
  KILN_INLINE T& Subject() const {
    return *static_cast<T*>(const_cast<void*>(subject));
  }
  KILN_INLINE const Operand* operands() const { return reinterpret_cast<const Operand*>(this + 1); }
  // `count` is `operand_count`, which most handlers know without a load.
  KILN_INLINE const Instruction* After(size_t count) const {
    return reinterpret_cast<const Instruction*>(operands() + count);
  }
  KILN_INLINE void Yield(Frame* frame, Value value) const {
    frame->At(result) = Value::FromBits(value.bits & static_cast<uint64_t>(int64_t{result_mask}));
    Release(value);  // from the result register, which the next handler may push
  }
  KILN_INLINE void TakeAll(Frame* frame, Value* values, size_t count, size_t first = 0) const {
    for (size_t i = 0; i < count; ++i) values[i] = operands()[first + i].Take(frame);
  }
  // This has no loop, for which the C++ compiler might keep a copy of the values in memory.
  template <size_t kCount>
  KILN_INLINE std::array<Value, kCount> Take(Frame* frame, size_t first = 0) const {
    return TakeEach(frame, operands() + first, std::make_index_sequence<kCount>());
  }
  template <size_t... kIndex>
  KILN_INLINE static std::array<Value, sizeof...(kIndex)> TakeEach(
      [[maybe_unused]] Frame* frame, [[maybe_unused]] const Operand* row,
      std::index_sequence<kIndex...> /*indices*/) {
    return {row[kIndex].Take(frame)...};
  }
};

// One arity or top-level form. Its instructions follow it in its cell, and never change.
struct Code {
  static constexpr size_t kLeastFrameBytes = 128;
  static constexpr size_t kFrameUnitBytes = 32;

  size_t frame_bytes;
  uint64_t self_mask;  // no bits if nothing reads the running function, or else all

  KILN_INLINE const Instruction* entry() const {
    return reinterpret_cast<const Instruction*>(this + 1);
  }
};

// KILN_GO_TO ends a handler by going on at `next`. KILN_YIELD ends one that has `count` operands by
// storing its result.
#if __has_cpp_attribute(clang::musttail)
#define KILN_GO_TO(next)                                             \
  do {                                                               \
    const Instruction* successor = (next);                           \
    [[clang::musttail]] return successor->handler(successor, frame); \
  } while (false)
#define KILN_YIELD(value, count) KILN_GO_TO((at->Yield(frame, value), at->After(count)))

KILN_INLINE Value Run(const Instruction* start, Frame* frame) {
  return start->handler(start, frame);
}
#else
// Where the C++ compiler promises no jump, a handler returns one of these to a loop. The next
// instruction is Frame::at.
inline constexpr Value kGoingOn = Value::FromBits(6);
inline constexpr Value kHasYielded = Value::FromBits(7);
#define KILN_GO_TO(next) return frame->at = (next), kGoingOn
#define KILN_YIELD(value, count) \
  return at->Yield(frame, value), frame->at = at->After(count), kHasYielded

KILN_INLINE Value Run(const Instruction* start, Frame* frame) {
  for (const Instruction* at = start;; at = frame->at) {
    const Value result = at->handler(at, frame);
    if (result == kGoingOn) continue;
    if (result != kHasYielded) return result;
    // GCC's frames have words that nothing writes, where a value from the last would live on.
    SweepNextFrames<256>();
  }
}
#endif

// Room for `count` Values until the calling function returns. It has no word that is left
// unwritten.
#define KILN_STACK_VALUES(count) \
  Padded(static_cast<Value*>(__builtin_alloca(((count) / 2 + 1) * 2 * sizeof(Value))), count)

KILN_INLINE Value* Padded(Value* values, size_t count) {
  values[count] = values[count | 1] = kNil;
  return values;
}

extern constinit thread_local int64_t steps_left;
[[noreturn, gnu::cold]] void RunOutOfSteps();

// Each call and each turn of a loop is a step. A REPL interrupts by making the stack check fail.
KILN_INLINE void TakeStep(size_t stack_bytes = 0) {
  if (KILN_UNLIKELY(StackPointer() - stack_bytes <
                    __atomic_load_n(&thread_context.stack_limit, __ATOMIC_RELAXED))) {
    ThrowStackOverflow();
  }
  if (KILN_UNLIKELY(--steps_left < 0)) RunOutOfSteps();
}

// A frame for a call of `self`, which lasts until the calling function returns. Most have the least
// size, and the address of those does not wait for the loads that find the code.
#define KILN_NEW_FRAME(code, self, caller)                                                 \
  (TakeStep((code).frame_bytes),                                                           \
   StartFrame(static_cast<char*>(KILN_LIKELY((code).frame_bytes == Code::kLeastFrameBytes) \
                                     ? __builtin_alloca(Code::kLeastFrameBytes)            \
                                     : __builtin_alloca((code).frame_bytes)),              \
              code, self, caller))

KILN_INLINE Frame* StartFrame(char* room, const Code& code, Value self, Frame* caller) {
  constexpr size_t kLinkBytes = offsetof(Frame, thrown);
  __builtin_memset(room + kLinkBytes, 0, Code::kLeastFrameBytes - kLinkBytes);
  for (size_t end = Code::kLeastFrameBytes; end < code.frame_bytes; end += Code::kFrameUnitBytes) {
    __builtin_memset(room + end, 0, Code::kFrameUnitBytes);
    asm("" : "+r"(end));  // or the loop becomes a call, across which arguments stay in registers
  }
  auto* frame = reinterpret_cast<Frame*>(room);
  frame->caller = caller;
  frame->at = code.entry();
  frame->registers()[0] = Value::FromBits(self.bits & code.self_mask);
  return frame;
}

// Runs a new frame for a caller that is not interpreted, to which an exception is a C++ one.
KILN_INLINE Value RunFromOutside(Frame* frame) {
  struct Popper {
    Frame* frame;
    KILN_INLINE ~Popper() { innermost_frame = frame->caller; }
  };
  Value result;
  {
    const Popper popper{innermost_frame = frame};
    result = Run(frame->at, frame);
  }
  if (KILN_UNLIKELY(result == kThrowing)) Throw(Release(frame->thrown));
  return result;
}

}  // namespace kiln::evaluate
