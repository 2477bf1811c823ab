// LazySeq: a thunk that runs once, under a lock that costs one compare-and-swap.
#include "runtime/core/collections/lazy_seq.h"

#include <unistd.h>

#include "runtime/core/collections/runs.h"
#include "runtime/core/collections/seq_steps.h"
#include "runtime/core/collections/user_collections.h"
#include "runtime/core/collector.h"
#include "runtime/core/equality.h"
#include "runtime/core/sync.h"

namespace kiln {
namespace {

using enum LazySeq::Phase;
using Phase = LazySeq::Phase;

KILN_INLINE uintptr_t PhaseOf(const LazySeq* seq) { return seq->LoadState() & LazySeq::kPhaseMask; }

KILN_INLINE LazySeq* NewInPhase(Phase phase, Value content) {
  auto* seq = NewTracked<LazySeq>(kLazySeqType);
  seq->content = content;
  seq->state = phase;
  return seq;
}

// Realises a chain of seqs in the phase kEnded. It needs no lock, as all threads store the same.
KILN_INLINE void RealizeEnded(Value chain) {
  while (!chain.IsNil()) {
    auto* seq = chain.As<LazySeq>();
    chain = Value::FromBits(__atomic_load_n(&seq->content.bits, __ATOMIC_RELAXED));
    __atomic_store_n(&seq->content.bits, kNil.bits, __ATOMIC_RELAXED);
    __atomic_store_n(&seq->state, kRealized, __ATOMIC_RELEASE);
  }
}

// Locks a seq that is not realised. It is re-entrant, since a thunk may reach its own seq.
class Claim {
 public:
  KILN_INLINE explicit Claim(LazySeq* seq) : seq_(ForWriting(seq)), hold_(TryToLock(seq)) {
    if (KILN_UNLIKELY(hold_ == Hold::kRefused)) hold_ = Wait(seq);
    asm("" : "+r"(hold_));  // Keeps the compiler from narrowing it.
  }
  Claim(const Claim&) = delete;
  Claim& operator=(const Claim&) = delete;
  KILN_INLINE ~Claim() {
    if (hold_ == Hold::kOutermost) Publish(PhaseOf(seq_));
  }

  // Runs the thunk if it has yet to return. One that throws runs again the next time.
  KILN_INLINE Value Force() {
    if (PhaseOf(seq_) == kPending) Set(kForced, Invoke(seq_->content));
    return seq_->content;
  }

  KILN_INLINE void Set(Phase phase, Value content) {
    seq_->content = content;
    Publish(ThisThread() | phase);
  }

 private:
  // A whole word: a byte written over a stale pointer makes a pointer to something else.
  enum class Hold : uintptr_t { kRefused, kNested, kOutermost };

  static uintptr_t ThisThread() { return reinterpret_cast<uintptr_t>(&thread_context); }
  void Publish(uintptr_t state) { __atomic_store_n(&seq_->state, state, __ATOMIC_RELEASE); }

  KILN_INLINE static Hold TryToLock(LazySeq* seq) {
    const uintptr_t state = seq->LoadState();
    if (state == kRealized) return Hold::kNested;
    if (KILN_UNLIKELY(state > LazySeq::kPhaseMask)) {
      return (state & ~LazySeq::kPhaseMask) == ThisThread() ? Hold::kNested : Hold::kRefused;
    }
    return CompareAndSwap(seq->state, state, state | ThisThread()) ? Hold::kOutermost
                                                                   : Hold::kRefused;
  }

  // Waiters poll, so that unlocking is a plain store with nobody to wake.
  [[gnu::noinline, gnu::cold]] static Hold Wait(LazySeq* seq) {
    constexpr useconds_t kLongestPause = 1024;
    for (useconds_t pause = 1;; pause *= pause < kLongestPause ? 2 : 1) {
      if (const Hold hold = TryToLock(seq); hold != Hold::kRefused) return hold;
      usleep(pause);
    }
  }

