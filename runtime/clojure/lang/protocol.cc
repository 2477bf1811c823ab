// Protocol dispatch. A method of the type itself comes first, then metadata if the protocol allows
// it, then the extension for the nearest class or interface.
#include "runtime/clojure/lang/protocol.h"

#include <algorithm>
#include <cstring>
#include <tuple>

#include "runtime/clojure/lang/dispatch_cache.h"
#include "runtime/clojure/lang/method_site.h"
#include "runtime/core/collections/operations.h"
#include "runtime/core/fast_paths.h"
#include "runtime/core/function.h"
#include "runtime/core/gc_containers.h"
#include "runtime/core/host/missing.h"
#include "runtime/core/state/var_changes.h"
#include "runtime/core/sync.h"
#include "runtime/core/text/utf8.h"
#include "runtime/core/user_slots.h"

namespace kiln {
namespace {

constinit const Type kProtocolType{.name = "kiln.lang.ProtocolDispatch"};

struct Method;

struct Protocol : Object {
  const Type* interface;
  Value var;
  bool uses_metadata;
  Value extensions;  // a map from a class, or nil, to a map of functions
  Value latest;      // the protocol's map that has these as its :impls
  // What each type has selected so far. Every key is an address inside the Type: see CacheKey.
  DispatchCache satisfied;
  GcVector<Method*> methods;    // not their caches: a pointer into a cell does not keep it alive
  GcVector<MethodSite*> sites;  // those that have learnt a type
  Mutex mutex;                  // for methods, sites, and what the sites learn
};

struct Method : Object {
  DispatchCache cache;
  Protocol* protocol;
  Value symbol;   // its key in metadata
  Value keyword;  // its key in an extension, and its name in a user type
  uint64_t arities;
};

constexpr size_t kArityLimit = 64;
static_assert(kArityLimit <= sizeof(Type));

// A type's own methods are separate functions for each arity.
KILN_INLINE uint64_t CacheKey(const Type* type, size_t arity) {
  return reinterpret_cast<uint64_t>(type) + arity;
}

Protocol& ExpectProtocol(Value value) {
  const Value dispatch = Get(value, KILN_KEYWORD("kiln/dispatch"));
  if (!dispatch.Is(kProtocolType)) {
    ThrowNew(kIllegalArgumentExceptionType, "%s is not a protocol", StrText(value).c_str());
  }
  return *dispatch.As<Protocol>();
}

// Classes come before interfaces. The JVM leaves the choice among unrelated interfaces to chance;
// here the user's own come first, and then Clojure's before Java's, and the cold ones last.
bool IsTriedBefore(const Type* a, const Type* b) {
  const bool a_is_class = a->kind != TypeKind::kInterface;
  const bool b_is_class = b->kind != TypeKind::kInterface;
  if (a_is_class != b_is_class) return a_is_class;
  if (a->IsColdInterface() != b->IsColdInterface()) return b->IsColdInterface();
  return a->interface != b->interface ? a->interface > b->interface : std::strcmp(a->name, b->name) < 0;
}

// The map of functions for instances of `type`, or nil.
Value ExtensionFor(Value extensions, const Type* type) {
  if (type == &kNilType) return Get(extensions, kNil);
  GcVector<const Type*> candidates;
  for (Value entry : Each(extensions)) {
    if (Key(entry).IsNil()) continue;
    const Type* extended = AsClass(Key(entry));
    if (extended != &kObjectType && IsSubtype(type, extended)) candidates.push_back(extended);
  }
  std::sort(candidates.begin(), candidates.end(), IsTriedBefore);
  const Type* nearest = &kObjectType;
  for (const Type* candidate : candidates) {
    if (IsSubtype(candidate, nearest)) nearest = candidate;
  }
  return Get(extensions, ClassValue(*nearest));
}

Value OwnMethod(const Method& method, Value receiver, size_t arity) {
  const Value function = FindUserMethod(UserTypeOf(receiver), method.keyword, arity);
  if (function.IsNil()) {
    ThrowMissingMethod(receiver, ToUtf8(method.keyword.As<Name>()->name).c_str(), arity);
  }
  return function;
}

Value ExtendedMethod(const Method& method, Value receiver) {
  const Value extensions = LoadShared(method.protocol->extensions);
  const Value function = Get(ExtensionFor(extensions, TypeOf(receiver)), method.keyword);
  if (!function.IsTruthy()) {
    ThrowNew(kIllegalArgumentExceptionType,
             "No implementation of method: %s of protocol: %s found for class: %s",
             StrText(method.keyword).c_str(), StrText(method.protocol->var).c_str(),
             TypeOf(receiver)->name);
  }
  return function;
}

// `reduce` walks Clojure's own collections without asking CollReduce. The JVM asks it about those
// that cannot reduce themselves.
void CheckReachesReduce(const Protocol& protocol, const Type& type) {
  if (std::string_view(protocol.interface->name) != "clojure.core.protocols.CollReduce") return;
  const bool is_walked = std::string_view(type.name).starts_with("clojure.lang.") &&
                         type.Implements(Interface::kIPersistentCollection) &&
                         !type.Implements(Interface::kIReduceInit);
  if (!is_walked) return;
  ThrowNew(kNoSuchMethodErrorType, "Kiln cannot extend CollReduce to %s: reduce would not call it",
           type.name);
}

void CheckArity(Value self, size_t arity) {
  if (arity >= kArityLimit || (self.As<Method>()->arities >> arity & 1) == 0) {
    ThrowArity(self, arity);
  }
}

[[gnu::noinline]] Value SelectSlowly(Value self, Value receiver, size_t arity) {
  CheckArity(self, arity);
  Method& method = *self.As<Method>();
  const Type* type = TypeOf(receiver);
  const bool is_own = IsSubtype(type, method.protocol->interface);
  if (!is_own && method.protocol->uses_metadata && type->Implements(Interface::kIMeta)) {
    if (const Value given = Get(Meta(receiver), method.symbol); given.IsTruthy()) return given;
    // The extension is remembered where the fast path does not look: no call has no arguments.
    arity = 0;
    if (const Value known = method.cache.Find(CacheKey(type, arity)); !known.IsNil()) return known;
  }
  DispatchCache::Table* snapshot = method.cache.snapshot();
  const Value function =
      is_own ? OwnMethod(method, receiver, arity) : ExtendedMethod(method, receiver);
  method.cache.Add(snapshot, CacheKey(type, arity), function);
  return function;
}

// Nil if the method has not met such a receiver yet.
KILN_INLINE Value Known(Value self, Value receiver, size_t arity) {
  CheckStack();
  return self.As<Method>()->cache.Find(CacheKey(TypeOf(receiver), arity));
}

template <typename... Arguments>
[[gnu::noinline]] Value InvokeMethodSlowly(Value self, Arguments... arguments) {
  const auto select = [self](Value receiver, auto...) {
    const Value known = Known(self, receiver, sizeof...(Arguments));
    return known.IsNil() ? SelectSlowly(self, receiver, sizeof...(Arguments)) : known;
  };
  return ForwardCall(select, arguments...);
}

extern const Type kMethodType;

// The entry of `function`, an object, for one to four such arguments.
template <typename... Arguments>
KILN_INLINE auto EntryOf(Value function) {
  const Calls& calls = function.object->type->calls;
  return std::get<sizeof...(Arguments) - 1>(
      std::tuple(calls.invoke1, calls.invoke2, calls.invoke3, calls.invoke4));
}

// The usual path makes no other call, so it keeps no argument in its frame. It jumps to the
// function unless that is a method too, which might lead back here without end.
template <typename... Others>
Value InvokeMethod(Value self, Value receiver, Others... others) {
  const Type* type = receiver.IsObject()   ? receiver.object->type
                     : receiver.IsFixnum() ? &kLongType
                     : receiver.IsNil()    ? &kNilType
                     : receiver.IsDouble() ? &kDoubleType
                                           : nullptr;
  CheckStack();
  const Value known = self.As<Method>()->cache.Find(CacheKey(type, 1 + sizeof...(others)));
  if (KILN_UNLIKELY(!known.IsObject() || known.object->type == &kMethodType)) {
    KILN_TAIL_CALL return InvokeMethodSlowly(self, receiver, others...);
  }
  KILN_TAIL_CALL return EntryOf<Value, Others...>(known)(known, receiver, others...);
}

Value InvokeMethodWith(Value self, Values arguments) {
  CheckArity(self, arguments.size);
  const Value known = Known(self, arguments[0], arguments.size);
  return PassOn(known.IsNil() ? SelectSlowly(self, arguments[0], arguments.size) : known,
                arguments);
}

constinit const Type kMethodType =
    FunctionType("clojure.core$protocol_method", {.invoke1 = InvokeMethod,
                                                  .invoke2 = InvokeMethod,
                                                  .invoke3 = InvokeMethod,
                                                  .invoke4 = InvokeMethod,
                                                  .invoke_many = InvokeMethodWith});

// A site stops trying after this many calls that it could not answer.
constexpr size_t kMaxLessons = 16;

[[gnu::noinline, gnu::cold]] void LearnType(MethodSite& site, const Method& method,
                                            const Type* type, size_t arity) {
  const Locked locked(method.protocol->mutex);
  __atomic_fetch_add(&site.lessons, 1, __ATOMIC_RELAXED);
  const Value function = method.cache.Find(CacheKey(type, arity));
  auto* entry = std::ranges::find_if(site.known, [&](const MethodSite::Entry& each) {
    return each.type == type || each.type == nullptr;
  });
  if (function.IsNil() || entry == std::end(site.known)) return;
  if (site.known[0].type == nullptr) method.protocol->sites.push_back(&site);
  StoreShared(entry->function, function);
  __atomic_store_n(&entry->type, type, __ATOMIC_RELEASE);
}

void ForgetFunctions(MethodSite& site) {
  for (MethodSite::Entry& entry : site.known) StoreShared(entry.function, &site);
  __atomic_store_n(&site.lessons, 0, __ATOMIC_RELAXED);
}

template <typename... Others>
[[gnu::noinline]] Value InvokeAndLearn(Value self, Value receiver, Others... others) {
  const auto learn = [&site = *self.As<MethodSite>()](Value first, auto...) {
    const Value method = DerefVar(*site.method);
    if (method.Is(kMethodType)) {
      LearnType(site, *method.As<Method>(), TypeOf(first), 1 + sizeof...(Others));
    }
    return method;
  };
  return ForwardCall(learn, receiver, others...);
}

template <typename... Others>
Value InvokeSite(Value self, Value receiver, Others... others) {
  const auto& site = *self.As<MethodSite>();
  const Value method = LoadShared(site.method->root);
  const bool learns = __atomic_load_n(&site.lessons, __ATOMIC_RELAXED) < kMaxLessons;
  if (KILN_UNLIKELY(!method.Is(kMethodType) || (learns && receiver.IsObject()))) {
    KILN_TAIL_CALL return InvokeAndLearn(self, receiver, others...);
  }
  KILN_TAIL_CALL return InvokeMethod(method, receiver, others...);
}

// What :method-builders has for each method. It takes a cache, as on the JVM, but needs none.
struct MethodBuilder : Object {
  Protocol* protocol;
  Value keyword;
};

Value BuildMethod(Value self, Value /*cache*/) {
  const MethodBuilder& builder = *self.As<MethodBuilder>();
  const Locked locked(builder.protocol->mutex);
  for (Method* method : builder.protocol->methods) {
    if (method->keyword == builder.keyword) return method;
  }
  return kNil;
}

constinit const Type kMethodBuilderType =
    FunctionType("clojure.core$method_builder", {.invoke1 = BuildMethod});

// The caller holds the protocol's lock.
void SetExtensions(Protocol& state, Value description, Value extensions) {
  StoreShared(state.extensions, extensions);
  StoreShared(state.latest, description);
  state.satisfied.Clear();
  for (Method* method : state.methods) method->cache.Clear();
  for (MethodSite* site : state.sites) ForgetFunctions(*site);
}

}  // namespace

constinit const Type kMethodSiteType = FunctionType(
    "kiln.lang.MethodSite",
    {.invoke1 = InvokeSite, .invoke2 = InvokeSite, .invoke3 = InvokeSite, .invoke4 = InvokeSite});

Value DefineProtocol(Value description) {
  auto* protocol = new (Allocate(sizeof(Protocol))) Protocol();
  protocol->type = &kProtocolType;
  protocol->interface =
      AsClass(CheckReceiver(Get(description, KILN_KEYWORD("on-interface")), kClassType));
  protocol->var = Get(description, KILN_KEYWORD("var"));
  protocol->uses_metadata = Get(description, KILN_KEYWORD("extend-via-metadata")).IsTruthy();
  Value builders = NewArrayMap({});
  for (const Value entry : Each(Get(description, KILN_KEYWORD("method-builders")))) {
    auto* builder = New<MethodBuilder>(kMethodBuilderType);
    builder->protocol = protocol;
    builder->keyword = Val(entry);
    builders = Assoc(builders, Key(entry), builder);
  }
  description = Assoc(description, KILN_KEYWORD("method-builders"), builders);
  return protocol->latest = Assoc(description, KILN_KEYWORD("kiln/dispatch"), protocol);
}

Value NewProtocolMethod(Value protocol, Value name, int64_t arities) {
  auto* method = new (Allocate(sizeof(Method))) Method();
  method->type = &kMethodType;
  method->protocol = &ExpectProtocol(protocol);
  method->symbol = name;
  method->keyword = InternKeyword(kNil, Expect<Symbol>(name, kSymbolType)->name);
  method->arities = static_cast<uint64_t>(arities) & ~uint64_t{1};
  const Locked locked(method->protocol->mutex);
  method->protocol->methods.push_back(method);
  return method;
}

void ExtendProtocol(Value protocol, Value type, Value functions) {
  Protocol& state = ExpectProtocol(protocol);
  if (!CheckCast(type, kClassType).IsNil() && IsSubtype(AsClass(type), state.interface)) {
    ThrowNew(kIllegalArgumentExceptionType,
             "class %s already directly implements interface %s for protocol:%s",
             AsClass(type)->name, state.interface->name, StrText(state.var).c_str());
  }
  if (!type.IsNil()) CheckReachesReduce(state, *AsClass(type));
  Var& var = *Expect<Var>(state.var, kVarType);
  // A program may have added entries to the var's map.
  const Value root = RootOf(var);
  const bool is_current = Get(root, KILN_KEYWORD("kiln/dispatch")) == Value(&state);
  {
    const Locked locked(state.mutex);
    const Value extensions = Assoc(state.extensions, type, functions);
    SetExtensions(state, Assoc(is_current ? root : state.latest, KILN_KEYWORD("impls"), extensions),
                  extensions);
  }
  // The var's watches must not run under the lock, so a slower thread may store an older map.
  for (Value stored; stored != LoadShared(state.latest);) {
    const bool is_redefined = Get(RootOf(var), KILN_KEYWORD("kiln/dispatch")) != Value(&state);
    if (is_redefined) return;
    DefineRoot(var, stored = LoadShared(state.latest));
  }
}

void ResetProtocol(Value protocol) {
  Protocol& state = ExpectProtocol(protocol);
  const Value extensions = Get(protocol, KILN_KEYWORD("impls"));
  for (const Value entry : Each(extensions)) CheckCast(Key(entry), kClassType);
  const Locked locked(state.mutex);
  SetExtensions(state, protocol, extensions);
}

Value DescribeProtocolMethod(Value function) {
  if (!function.Is(kMethodType)) return kNil;
  const Method& method = *function.As<Method>();
  return NewVector({{method.symbol, LoadShared(method.protocol->latest), method.keyword}});
}

Value FindProtocolExtension(Value protocol, Value value) {
  return ExtensionFor(Get(protocol, KILN_KEYWORD("impls")), TypeOf(value));
}

bool SatisfiesProtocol(Value protocol, Value value) {
  Protocol& state = ExpectProtocol(protocol);
  if (protocol != LoadShared(state.latest)) {
    return IsInstance(value, *state.interface) || FindProtocolExtension(protocol, value).IsTruthy();
  }
  const Type* type = TypeOf(value);
  Value answer = state.satisfied.Find(CacheKey(type, 0));
  if (answer.IsNil()) {
    DispatchCache::Table* snapshot = state.satisfied.snapshot();
    answer = BoxBoolean(IsSubtype(type, state.interface) ||
                        ExtensionFor(LoadShared(state.extensions), type).IsTruthy());
    state.satisfied.Add(snapshot, CacheKey(type, 0), answer);
  }
  return answer.IsTruthy();
}

}  // namespace kiln
