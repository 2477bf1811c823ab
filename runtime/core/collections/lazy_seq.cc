// LazySeq: a thunk that runs once, under a lock that costs one compare-and-swap.
#include <unistd.h>

#include "runtime/core/collections/seq.h"
#include "runtime/core/collections/user_collections.h"
#include "runtime/core/collector.h"
#include "runtime/core/equality.h"

namespace kiln {
namespace {

// What `content` holds. A seq is kForced when an outer one has run its thunk on the way through.
enum Phase : uintptr_t { kRealized, kForced, kPending };
constexpr uintptr_t kPhaseMask = 3;

struct LazySeq : Obj {
  Value content;    // a seq or nil; the thunk's result; or the thunk
  uintptr_t state;  // the Phase, and above it the ThreadContext of the thread that holds the lock
};

uintptr_t StateOf(const LazySeq* seq) { return __atomic_load_n(&seq->state, __ATOMIC_ACQUIRE); }

// Locks a seq that is not realised. It is re-entrant, since a thunk may reach its own seq.
class Claim {
 public:
  KILN_INLINE explicit Claim(LazySeq* seq) : seq_(seq) {
    if (KILN_UNLIKELY(!TryToLock())) Wait();
  }
  Claim(const Claim&) = delete;
  Claim& operator=(const Claim&) = delete;
  KILN_INLINE ~Claim() {
    if (is_outermost_) Publish(StateOf(seq_) & kPhaseMask);
  }

  // Runs the thunk if it has yet to return. One that throws runs again the next time.
  KILN_INLINE Value Force() {
    if ((StateOf(seq_) & kPhaseMask) == kPending) Set(kForced, Invoke(seq_->content));
    return seq_->content;
  }

  KILN_INLINE void Set(Phase phase, Value content) {
    seq_->content = content;
    Publish(ThisThread() | phase);
  }

 private:
  static uintptr_t ThisThread() { return reinterpret_cast<uintptr_t>(&thread_context); }
  void Publish(uintptr_t state) { __atomic_store_n(&seq_->state, state, __ATOMIC_RELEASE); }

  KILN_INLINE bool TryToLock() {
    const uintptr_t state = StateOf(seq_);
    if (state == kRealized || (state & ~kPhaseMask) == ThisThread()) return true;
    is_outermost_ = state <= kPhaseMask && CompareAndSwap(seq_->state, state, state | ThisThread());
    return is_outermost_;
  }

  // Waiters poll, so that unlocking is a plain store with nobody to wake.
  [[gnu::noinline, gnu::cold]] void Wait() {
    constexpr useconds_t kLongestPause = 1024;
    for (useconds_t pause = 1; !TryToLock(); pause *= pause < kLongestPause ? 2 : 1) usleep(pause);
  }

  LazySeq* seq_;
  // A whole word: a byte written over a stale pointer on the stack makes a pointer to something
  // else.
  uintptr_t is_outermost_ = false;
};

// A loop, so that a long run of thunks that return lazy seqs needs no stack. It works in `*place`
// to leave the start of the run in no register.
[[gnu::noinline]] void UnwrapOnce(Value* place) { *place = Claim(place->As<LazySeq>()).Force(); }

[[gnu::noinline]] Value Realize(Value self) {
  auto* seq = self.As<LazySeq>();
  CheckStack();
  Claim claim(seq);
  Value result = claim.Force();
  if ((StateOf(seq) & kPhaseMask) == kRealized) return result;
  // As on the JVM, a failure from here on leaves the seq empty.
  seq->content = kNil;
  if (!result.Is(kConsType)) {
    while (result.Is(kLazySeqType)) UnwrapOnce(&result);
    result = Seq(result);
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
  auto* seq = self.As<LazySeq>();
  if (StateOf(seq) == kRealized) return seq->content;
  if (KILN_UNLIKELY(++steps == kStepsBetweenSweeps)) KILN_TAIL_CALL return SweepAndRealize(self);
  KILN_TAIL_CALL return Realize(self);
}

Value RealizedWithMeta(Value self, Value meta) {
  if (meta == MetaOfObj(self)) return self;
  const Value contents = Contents(self);
  auto* copy = New<LazySeq>(kLazySeqType);
  copy->meta = meta;
  copy->content = contents;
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
  slots.is_realized = [](Value self) {
    return (StateOf(self.As<LazySeq>()) & kPhaseMask) == kRealized;
  };
  return slots;
}();

}  // namespace

constinit const Type kLazySeqType{.name = "clojure.lang.LazySeq",
                                  .superclass = &kObjType,
                                  .interfaces = kSeqInterfaces | kIPending,
                                  .slots = &kLazySeqSlots};

Value NewLazySeq(Value thunk) {
  auto* seq = New<LazySeq>(kLazySeqType);
  seq->content = thunk;
  seq->state = kPending;
  return seq;
}

Value TakeNow(int64_t count, Value collection) {
  auto* head = New<LazySeq>(kLazySeqType);
  for (LazySeq* last = head; count > 0; --count) {
    const Value cell = Seq(collection);
    if (cell.IsNil()) break;
    const Value item = First(cell);
    collection = Rest(cell);
    auto* more = New<LazySeq>(kLazySeqType);
    last->content = NewCons(item, more);
    last = more;
  }
  return head;
}

}  // namespace kiln