  LazySeq* seq_;
  Hold hold_;
};

// A loop, so that a long run of thunks that return lazy seqs needs no stack. It works in `*place`
// to leave the start of the run in no register.
[[gnu::noinline]] void UnwrapOnce(Value* place) {
  auto* seq = place->As<LazySeq>();
  if (seq->LoadState() == kEnded) {
    RealizeEnded(Value::FromBits(__atomic_load_n(&seq->content.bits, __ATOMIC_RELAXED)));
    *place = kNil;
  } else {
    *place = Claim(seq).Force();
  }
}

// As on the JVM, a failure from here on leaves the seq empty.
[[gnu::noinline]] Value TakeSeqOfResult(LazySeq* forced) {
  Value result = Release(forced->content);
  while (result.Is(kLazySeqType)) UnwrapOnce(&result);
  return Seq(result);
}

[[gnu::noinline]] Value Realize(Value self) {
  auto* seq = self.As<LazySeq>();
  CheckStack();
  Claim claim(seq);
  Value result = claim.Force();
  if (PhaseOf(seq) == kRealized) return result;
  if (!result.IsNil() && !result.Is(kConsType) && !result.Is(kChunkedConsType)) {
    result = TakeSeqOfResult(seq);
  }
  claim.Set(kRealized, result);
  return result;
}

// A cell left on the stack by an earlier call would keep the whole rest of its seq alive, so a long
// walk sweeps the stack now and then. The period is prime so that, in a pipeline, the sweep falls
// on every stage in turn and not always on the innermost.
constexpr uint32_t kStepsBetweenSweeps = 1021;
constinit thread_local uint32_t steps = 0;

[[gnu::noinline]] Value SweepAndRealize(Value self) {
  steps = 0;
  SweepStack();
  KILN_TAIL_CALL return Realize(self);
}

Value Contents(Value self) {
  if (self.As<LazySeq>()->LoadState() == kRealized) return self.As<LazySeq>()->content;
  KILN_TAIL_CALL return RealizeLazySeq(self);
}

Value RealizedWithMeta(Value self, Value meta) {
  if (meta == MetaOfObj(self)) return self;
  LazySeq* copy = NewInPhase(kRealized, Contents(self));
  copy->meta = meta;
  return copy;
}

// It is realised whatever it is compared with.
template <bool (*Same)(Value, Value)>
bool SameContents(Value self, Value other) {
  Contents(self);
  KILN_TAIL_CALL return Same(self, other);
}

// An endless seq inside refuses. A user's seq is walked, since a proxy of ASeq is hashed this way.
int64_t HashCodeOfContents(Value self) {
  const Value contents = OrEmptyList(Contents(self));
  if (IsUserDefined(contents)) KILN_TAIL_CALL return SequentialHashCode(self);
  KILN_TAIL_CALL return HashCode(contents);
}

constexpr Slots kLazySeqSlots = [] {
  Slots slots = SeqSlots<Obj>([](Value self) { return First(Contents(self)); },
                              [](Value self) { return Next(Contents(self)); });
  slots.to_string = nullptr;
  slots.equals = SameContents<SequentialEquals>;
  slots.equiv = SameContents<SequentialEquiv>;
  slots.hash_code = HashCodeOfContents;
  slots.with_meta = RealizedWithMeta;
  slots.seq = Contents;
  slots.cons = [](Value self, Value item) { return Cons(item, Contents(self)); };
  slots.more = [](Value self) { return Rest(Contents(self)); };
  slots.is_realized = [](Value self) { return PhaseOf(self.As<LazySeq>()) == kRealized; };
  return slots;
}();

}  // namespace

constinit const Type kLazySeqType{.name = "clojure.lang.LazySeq",
                                  .superclass = &kObjType,
                                  .interfaces = kSeqInterfaces | kIPending,
                                  .slots = &kLazySeqSlots};

Value RealizeLazySeq(Value self) {
  if (self.As<LazySeq>()->LoadState() == kEnded) {
    RealizeEnded(self);
    return kNil;
  }
  if (KILN_UNLIKELY(++steps == kStepsBetweenSweeps)) KILN_TAIL_CALL return SweepAndRealize(self);
  KILN_TAIL_CALL return Realize(self);
}

Value NewLazySeq(Value thunk) { return NewInPhase(kPending, thunk); }

// Longer chains are made of thunks, so that they overflow the stack as they do on the JVM.
bool IsEndedLazySeq(Value lazy_seq) {
  constexpr int kLongestChain = 8;
  if (lazy_seq.As<LazySeq>()->LoadState() != kEnded) return false;
  for (int links = 0; links < kLongestChain; ++links) {
    lazy_seq = LoadShared(lazy_seq.As<LazySeq>()->content);
    if (lazy_seq.IsNil()) return true;
  }
  return false;
}

Value NewEndedSeq(Value ended) { return NewInPhase(kEnded, ended.Is(kLazySeqType) ? ended : kNil); }

Value TakeNow(int64_t count, Value collection) {
  LazySeq* head = NewInPhase(kRealized, kNil);
  LazySeq* last = head;
  const auto append = [&last](Value item) {
    LazySeq* more = NewInPhase(kRealized, kNil);
    last->content = NewCons(item, more);
    last = more;
  };
  for (; count > 0; --count) {
    const Value cell = Seq(collection);
    if (cell.IsNil()) break;
    if (const Values run = RunAtHand(cell); run.size >= static_cast<size_t>(count)) {
      for (int64_t i = 0; i < count; ++i) append(run[i]);
      break;
    }
    append(First(cell));
    collection = Rest(cell);
  }
  return head;
}

}  // namespace kiln
