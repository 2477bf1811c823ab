// Vars, their roots and their dynamic bindings.
#include "runtime/core/state/var.h"

#include <algorithm>

#include "runtime/core/collections/operations.h"
#include "runtime/core/function.h"
#include "runtime/core/gc_containers.h"
#include "runtime/core/host/hierarchy.h"
#include "runtime/core/literal.h"
#include "runtime/core/state/core_vars.h"
#include "runtime/core/state/namespace.h"
#include "runtime/core/state/reference.h"
#include "runtime/core/state/var_changes.h"
#include "runtime/core/state/var_observer.h"
#include "runtime/core/sync.h"
#include "runtime/core/text/utf8.h"

namespace kiln {
namespace {

// One binding. Inner frames and other threads share it, so that all of them see a `set!`.
struct Binding {
  Value value;
  const ThreadContext* owner;
};

struct BoundVar {
  Var* var;
  Binding* binding;
};

// Lists the vars that are bound, the most recent first and each once, so that the cost of a lookup
// does not depend on how deeply `binding` forms nest. It never changes once it is in use.
struct BindingFrame : Object {
  // The first frame with more than this many is shared by those inside it, and not copied. A
  // program's main thread starts with such a frame.
  static constexpr size_t kMaxCopied = 4;

  Value outer;
  BindingFrame* base;  // has the vars that this one does not list; it has no base itself
  size_t count;

