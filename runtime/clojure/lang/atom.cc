// clojure.lang.Atom, and the primitives of core for atoms and volatiles.
#include "runtime/clojure/lang/atom.h"

#include "runtime/clojure/lang/volatile.h"
#include "runtime/core/collections/seq.h"
#include "runtime/core/host/member.h"
#include "runtime/core/host/user_call.h"
#include "runtime/core/memory.h"
#include "runtime/core/state/reference.h"
#include "runtime/core/sync.h"
#include "runtime/core/text/utf8.h"

namespace kiln {

extern const Type kAtomType, kCellsType;

namespace {

struct Atom : Reference {
  Value value;
};

struct Change {
  Value before;
  Value after;

  Value AsVector() const {
    const Value both[] = {before, after};
    return NewVector(both);
  }
};

template <typename Compute>
KILN_INLINE Change SwapWith(Atom* atom, Compute compute) {
  for (;;) {
    const Value before = LoadShared(atom->value);
    const Value after = compute(before);
    const ReferenceState* state = LoadState(atom->state);
    if (KILN_UNLIKELY(state != nullptr)) Validate(state, after);
    if (!CompareAndSwap(atom->value.bits, before.bits, after.bits)) continue;
    if (KILN_UNLIKELY(state != nullptr)) NotifyWatches(state, atom, before, after);
    return {before, after};
  }
}

KILN_INLINE Change Reset(Atom* atom, Value after) {
  const ReferenceState* state = LoadState(atom->state);
  if (KILN_UNLIKELY(state != nullptr)) Validate(state, after);
  Value before = LoadShared(atom->value);
  while (!CompareAndSwap(atom->value.bits, before.bits, after.bits))
    before = LoadShared(atom->value);
  if (KILN_UNLIKELY(state != nullptr)) NotifyWatches(state, atom, before, after);
  return {before, after};
}

// For an IAtom of a user type.
template <typename... Arguments>
[[gnu::cold]] Value CallOwn(Value atom, const Type& interface, const char* method,
                            Arguments... arguments) {
  return CallMethodOf(CheckReceiver(atom, interface), MakeKeyword(method), arguments...);
}

// `swap!` or `swap-vals!`, where `compute` applies `arguments`, the function among them.
template <bool kBothValues, typename Compute, typename... Arguments>
KILN_INLINE Value Swap(Value atom, Compute compute, Arguments... arguments) {
  if (KILN_UNLIKELY(!atom.Is(kAtomType))) {
    return kBothValues ? CallOwn(atom, kIAtom2Type, "swapVals", arguments...)
                       : CallOwn(atom, kIAtomType, "swap", arguments...);
  }
  const Change change = SwapWith(atom.As<Atom>(), compute);
  return kBothValues ? change.AsVector() : change.after;
}

template <bool kBothValues, typename... Arguments>
KILN_INLINE Value SwapFixed(Value atom, Value f, Arguments... arguments) {
  return Swap<kBothValues>(
      atom, [&](Value old) { return Invoke(f, old, arguments...); }, f, arguments...);
}

template <bool kBothValues>
Value SwapMany(Value atom, Value f, Value x, Value y, Value more) {
  // As in `(swap! state update-in path + 1)`.
  if (atom.Is(kAtomType) && more.Is(kArraySeqType) && Count(more) == 1) {
    return SwapFixed<kBothValues>(atom, f, x, y, First(more));
  }
  return Swap<kBothValues>(
      atom, [&](Value old) { return Apply(f, Cons(old, Cons(x, Cons(y, more)))); }, f, x, y, more);
}

constexpr Slots kAtomSlots{.meta = ReferenceMeta,
                           .deref = [](Value self) { return LoadShared(self.As<Atom>()->value); }};

}  // namespace

constinit const Type kAtomType{.name = "clojure.lang.Atom",
                               .superclass = &kARefType,
                               .interfaces = kARefInterfaces | kIAtom2,
                               .slots = &kAtomSlots};
constinit const Type kCellsType{.name = "kiln.lang.Cells"};

Value NewAtom(Value value) {
  auto* atom = New<Atom>(kAtomType);
  atom->value = value;
  return atom;
}

Value AtomSwap0(Value atom, Value f) { return SwapFixed<false>(atom, f); }
Value AtomSwap1(Value atom, Value f, Value x) { return SwapFixed<false>(atom, f, x); }
Value AtomSwap2(Value atom, Value f, Value x, Value y) { return SwapFixed<false>(atom, f, x, y); }
Value AtomSwapMany(Value atom, Value f, Value x, Value y, Value more) {
  return SwapMany<false>(atom, f, x, y, more);
}

Value AtomSwapVals0(Value atom, Value f) { return SwapFixed<true>(atom, f); }
Value AtomSwapVals1(Value atom, Value f, Value x) { return SwapFixed<true>(atom, f, x); }
Value AtomSwapVals2(Value atom, Value f, Value x, Value y) {
  return SwapFixed<true>(atom, f, x, y);
}
Value AtomSwapValsMany(Value atom, Value f, Value x, Value y, Value more) {
  return SwapMany<true>(atom, f, x, y, more);
}

Value AtomReset(Value atom, Value value) {
  if (!atom.Is(kAtomType)) return CallOwn(atom, kIAtomType, "reset", value);
  return Reset(atom.As<Atom>(), value).after;
}

Value AtomResetVals(Value atom, Value value) {
  if (!atom.Is(kAtomType)) return CallOwn(atom, kIAtom2Type, "resetVals", value);
  return Reset(atom.As<Atom>(), value).AsVector();
}

bool AtomCompareAndSet(Value atom, Value expected, Value value) {
  if (!atom.Is(kAtomType)) {
    return CallOwn(atom, kIAtomType, "compareAndSet", expected, value).IsTruthy();
  }
  const ReferenceState* state = LoadState(atom.As<Atom>()->state);
  Validate(state, value);
  if (!ReplaceIdentical(atom.As<Atom>()->value, expected, value)) return false;
  NotifyWatches(state, atom, expected, value);
  return true;
}

namespace {

constexpr Member kCellsMembers[] = {
    KILN_MEMBER("static Object swap(Object, Object)", AtomSwap0),
    KILN_MEMBER("static Object swap(Object, Object, Object)", AtomSwap1),
    KILN_MEMBER("static Object swap(Object, Object, Object, Object)", AtomSwap2),
    KILN_MEMBER("static Object swap(Object, Object, Object, Object, Object)", AtomSwapMany),
    KILN_MEMBER("static Object reset(Object, Object)", AtomReset),
    KILN_MEMBER("static boolean compareAndSet(Object, Object, Object)", AtomCompareAndSet),
    KILN_MEMBER("static Object getVolatile(Object)", VolatileGet, kInert),
    KILN_MEMBER("static Object resetVolatile(Object, Object)", VolatileReset, kInert),
};

constexpr Member kIAtomMembers[] = {
    KILN_MEMBER("Object swap(IFn)", AtomSwap0),
    KILN_MEMBER("Object swap(IFn, Object)", AtomSwap1),
    KILN_MEMBER("Object swap(IFn, Object, Object)", AtomSwap2),
    KILN_MEMBER("Object swap(IFn, Object, Object, ISeq)", AtomSwapMany),
    KILN_MEMBER("Object reset(Object)", AtomReset),
    KILN_MEMBER("boolean compareAndSet(Object, Object)", AtomCompareAndSet),
};

constexpr Member kIAtom2Members[] = {
    KILN_MEMBER("IPersistentVector swapVals(IFn)", AtomSwapVals0),
    KILN_MEMBER("IPersistentVector swapVals(IFn, Object)", AtomSwapVals1),
    KILN_MEMBER("IPersistentVector swapVals(IFn, Object, Object)", AtomSwapVals2),
    KILN_MEMBER("IPersistentVector swapVals(IFn, Object, Object, ISeq)", AtomSwapValsMany),
    KILN_MEMBER("IPersistentVector resetVals(Object)", AtomResetVals),
};

constexpr Member kAtomMembers[] = {KILN_MEMBER("new(Object)", NewAtom)};

constexpr HostClass kClasses[] = {
    KILN_CLASS(kCellsType, kCellsMembers),
    KILN_CLASS(kIAtomType, kIAtomMembers),
    KILN_CLASS(kIAtom2Type, kIAtom2Members),
    KILN_CLASS(kAtomType, kAtomMembers),
};

}  // namespace

KILN_MODULE(Atom, kClasses);

}  // namespace kiln
