// Vars. Generated code holds them as static data; the evaluator makes them on the heap.
#pragma once

#include "runtime/core/type.h"

namespace kiln {

extern const Type kVarType, kUnboundType;

enum VarFlag : uint32_t {
  kVarDynamic = 1,
  kVarMacro = 2,
  kVarPrivate = 4,
  // Compiled code uses this var's value without looking here, so changing the root throws.
  kVarLinked = 8,
  kVarThreadBound = 16,  // some thread has bound it at some time
  kVarDeferred = 32,     // the evaluator has yet to run its definition: see realize_deferred_var
};

struct Var : Object {
  Value root;
  Value ns_name;  // a String; nil for a var of with-local-vars
  Value name;     // a String
  // The metadata of the `def` without :name and :ns, as a map, a Literal or nil.
  Value declared_meta;
  uint32_t flags;
  struct ReferenceState* state = nullptr;  // full metadata, validator and watches; made on demand
};

// The root of a var that has no value.
struct Unbound : Object {
  Var* var;
};

// Set by the evaluator. Called before the root or the metadata of a deferred var is read.
extern void (*realize_deferred_var)(Var* var);

Var* NewVar(Value ns_name, Value name);
bool HasRoot(Var* var);
Value VarMeta(Var* var);

// `def`, in its two steps. DefineMeta also sets the flags that the metadata names. Neither is
// stopped by kVarLinked: the transpiler has checked this definition.
void DefineRoot(Var& var, Value root);
void DefineMeta(Var& var, Value meta);

Value DerefVarSlowly(Var& var);
KILN_INLINE Value DerefVar(Var& var) {
  if (KILN_UNLIKELY(__atomic_load_n(&var.flags, __ATOMIC_RELAXED) &
                    (kVarThreadBound | kVarDeferred))) {
    return DerefVarSlowly(var);
  }
  return Value::FromBits(__atomic_load_n(&var.root.bits, __ATOMIC_ACQUIRE));
}

// `set!`. Returns `value`.
Value AssignVar(Var& var, Value value);

// `bindings` maps vars to values.
void PushBindings(Value bindings);
void PopBindings();

}  // namespace kiln
