// The members of clojure.lang.Var.
#include "runtime/core/collections/flat_vector.h"
#include "runtime/core/collections/operations.h"
#include "runtime/core/host/member.h"
#include "runtime/core/memory.h"
#include "runtime/core/state/monitor.h"
#include "runtime/core/state/namespace.h"
#include "runtime/core/state/reference.h"
#include "runtime/core/state/var_changes.h"
#include "runtime/core/text/utf8.h"

namespace kiln {
namespace {

bool MetaSays(Value var, Value key) { return Get(VarMeta(var.As<Var>()), key).IsTruthy(); }

}  // namespace

Value VarCreate() { return NewVar(kNil, kNil); }

Value VarCreateWithRoot(Value root) {
  Var* var = NewVar(kNil, kNil);
  DefineRoot(*var, root);
  return var;
}

Value VarNamespace(Value self) {
  const Value ns_name = self.As<Var>()->ns_name;
  return ns_name.IsNil() ? kNil : NamespaceNamed(NewSymbol(kNil, ns_name));
}

Value VarSimpleSymbol(Value self) {
  const Value name = self.As<Var>()->name;
  return name.IsNil() ? kNil : NewSymbol(kNil, name);
}

Value VarQualifiedSymbol(Value self) {
  return NewSymbol(self.As<Var>()->ns_name, CheckReceiver(self.As<Var>()->name, kStringType));
}

Value VarGet(Value self) { return DerefVar(*self.As<Var>()); }
Value VarSet(Value self, Value value) { return AssignVar(*self.As<Var>(), value); }
Value VarRawRoot(Value self) { return RootOf(*self.As<Var>()); }
bool VarHasRoot(Value self) { return HasRoot(self.As<Var>()); }
bool VarIsThreadBound(Value var) { return IsThreadBound(*Expect<Var>(var, kVarType)); }
bool VarIsBound(Value self) { return VarHasRoot(self) || VarIsThreadBound(self); }
void VarCheckNotLinked(Value var) { CheckNotLinked(*Expect<Var>(var, kVarType)); }

void VarUnbindRoot(Value self) {
  auto* unbound = New<Unbound>(kUnboundType);
  unbound->var = self.As<Var>();
  ChangeRoot(*self.As<Var>(), unbound);
}

Value VarAlterRoot(Value self, Value function, Value arguments) {
  VarCheckNotLinked(self);
  const Synchronized synchronized(self);
  const Value root = Apply(function, Cons(VarRawRoot(self), arguments));
  ChangeRoot(*self.As<Var>(), root);
  return root;
}

bool VarIsDynamic(Value self) {
  return (__atomic_load_n(&self.As<Var>()->flags, __ATOMIC_ACQUIRE) & kVarDynamic) != 0;
}

Value VarSetDynamicTo(Value self, bool dynamic) {
  if (dynamic == VarIsDynamic(self)) return self;
  VarCheckNotLinked(self);
  __atomic_fetch_xor(&self.As<Var>()->flags, kVarDynamic, __ATOMIC_ACQ_REL);
  return self;
}

Value VarSetDynamic(Value self) { return VarSetDynamicTo(self, true); }
// A build can tell without running the var's definition, which may have to wait for run time.
bool VarIsMacro(Value self) {
  const Var* var = self.As<Var>();
  if ((var->flags & kVarDeferred) != 0 && ToUtf8(var->ns_name) != "clojure.core") {
    return (var->flags & kVarMacro) != 0;
  }
  return MetaSays(self, KILN_KEYWORD("macro"));
}
bool VarIsPublic(Value self) { return !MetaSays(self, KILN_KEYWORD("private")); }
Value VarTag(Value self) { return Get(VarMeta(self.As<Var>()), KILN_KEYWORD("tag")); }

// A macro that gets another root this way is a macro no more.
void VarBindRoot(Value self, Value root) {
  ChangeRoot(*self.As<Var>(), root);
  if (VarIsMacro(self)) ResetMeta(self, Dissoc(VarMeta(self.As<Var>()), KILN_KEYWORD("macro")));
}

void VarSetMacro(Value self) {
  ResetMeta(self, Assoc(VarMeta(self.As<Var>()), KILN_KEYWORD("macro"), kTrue));
}

void VarSetMeta(Value self, Value meta) {
  meta = Assoc(meta, KILN_KEYWORD("name"), VarSimpleSymbol(self));
  ResetMeta(self, Assoc(meta, KILN_KEYWORD("ns"), VarNamespace(self)));
}

Value VarBindingFrame() { return CurrentBindingFrame(); }

void VarResetBindingFrame(Value frame) {
  thread_context.bindings = CheckCast(frame, kBindingFrameType);
}

// The usual `binding`, without a map in between.
void PushOneBinding(Value var, Value value) {
  const Value pair[] = {var, value};
  PushBindingPairs(pair);
}

// The same for a short vector of vars and values in turn.
void PushFewBindings(Value vector) {
  auto* flat = Expect<FlatVector>(vector, kPersistentVectorType);
  const Values pairs(flat->items(), flat->count & ~1);
  for (size_t later = 2; later < pairs.size; later += 2) {
    for (size_t earlier = 0; earlier < later; earlier += 2) {
      if (pairs[earlier] == pairs[later]) return PushBindings(NewHashMap(pairs));
    }
  }
  PushBindingPairs(pairs);
}

extern const Type kVarsType;
constinit const Type kVarsType{.name = "kiln.lang.Vars"};

namespace {

constexpr Member kVarMembers[] = {
    KILN_MEMBER("static Var create()", VarCreate),
    KILN_MEMBER("static Var create(Object)", VarCreateWithRoot),
    KILN_MEMBER("static void pushThreadBindings(Associative)", PushBindings),
    KILN_MEMBER("static void popThreadBindings()", PopBindings),
    KILN_MEMBER("static Associative getThreadBindings()", ThreadBindings),
    KILN_MEMBER("static Object getThreadBindingFrame()", VarBindingFrame),
    KILN_MEMBER("static Object cloneThreadBindingFrame()", ConveyedBindingFrame),
    KILN_MEMBER("static void resetThreadBindingFrame(Object)", VarResetBindingFrame),
    KILN_MEMBER("clojure.lang.Namespace ns", VarNamespace),
    KILN_MEMBER("Symbol sym", VarSimpleSymbol),
    KILN_MEMBER("Symbol toSymbol()", VarQualifiedSymbol),
    KILN_MEMBER("Object get()", VarGet),
    KILN_MEMBER("Object set(Object)", VarSet),
    KILN_MEMBER("Object getRawRoot()", VarRawRoot),
    KILN_MEMBER("boolean hasRoot()", VarHasRoot),
    KILN_MEMBER("boolean isBound()", VarIsBound),
    KILN_MEMBER("void bindRoot(Object)", VarBindRoot),
    KILN_MEMBER("void unbindRoot()", VarUnbindRoot),
    KILN_MEMBER("Object alterRoot(IFn, ISeq)", VarAlterRoot),
    KILN_MEMBER("boolean isDynamic()", VarIsDynamic),
    KILN_MEMBER("Var setDynamic()", VarSetDynamic),
    KILN_MEMBER("Var setDynamic(boolean)", VarSetDynamicTo),
    KILN_MEMBER("boolean isMacro()", VarIsMacro),
    KILN_MEMBER("void setMacro()", VarSetMacro),
    KILN_MEMBER("boolean isPublic()", VarIsPublic),
    KILN_MEMBER("Object getTag()", VarTag),
    KILN_MEMBER("void setMeta(IPersistentMap)", VarSetMeta),
};

constexpr Member kVarsMembers[] = {
    KILN_MEMBER("static void pushBinding(Object, Object)", PushOneBinding),
    KILN_MEMBER("static void pushFewBindings(Object)", PushFewBindings),
    KILN_MEMBER("static boolean isThreadBound(Object)", VarIsThreadBound),
    KILN_MEMBER("static void checkNotLinked(Object)", VarCheckNotLinked),
};

constexpr HostClass kClasses[] = {KILN_CLASS(kVarType, kVarMembers),
                                  KILN_CLASS(kVarsType, kVarsMembers), KILN_CLASS(kUnboundType)};

}  // namespace

KILN_MODULE(Var, kClasses);

}  // namespace kiln
