// Multimethod dispatch. Choosing a method may run the user's `=` and `hash`, so it takes no lock:
// it works on an immutable Rules, which every change replaces together with its caches.
#include "runtime/clojure/lang/multi_fn.h"

#include "runtime/clojure/lang/dispatch_cache.h"
#include "runtime/core/collections/operations.h"
#include "runtime/core/collector.h"
#include "runtime/core/equality.h"
#include "runtime/core/function.h"
#include "runtime/core/gc_containers.h"
#include "runtime/core/host/member.h"
#include "runtime/core/state/var.h"
#include "runtime/core/sync.h"
#include "runtime/core/text/utf8.h"

namespace kiln {
namespace {

struct Rules {
  Value methods;      // from dispatch values to functions
  Value preferences;  // from a dispatch value to the set of those that it beats
  Value hierarchy;
  DispatchCache by_identity{};  // for dispatch values that one word identifies
  Value by_equality{};          // a map, for the others
};

struct MultiFn : Object {
  Value name;
  Value dispatch;
  Value default_value;
  Value hierarchy_reference;
  Rules* rules;  // null in a deferred multimethod, until it is prepared
  PrepareMultiFn prepare;
};

// Threads that race each fill a draft, and one draft wins.
[[gnu::noinline, gnu::cold]] Rules* Prepare(MultiFn& multi) {
  StoreShared(multi.default_value, KILN_KEYWORD("default"));
  const Value draft =
      NewMultiFn(multi.name, multi.dispatch, multi.default_value, multi.hierarchy_reference);
  multi.prepare(&multi, draft);
  Rules* winner = nullptr;
  Rules* const own = draft.As<MultiFn>()->rules;
  return __atomic_compare_exchange_n(&multi.rules, &winner, own, false, __ATOMIC_ACQ_REL,
                                     __ATOMIC_ACQUIRE)
             ? own
             : winner;
}

Rules* RulesOf(MultiFn& multi) {
  Rules* rules = __atomic_load_n(&multi.rules, __ATOMIC_ACQUIRE);
  return KILN_LIKELY(rules != nullptr) ? rules : Prepare(multi);
}

// Replaces the rules by what `change` makes of a copy with empty caches.
template <typename Change>
Rules* ChangeRules(MultiFn& multi, Change change) {
  for (;;) {
    Rules* old = RulesOf(multi);
    auto* fresh = GcNew<Rules>(old->methods, old->preferences, old->hierarchy);
    change(*fresh);
    if (__atomic_compare_exchange_n(&multi.rules, &old, fresh, false, __ATOMIC_ACQ_REL,
                                    __ATOMIC_ACQUIRE)) {
      return fresh;
    }
  }
}

[[gnu::noinline]] Rules* AdoptHierarchy(MultiFn& multi, Value hierarchy) {
  return ChangeRules(multi, [&](Rules& rules) { rules.hierarchy = hierarchy; });
}

KILN_INLINE Rules& CurrentRules(MultiFn& multi) {
  const Value reference = multi.hierarchy_reference;
  const Value hierarchy =
      reference.Is(kVarType) ? DerefVar(*reference.As<Var>()) : SlotsOf(reference).deref(reference);
  Rules* rules = RulesOf(multi);
  return *(KILN_LIKELY(rules->hierarchy == hierarchy) ? rules : AdoptHierarchy(multi, hierarchy));
}

bool IsClass(Value value) { return value.Is(kClassType); }

// Unlike `isa?`, it does not look into vectors, which have no parents.
bool IsOrDescends(const Rules& rules, Value child, Value ancestor) {
  return IsVector(child) ? Equiv(child, ancestor) : IsA(rules.hierarchy, child, ancestor);
}

// Whether `preferred`, or an ancestor of it, was declared to beat `other` or an ancestor of that.
bool Prefers(const Rules& rules, Value preferred, Value other) {
  for (Value entry : Each(rules.preferences)) {
    if (!IsOrDescends(rules, preferred, Key(entry))) continue;
    for (Value beaten : Each(Val(entry))) {
      if (IsOrDescends(rules, other, beaten)) return true;
    }
  }
  return false;
}

bool Dominates(const Rules& rules, Value a, Value b) {
  return Prefers(rules, a, b) || IsA(rules.hierarchy, a, b);
}

// As Java's %s shows it.
std::string Shown(Value value) { return value.IsNil() ? "null" : StrText(value); }

Value BestMethod(const MultiFn& multi, const Rules& rules, Value dispatch_value) {
  // An exact match wins, even if an ancestor is preferred to another of its ancestors.
  if (const Value exact = Get(rules.methods, dispatch_value); !exact.IsNil()) return exact;
  Value best;
  for (Value entry : Each(rules.methods)) {
    if (!IsA(rules.hierarchy, dispatch_value, Key(entry))) continue;
    if (best.IsNil() || Dominates(rules, Key(entry), Key(best))) best = entry;
    if (best != entry && !Dominates(rules, Key(best), Key(entry))) {
      ThrowNew(kIllegalArgumentExceptionType,
               "Multiple methods in multimethod '%s' match dispatch value: %s -> %s and %s, and "
               "neither is preferred",
               Shown(multi.name).c_str(), Shown(dispatch_value).c_str(), Shown(Key(entry)).c_str(),
               Shown(Key(best)).c_str());
    }
  }
  return best.IsNil() ? Get(rules.methods, multi.default_value) : Val(best);
}

[[gnu::noinline]] Value SelectSlowly(const MultiFn& multi, Rules& rules, Value dispatch_value) {
  if (!dispatch_value.IsObject() || IsKeyword(dispatch_value) || IsClass(dispatch_value)) {
    const Value function = BestMethod(multi, rules, dispatch_value);
    if (!function.IsNil()) {
      rules.by_identity.Add(rules.by_identity.snapshot(), dispatch_value.bits, function);
    }
    return function;
  }
  const Value known = LoadShared(rules.by_equality);
  Value function = Get(known, dispatch_value);
  if (function.IsNil()) {
    function = BestMethod(multi, rules, dispatch_value);
    // Losing a race here only loses an entry.
    if (!function.IsNil()) StoreShared(rules.by_equality, Assoc(known, dispatch_value, function));
  }
  return function;
}

KILN_INLINE Value Select(MultiFn& multi, Value dispatch_value) {
  Rules& rules = CurrentRules(multi);
  const Value known = rules.by_identity.Find(dispatch_value.bits);
  return KILN_LIKELY(!known.IsNil()) ? known : SelectSlowly(multi, rules, dispatch_value);
}

[[noreturn, gnu::cold, gnu::noinline]] void ThrowNoMethod(const MultiFn& multi,
                                                          Value dispatch_value) {
  ThrowNew(kIllegalArgumentExceptionType, "No method in multimethod '%s' for dispatch value: %s",
           Shown(multi.name).c_str(), Shown(dispatch_value).c_str());
}

KILN_INLINE Value RequireMethod(MultiFn& multi, Value dispatch_value) {
  const Value function = Select(multi, dispatch_value);
  if (KILN_UNLIKELY(function.IsNil())) ThrowNoMethod(multi, dispatch_value);
  return function;
}

template <typename... Arguments>
Value InvokeMulti(Value self, Arguments... arguments) {
  CheckStack();
  MultiFn& multi = *self.As<MultiFn>();
  const auto method = [&multi](auto... all) {
    return RequireMethod(multi, Invoke(multi.dispatch, all...));
  };
  return ForwardCall(method, arguments...);
}

Value InvokeMultiWith(Value self, Values arguments) {
  constexpr size_t kDispatchBytes = 512;  // where the dispatch function's copy of the arguments was
  CheckStack();
  MultiFn& multi = *self.As<MultiFn>();
  const Value method = RequireMethod(multi, InvokeWith(multi.dispatch, arguments));
  SweepStack(kDispatchBytes);
  return PassOn(method, arguments);
}

constexpr Slots kMultiFnSlots{.apply_to = Apply};

// Whether `child`, a class, has a supertype that was derived from `parent`.
bool InheritsDerivation(Value ancestors, Value child, Value parent) {
  for (Value entry : Each(ancestors)) {
    if (IsClass(Key(entry)) && IsSubtype(AsClass(child), AsClass(Key(entry))) &&
        Contains(Val(entry), parent)) {
      return true;
    }
  }
  return false;
}

}  // namespace

constinit const Type kMultiFnType{
    .name = "clojure.lang.MultiFn",
    .superclass = &kAFnType,
    .interfaces = kIFn,
    .slots = &kMultiFnSlots,
    .calls = {InvokeMulti, InvokeMulti, InvokeMulti, InvokeMulti, InvokeMulti, InvokeMultiWith}};

bool IsA(Value hierarchy, Value child, Value parent) {
  CheckStack();
  if (Equiv(child, parent)) return true;
  if (IsClass(child) && IsClass(parent) && IsSubtype(AsClass(child), AsClass(parent))) return true;
  const Value ancestors = Get(hierarchy, KILN_KEYWORD("ancestors"));
  if (Contains(Get(ancestors, child), parent)) return true;
  if (IsClass(child)) return InheritsDerivation(ancestors, child, parent);
  if (!IsVector(child) || !IsVector(parent) || Count(child) != Count(parent)) return false;
  for (int64_t i = 0; i < Count(child); ++i) {
    if (!IsA(hierarchy, Nth(child, i), Nth(parent, i))) return false;
  }
  return true;
}

Value NewMultiFn(Value name, Value dispatch, Value default_value, Value hierarchy) {
  auto* multi = New<MultiFn>(kMultiFnType);
  multi->name = name;
  multi->dispatch = dispatch;
  multi->default_value = default_value;
  multi->hierarchy_reference = CheckReceiver(hierarchy, kIRefType);
  multi->rules = GcNew<Rules>(NewHashMap({}), NewHashMap({}), kNil);
  return multi;
}

Value NewDeferredMultiFn(Value name, Value dispatch, Value hierarchy, PrepareMultiFn prepare) {
  auto* multi = New<MultiFn>(kMultiFnType);
  multi->name = name;
  multi->dispatch = dispatch;
  multi->hierarchy_reference = hierarchy;
  multi->prepare = prepare;
  return multi;
}

Value MultiFnAddMethod(Value self, Value dispatch_value, Value function) {
  // The JVM reads the hierarchy here, so a reference that throws can keep a multimethod closed.
  const Value reference = self.As<MultiFn>()->hierarchy_reference;
  if (!reference.Is(kVarType)) SlotsOf(reference).deref(reference);
  ChangeRules(*self.As<MultiFn>(), [&](Rules& rules) {
    rules.methods = Assoc(rules.methods, dispatch_value, function);
  });
  return self;
}

Value MultiFnRemoveMethod(Value self, Value dispatch_value) {
  ChangeRules(*self.As<MultiFn>(),
              [&](Rules& rules) { rules.methods = Dissoc(rules.methods, dispatch_value); });
  return self;
}

Value MultiFnPreferMethod(Value self, Value preferred, Value other) {
  MultiFn& multi = *self.As<MultiFn>();
  if (Prefers(CurrentRules(multi), other, preferred)) {
    ThrowNew(kIllegalStateExceptionType,
             "Preference conflict in multimethod '%s': %s is already preferred to %s",
             Shown(multi.name).c_str(), Shown(other).c_str(), Shown(preferred).c_str());
  }
  ChangeRules(multi, [&](Rules& rules) {
    const Value beaten = GetOr(rules.preferences, preferred, NewHashSet({}));
    rules.preferences = Assoc(rules.preferences, preferred, Conj(beaten, other));
  });
  return self;
}

Value MultiFnReset(Value self) {
  ChangeRules(*self.As<MultiFn>(),
              [](Rules& rules) { rules.methods = rules.preferences = NewHashMap({}); });
  return self;
}

Value MultiFnGetMethod(Value self, Value dispatch_value) {
  return Select(*self.As<MultiFn>(), dispatch_value);
}

Value MultiFnRequireMethod(Value self, Value dispatch_value) {
  return RequireMethod(*self.As<MultiFn>(), dispatch_value);
}

Value MultiFnMethodTable(Value self) { return RulesOf(*self.As<MultiFn>())->methods; }
Value MultiFnPreferTable(Value self) { return RulesOf(*self.As<MultiFn>())->preferences; }
Value MultiFnDispatchFn(Value self) { return self.As<MultiFn>()->dispatch; }
Value MultiFnDefaultValue(Value self) {
  RulesOf(*self.As<MultiFn>());
  return self.As<MultiFn>()->default_value;
}
Value MultiFnHierarchy(Value self) { return self.As<MultiFn>()->hierarchy_reference; }

namespace {

constexpr Member kMultiFnMembers[] = {
    KILN_MEMBER("new(String, IFn, Object, IRef)", NewMultiFn),
    KILN_MEMBER("MultiFn addMethod(Object, IFn)", MultiFnAddMethod),
    KILN_MEMBER("MultiFn removeMethod(Object)", MultiFnRemoveMethod),
    KILN_MEMBER("MultiFn preferMethod(Object, Object)", MultiFnPreferMethod),
    KILN_MEMBER("MultiFn reset()", MultiFnReset),
    KILN_MEMBER("IFn getMethod(Object)", MultiFnGetMethod),
    KILN_MEMBER("IPersistentMap getMethodTable()", MultiFnMethodTable),
    KILN_MEMBER("IPersistentMap getPreferTable()", MultiFnPreferTable),
    KILN_MEMBER("IFn dispatchFn", MultiFnDispatchFn, kInert),
    KILN_MEMBER("Object defaultDispatchVal", MultiFnDefaultValue),
    KILN_MEMBER("IRef hierarchy", MultiFnHierarchy),
};

constexpr HostClass kClasses[] = {KILN_CLASS(kMultiFnType, kMultiFnMembers)};

}  // namespace

KILN_MODULE(MultiFn, kClasses);

}  // namespace kiln
