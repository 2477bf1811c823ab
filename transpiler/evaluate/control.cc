// The instructions that move values and decide what runs next.
#include <algorithm>
#include <bit>

#include "runtime/core/equality.h"
#include "runtime/core/text/names.h"
#include "transpiler/evaluate/handlers.h"

namespace kiln::evaluate {
namespace {

KILN_INLINE void RebindThrough(Value* values, size_t count, const Instruction* at, Frame* frame) {
  frame->at = at;
  TakeStep();
  at->TakeAll(frame, values, count);
  for (size_t i = 0; i < count; ++i) frame->At(at->operands()[count + i].source) = values[i];
}

template <size_t kCount>
Value Rebind(const Instruction* at, Frame* frame) {
  Value values[kCount + 1];
  RebindThrough(values, kCount, at, frame);
  KILN_GO_TO(at->target);
}

Value RebindMany(const Instruction* at, Frame* frame) {
  const size_t count = at->operand_count / 2;
  Value* values = KILN_STACK_VALUES(count);
  RebindThrough(values, count, at, frame);
  for (size_t i = 0; i < count; ++i) Release(values[i]);
  KILN_GO_TO(at->target);
}

// Two of these are `=` only if they are the same word.
bool IsToken(Value value) {
  return value.IsFixnum() || IsKeyword(value) || value.IsChar() || value.IsBoolean() ||
         value.IsNil();
}

struct CaseTable {
  struct Entry {
    Value constant = kAbsent;
    size_t branch;
  };

  const ast::Case* node;
  GcVector<Entry> entries;  // a hash table, if every constant is a token

  // The entry of a token, or else a vacant one.
  KILN_INLINE Entry& Find(Value token) {
    constexpr uint64_t kSpreader = 0x9E3779B97F4A7C15;
    for (size_t i = token.bits * kSpreader >> 32;; ++i) {
      Entry& entry = entries[i & (entries.size() - 1)];
      if (entry.constant == token || entry.constant == kAbsent) return entry;
    }
  }
};

[[gnu::noinline]] size_t SearchBranches(const ast::Case& node, Value subject) {
  const auto matches = [subject](const ast::Case::Branch& branch) {
    return std::ranges::any_of(branch.constants, [=](Value one) { return Equiv(one, subject); });
  };
  return std::ranges::find_if(node.branches, matches) - node.branches.begin();
}

// Gives kThrowing or kLeaving.
KILN_INLINE Value RunCatching(const Instruction* start, Frame* frame) {
  try {
    return Run(start, frame);
  } catch (const Thrown& thrown) {
    innermost_frame = frame;
    frame->thrown = thrown.value();
    return kThrowing;
  }
}

[[gnu::noinline]] Value RunBody(const Instruction* at, Frame* frame) {
  return RunCatching(at->After(0), frame);
}

[[gnu::noinline]] Value RunBodyThenFinally(const Instruction* at, Frame* frame) {
  try {
    RunCatching(at->After(0), frame);
  } catch (...) {
    innermost_frame = frame;
    if (Run(at->target, frame) == kThrowing) return kThrowing;
    throw;
  }
  const Value pending = Release(frame->thrown);
  const Value outcome = Run(at->target, frame);
  if (outcome == kThrowing || pending.IsNil()) return outcome;
  frame->thrown = pending;
  return kThrowing;
}

}  // namespace

Value Move(const Instruction* at, Frame* frame) { KILN_YIELD(at->operands()[0].Take(frame), 1); }

Value Clear(const Instruction* at, Frame* frame) {
  const size_t count = at->operand_count;
  for (const Operand& dead : Span(at->operands(), count)) frame->At(dead.source) = kNil;
  KILN_GO_TO(at->After(count));
}

Value Return(const Instruction* at, Frame* frame) { return at->operands()[0].Take(frame); }

Value Jump(const Instruction* at, Frame* frame) { KILN_GO_TO(at->target); }

Value TestTruth(const Instruction* at, Frame* frame) {
  if (at->operands()[0].Take(frame).IsTruthy() == at->flag) KILN_GO_TO(at->target);
  KILN_GO_TO(at->After(1));
}

Handler RebindHandler(size_t count) {
  constexpr Handler kFew[] = {Rebind<0>, Rebind<1>, Rebind<2>, Rebind<3>,
                              Rebind<4>, Rebind<5>, Rebind<6>};
  return count < std::size(kFew) ? kFew[count] : RebindMany;
}

const void* NewCaseTable(const ast::Case& node) {
  auto* table = GcNew<CaseTable>(&node);
  size_t count = 0;
  for (const ast::Case::Branch& branch : node.branches) {
    if (!std::ranges::all_of(branch.constants, IsToken)) return table;
    count += branch.constants.size();
  }
  table->entries.assign(std::bit_ceil(2 * count + 1), {.branch = node.branches.size()});
  for (size_t i = node.branches.size(); i-- > 0;) {
    for (const Value constant : node.branches[i].constants) table->Find(constant) = {constant, i};
  }
  return table;
}

Value Switch(const Instruction* at, Frame* frame) {
  auto& table = at->Subject<CaseTable>();
  const Value subject = at->operands()[0].Take(frame);
  frame->at = at;
  const bool is_hashed = !table.entries.empty() && IsToken(subject);
  KILN_GO_TO(
      at->targets[is_hashed ? table.Find(subject).branch : SearchBranches(*table.node, subject)]);
}

Value Try(const Instruction* at, Frame* frame) {
  KILN_GO_TO(RunBody(at, frame) == kThrowing ? at->target : frame->at->After(0));
}

// `locking` enters a monitor just before this, and leaves it by a host call in `finally`. No stack
// check, which may be a REPL's interrupt, comes between those.
Value TryFinally(const Instruction* at, Frame* frame) {
  at->Yield(frame, kNil);
  if (RunBodyThenFinally(at, frame) == kThrowing) return kThrowing;
  KILN_GO_TO(frame->at->After(0));
}

Value Leave(const Instruction* at, Frame* frame) {
  frame->at = at;
  return kLeaving;
}

Value Caught(const Instruction* at, Frame* frame) { KILN_YIELD(Release(frame->thrown), 0); }

Value Raise(const Instruction* at, Frame* frame) {
  frame->at = at;
  frame->thrown = CheckReceiver(at->operands()[0].Take(frame), kThrowableType);
  return kThrowing;
}

}  // namespace kiln::evaluate