  BoundVar* entries() { return reinterpret_cast<BoundVar*>(this + 1); }
};

BindingFrame* InnermostFrame() { return thread_context.bindings.As<BindingFrame>(); }

Span<BoundVar> EntriesOf(BindingFrame* frame) {
  return frame == nullptr ? Span<BoundVar>() : Span<BoundVar>(frame->entries(), frame->count);
}

Binding* FindAmong(Span<BoundVar> entries, const Var* var) {
  for (const BoundVar& entry : entries) {
    if (entry.var == var) return entry.binding;
  }
  return nullptr;
}

Binding* FindBinding(const Var* var) {
  for (BindingFrame* frame = InnermostFrame(); frame != nullptr; frame = frame->base) {
    if (Binding* binding = FindAmong(EntriesOf(frame), var)) return binding;
  }
  return nullptr;
}

bool HasFlag(const Var& var, VarFlag flag) {
  return (__atomic_load_n(&var.flags, __ATOMIC_ACQUIRE) & flag) != 0;
}

void SetFlag(Var& var, VarFlag flag, bool on) {
  if (HasFlag(var, flag) == on) return;
  if (on) {
    __atomic_fetch_or(&var.flags, flag, __ATOMIC_ACQ_REL);
  } else {
    __atomic_fetch_and(&var.flags, ~flag, __ATOMIC_ACQ_REL);
  }
}

void Realize(Var& var) {
  if (HasFlag(var, kVarDeferred)) realize_deferred_var(&var);
}

void TakeFlagsFrom(Var& var, Value meta) {
  SetFlag(var, kVarMacro, Get(meta, KILN_KEYWORD("macro")).IsTruthy());
  SetFlag(var, kVarPrivate, Get(meta, KILN_KEYWORD("private")).IsTruthy());
}

std::string QualifiedName(const Var& var) {
  const std::string name = var.name.IsNil() ? "--unnamed--" : ToUtf8(var.name);
  return var.ns_name.IsNil() ? name : ToUtf8(var.ns_name) + "/" + name;
}

std::string Describe(const Var& var) {
  return var.ns_name.IsNil() ? "#<Var: " + QualifiedName(var) + ">" : "#'" + QualifiedName(var);
}

// A var may hold itself.
Value Target(Value self) {
  CheckStack();
  return DerefVar(*self.As<Var>());
}

template <typename... Arguments>
Value InvokeTarget(Value self, Arguments... arguments) {
  return ForwardCall([self](auto...) { return Target(self); }, arguments...);
}

Value ObservedMeta(Value self) {
  if (var_observer != nullptr) var_observer->reads_meta(self.As<Var>());
  return VarMeta(self.As<Var>());
}

constexpr Slots kVarSlots{
    .to_string = [](Value self) { return NewString(Describe(*self.As<Var>())); },
    .meta = ObservedMeta,
    .apply_to = [](Value self, Value arguments) { return Apply(Target(self), arguments); },
    .deref = [](Value self) { return DerefVar(*self.As<Var>()); }};

constexpr Slots kUnboundSlots{.to_string = [](Value self) {
  return NewString("Unbound: " + Describe(*self.As<Unbound>()->var));
}};

Value InvokeUnbound(Value self, Values /*arguments*/) {
  ThrowNew(kIllegalStateExceptionType, "Attempting to call unbound fn: %s",
           Describe(*self.As<Unbound>()->var).c_str());
}

}  // namespace

constinit const Type kVarType = JvmClass(
    {.name = "clojure.lang.Var",
     .slots = &kVarSlots,
     .calls = {InvokeTarget, InvokeTarget, InvokeTarget, InvokeTarget, InvokeTarget,
               [](Value self, Values arguments) { return PassOn(Target(self), arguments); }}});
constinit const Type kUnboundType = JvmClass({.name = "clojure.lang.Var$Unbound",
                                              .slots = &kUnboundSlots,
                                              .calls = {.invoke_many = InvokeUnbound}});
constinit const Type kBindingFrameType{.name = "clojure.lang.Var$Frame"};

#define KILN_CORE_VAR KILN_DEFINE_CORE_VAR
#include "runtime/core/state/core_vars.def"
#undef KILN_CORE_VAR

void (*realize_deferred_var)(Var* var) = nullptr;
const VarObserver* var_observer = nullptr;

Var* NewVar(Value ns_name, Value name) {
  auto* var = New<Var>(kVarType);
  auto* unbound = New<Unbound>(kUnboundType);
  unbound->var = var;
  var->root = unbound;
  var->ns_name = ns_name;
  var->name = name;
  return var;
}

Value RootOf(Var& var) {
  Realize(var);
  return LoadShared(var.root);
}

bool HasRoot(Var* var) { return !RootOf(*var).Is(kUnboundType); }

Value VarMeta(Var* var) {
  Realize(*var);
  Value& full = StateOf(var).meta;
  if (LoadShared(full) == kAbsent) {
    const bool is_local = var->ns_name.IsNil();
    Value meta = ValueOfStatic(LoadShared(var->declared_meta));
    meta = Assoc(meta, KILN_KEYWORD("name"), var->name.IsNil() ? kNil : NewSymbol(kNil, var->name));
    meta = Assoc(meta, KILN_KEYWORD("ns"),
                 is_local ? kNil : NamespaceNamed(NewSymbol(kNil, var->ns_name)));
    ReplaceShared(full, kAbsent, meta);
  }
  return LoadShared(full);
}

void DefineRoot(Var& var, Value root) {
  const ReferenceState* state = LoadState(var.state);
  Validate(state, root);
  const Value before = ExchangeShared(var.root, root);
  SetFlag(var, kVarDeferred, false);
  NotifyWatches(state, &var, before, root);
}

void DefineMeta(Var& var, Value meta) {
  meta = ValueOfStatic(meta);
  StoreShared(var.declared_meta, meta);
  if (ReferenceState* state = LoadState(var.state)) StoreShared(state->meta, kAbsent);
  TakeFlagsFrom(var, meta);
  if (Get(meta, KILN_KEYWORD("dynamic")).IsTruthy()) SetFlag(var, kVarDynamic, true);
}

void ReplaceVarMeta(Var& var, Value meta) {
  Realize(var);
  StoreShared(StateOf(&var).meta, meta);
  TakeFlagsFrom(var, meta);
}

void CheckNotLinked(const Var& var) {
  if (!HasFlag(var, kVarLinked)) return;
  ThrowNew(kIllegalStateExceptionType,
           "Cannot change %s: compiled code is linked to it directly and would not see the change. "
           "Mark it ^:redef or ^:dynamic, or list it in the rule's `redefinable`.",
           Describe(var).c_str());
}

void ChangeRoot(Var& var, Value root) {
  CheckNotLinked(var);
  Realize(var);
  DefineRoot(var, root);
}

Value DerefVarSlowly(Var& var) {
  if (HasFlag(var, kVarThreadBound)) {
    if (const Binding* binding = FindBinding(&var)) return LoadShared(binding->value);
  }
  return RootOf(var);
}

bool IsThreadBound(Var& var) { return FindBinding(&var) != nullptr; }

Value AssignVar(Var& var, Value value) {
  Validate(LoadState(var.state), value);
  Binding* binding = FindBinding(&var);
  if (binding == nullptr) {
    ThrowNew(kIllegalStateExceptionType, "Can't change/establish root binding of: %s with set",
             StrText(var.name).c_str());
  }
  if (binding->owner != &thread_context) {
    ThrowNew(kIllegalStateExceptionType, "Can't set!: %s from non-binding thread",
             StrText(var.name).c_str());
  }
  __atomic_store_n(&binding->value.bits, value.bits, __ATOMIC_RELEASE);
  return value;
}

void PushBindingPairs(Values vars_and_values) {
  const size_t added = vars_and_values.size / 2;
  BindingFrame* outer = InnermostFrame();
  BindingFrame* base = outer != nullptr ? outer->base : nullptr;
  if (base == nullptr && EntriesOf(outer).size > BindingFrame::kMaxCopied) base = outer;
  const Span<BoundVar> copied = base == outer ? Span<BoundVar>() : EntriesOf(outer);
  auto* frame = New<BindingFrame>(kBindingFrameType, (added + copied.size) * sizeof(BoundVar));
  frame->base = base;
  BoundVar* entries = frame->entries();
  for (size_t i = 0; i < added; ++i) {
    Var* var = Expect<Var>(vars_and_values[2 * i], kVarType);
    const Value value = vars_and_values[2 * i + 1];
    if (!HasFlag(*var, kVarDynamic)) Realize(*var);
    if (!HasFlag(*var, kVarDynamic)) {
      ThrowNew(kIllegalStateExceptionType, "Can't dynamically bind non-dynamic var: %s",
               QualifiedName(*var).c_str());
    }
    Validate(LoadState(var->state), value);
    SetFlag(*var, kVarThreadBound, true);
    entries[i] = {var, GcNew<Binding>(value, &thread_context)};
  }
  frame->count = added;
  for (const BoundVar& entry : copied) {
    if (FindAmong({entries, added}, entry.var) == nullptr) entries[frame->count++] = entry;
  }
  frame->outer = thread_context.bindings;
  thread_context.bindings = frame;
}

void PushBindings(Value bindings) {
  GcVector<Value> pairs;
  for (Value entry : Each(bindings)) {
    pairs.push_back(Key(entry));
    pairs.push_back(Val(entry));
  }
  PushBindingPairs(pairs);
}

void PopBindings() {
  if (thread_context.bindings.IsNil()) {
    ThrowNew(kIllegalStateExceptionType, "Pop without matching push");
  }
  thread_context.bindings = InnermostFrame()->outer;
}

// It leaves out the outer frames. Otherwise an agent that sends to itself would keep one for each
// action that it has ever run.
Value ConveyedBindingFrame() {
  BindingFrame* frame = InnermostFrame();
  if (frame == nullptr || frame->outer.IsNil()) return frame;
  const Span<BoundVar> entries = EntriesOf(frame);
  auto* copy = New<BindingFrame>(kBindingFrameType, entries.size * sizeof(BoundVar));
  copy->base = frame->base;
  copy->count = entries.size;
  std::copy(entries.begin(), entries.end(), copy->entries());
  return copy;
}

Value ThreadBindings() {
  Value map = NewHashMap({});
  for (BindingFrame* frame = InnermostFrame(); frame != nullptr; frame = frame->base) {
    for (const BoundVar& entry : EntriesOf(frame)) {
      map = Assoc(map, entry.var, LoadShared(FindBinding(entry.var)->value));
    }
  }
  return map;
}

}  // namespace kiln
