// Metadata, validators and watches, and the functions that take any kind of reference.
#include "runtime/core/state/reference.h"

#include "runtime/core/collections/map_support.h"
#include "runtime/core/collections/operations.h"
#include "runtime/core/host/member.h"
#include "runtime/core/host/user_call.h"
#include "runtime/core/memory.h"
#include "runtime/core/state/monitor.h"
#include "runtime/core/state/var_changes.h"
#include "runtime/core/subclass.h"
#include "runtime/core/sync.h"
#include "runtime/core/text/utf8.h"
#include "runtime/core/user_type.h"

namespace kiln {
namespace {

constinit StaticString invalid_state("Invalid reference state");

void RunValidator(Value validator, Value value) {
  if (validator.IsNil()) return;
  Value cause;
  try {
    if (Invoke(validator, value).IsTruthy()) return;
  } catch (const Thrown& thrown) {
    cause = thrown.value();
    if (IsInstance(cause, kRuntimeExceptionType) || !IsInstance(cause, kExceptionType)) throw;
  }
  Throw(NewThrowable(kIllegalStateExceptionType, &invalid_state, cause));
}

// Checks that `reference` has this interface. If it is not built in, it is of a user type.
bool IsBuiltIn(Value reference, const Type& interface) {
  return IsInstance(CheckReceiver(reference, interface), kAReferenceType);
}

Value WatchesOf(Value reference) {
  const Value watches = LoadShared(StateOf(reference).watches);
  return watches.IsNil() ? NewHashMap({}) : watches;
}

}  // namespace

extern const Type kReferencesType;
constinit const Type kReferencesType{.name = "kiln.lang.References"};
constinit const Type kAReferenceType{.name = "clojure.lang.AReference", .interfaces = kIReference};
constinit const Type kARefType{
    .name = "clojure.lang.ARef", .superclass = &kAReferenceType, .interfaces = kARefInterfaces};

ReferenceState& StateOf(Value reference) {
  const bool is_var = reference.Is(kVarType);
  ReferenceState*& place = is_var ? reference.As<Var>()->state : reference.As<Reference>()->state;
  ReferenceState* state = LoadState(place);
  if (state != nullptr) return *state;
  auto* fresh = static_cast<ReferenceState*>(Allocate(sizeof(ReferenceState)));
  if (is_var) fresh->meta = kAbsent;
  const bool won =
      __atomic_compare_exchange_n(&place, &state, fresh, false, __ATOMIC_ACQ_REL, __ATOMIC_ACQUIRE);
  return won ? *fresh : *state;
}

Value ReferenceMeta(Value reference) {
  const ReferenceState* state = LoadState(reference.As<Reference>()->state);
  return state == nullptr ? kNil : LoadShared(state->meta);
}

Value ResetMeta(Value reference, Value meta) {
  CheckCast(meta, kIPersistentMapType);
  if (!IsBuiltIn(reference, kIReferenceType)) {
    return CallMethodOf(reference, KILN_KEYWORD("resetMeta"), meta);
  }
  if (reference.Is(kVarType)) {
    ReplaceVarMeta(*reference.As<Var>(), meta);
  } else {
    StoreShared(StateOf(reference).meta, meta);
  }
  return meta;
}

Value AlterMeta(Value reference, Value function, Value arguments) {
  if (!IsBuiltIn(reference, kIReferenceType)) {
    return CallMethodOf(reference, KILN_KEYWORD("alterMeta"), function, arguments);
  }
  const Synchronized synchronized(reference);
  return ResetMeta(reference, Apply(function, Cons(Meta(reference), arguments)));
}

void Validate(const ReferenceState* state, Value value) {
  if (state != nullptr) RunValidator(LoadShared(state->validator), value);
}

void NotifyWatches(const ReferenceState* state, Value reference, Value before, Value after) {
  const Value watches = state == nullptr ? kNil : LoadShared(state->watches);
  if (watches.IsNil()) return;
  VisitEntries(watches, [=](Value key, Value function) {
    if (!function.IsNil()) Invoke(function, key, reference, before, after);
    return true;
  });
}

void ReferenceSetValidator(Value reference, Value validator) {
  CheckCast(validator, kIFnType);
  if (!IsBuiltIn(reference, kIRefType)) {
    CallMethodOf(reference, KILN_KEYWORD("setValidator"), validator);
    return;
  }
  if (!reference.Is(kVarType)) {
    RunValidator(validator, Deref(reference));
  } else if (HasRoot(reference.As<Var>())) {
    RunValidator(validator, RootOf(*reference.As<Var>()));
  }
  StoreShared(StateOf(reference).validator, validator);
}

Value ReferenceValidator(Value reference) {
  if (IsBuiltIn(reference, kIRefType)) return LoadShared(StateOf(reference).validator);
  return CallMethodOf(reference, KILN_KEYWORD("getValidator"));
}

Value ReferenceWatches(Value reference) {
  if (IsBuiltIn(reference, kIRefType)) return WatchesOf(reference);
  return CallMethodOf(reference, KILN_KEYWORD("getWatches"));
}

Value ReferenceAddWatch(Value reference, Value key, Value function) {
  CheckCast(function, kIFnType);
  if (!IsBuiltIn(reference, kIRefType)) {
    return CallMethodOf(reference, KILN_KEYWORD("addWatch"), key, function);
  }
  const Synchronized synchronized(reference);
  StoreShared(StateOf(reference).watches, Assoc(WatchesOf(reference), key, function));
  return reference;
}

Value ReferenceRemoveWatch(Value reference, Value key) {
  if (!IsBuiltIn(reference, kIRefType)) {
    return CallMethodOf(reference, KILN_KEYWORD("removeWatch"), key);
  }
  const Synchronized synchronized(reference);
  StoreShared(StateOf(reference).watches, Dissoc(WatchesOf(reference), key));
  return reference;
}

Value Deref(Value reference) {
  const Type* type = TypeOf(reference);
  if (KILN_LIKELY(type->Implements(Interface::kIDeref))) return type->slots->deref(reference);
  if (!type->Implements(Interface::kFuture)) ThrowWrongType(reference, kIDerefType);
  if (BuiltInBase(type)->Implements(Interface::kFuture)) return type->slots->deref(reference);
  return CallMethodOf(reference, KILN_KEYWORD("get"));
}

Value DerefWithin(Value reference, int64_t milliseconds, Value fallback) {
  return SlotsOf(CheckReceiver(reference, kIBlockingDerefType))
      .deref_timeout(reference, milliseconds, fallback);
}

bool ReferenceIsRealized(Value pending) {
  return SlotsOf(CheckReceiver(pending, kIPendingType)).is_realized(pending);
}

void MonitorWaitUnlimited(Value object) { MonitorWait(object, 0); }

namespace {

constexpr Member kReferencesMembers[] = {
    KILN_MEMBER("static Object deref(Object)", Deref),
    KILN_MEMBER("static Object meta(Object)", Meta),
    KILN_MEMBER("static Object withMeta(Object, Object)", WithMeta),
    KILN_MEMBER("static void monitorEnter(Object)", MonitorEnter),
    KILN_MEMBER("static void monitorExit(Object)", MonitorExit),
};

constexpr Member kIRefMembers[] = {
    KILN_MEMBER("void setValidator(IFn)", ReferenceSetValidator),
    KILN_MEMBER("IFn getValidator()", ReferenceValidator),
    KILN_MEMBER("IPersistentMap getWatches()", ReferenceWatches),
    KILN_MEMBER("IRef addWatch(Object, IFn)", ReferenceAddWatch),
    KILN_MEMBER("IRef removeWatch(Object)", ReferenceRemoveWatch),
};

constexpr Member kIReferenceMembers[] = {
    KILN_MEMBER("IPersistentMap alterMeta(IFn, ISeq)", AlterMeta),
    KILN_MEMBER("IPersistentMap resetMeta(IPersistentMap)", ResetMeta),
};

constexpr Member kMonitorMembers[] = {
    KILN_MEMBER("void wait()", MonitorWaitUnlimited),
    KILN_MEMBER("void wait(long)", MonitorWait),
    KILN_MEMBER("void notify()", MonitorNotify),
    KILN_MEMBER("void notifyAll()", MonitorNotifyAll),
};

constexpr Member kIMetaMembers[] = {KILN_MEMBER("IPersistentMap meta()", Meta)};
constexpr Member kIObjMembers[] = {KILN_MEMBER("IObj withMeta(IPersistentMap)", WithMeta)};
constexpr Member kIDerefMembers[] = {KILN_MEMBER("Object get()", Deref),
                                     KILN_MEMBER("Object deref()", Deref)};
constexpr Member kIBlockingDerefMembers[] = {
    KILN_MEMBER("Object deref(long, Object)", DerefWithin)};
constexpr Member kIPendingMembers[] = {KILN_MEMBER("boolean isRealized()", ReferenceIsRealized)};

constexpr HostClass kClasses[] = {
    KILN_CLASS(kReferencesType, kReferencesMembers),
    KILN_CLASS(kIRefType, kIRefMembers),
    KILN_CLASS(kIReferenceType, kIReferenceMembers),
    KILN_CLASS(kObjectType, kMonitorMembers),
    KILN_CLASS(kIMetaType, kIMetaMembers),
    KILN_CLASS(kIObjType, kIObjMembers),
    KILN_CLASS(kIDerefType, kIDerefMembers),
    KILN_CLASS(kIBlockingDerefType, kIBlockingDerefMembers),
    KILN_CLASS(kIPendingType, kIPendingMembers),
    KILN_CLASS(kAReferenceType),
    KILN_CLASS(kARefType),
};

}  // namespace

KILN_MODULE(Reference, kClasses);

}  // namespace kiln
