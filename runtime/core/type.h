// The one type mechanism. Built-in types, functions and user types are all described by a Type,
// which is also the value that `class` returns. Core asks a Type which interfaces it implements,
// and calls the matching slots.
#pragma once

#include "runtime/core/value.h"

namespace kiln {

// A set of hot interfaces that is closed under inheritance. Combine them with `|`.
using InterfaceSet = __uint128_t;
inline constexpr InterfaceSet kNoInterfaces = 0;

enum class Interface : uint8_t {
#define KILN_INTERFACE(name, jvm_name, parents) k##name,
#include "runtime/core/interfaces.def"
#undef KILN_INTERFACE
  kNone
};

// For each interface X: kX, the set of X and its ancestors, and kXType, its class.
#define KILN_INTERFACE(name, jvm_name, parents)                              \
  inline constexpr InterfaceSet k##name =                                    \
      (InterfaceSet{1} << static_cast<int>(Interface::k##name)) | (parents); \
  extern const Type k##name##Type;
#include "runtime/core/interfaces.def"
#undef KILN_INTERFACE

// Implementing an interface promises that its slots are filled. to_string, equals and hash_code
// may be null, which means Object's behaviour. The types of immediates fill slots like any other.
struct Slots {
#define KILN_SLOT(result, slot, jvm_name, ...) \
  result (*slot)(Value self __VA_OPT__(, ) __VA_ARGS__) = nullptr;
#include "runtime/core/slots.def"
#undef KILN_SLOT
};
extern const Slots kNoSlots;

// These pass their arguments on to Calls::invoke_many.
Value InvokeGeneric0(Value self);
Value InvokeGeneric1(Value self, Value a);
Value InvokeGeneric2(Value self, Value a, Value b);
Value InvokeGeneric3(Value self, Value a, Value b, Value c);
Value InvokeGeneric4(Value self, Value a, Value b, Value c, Value d);
// Calls Calls::variadic if it accepts this many arguments. Otherwise throws ArityException, or
// ClassCastException if `self` is no IFn.
Value InvokeVariadic(Value self, Values arguments);

// How to call a value. No invoke entry is null, so a call site needs no test but for the pointer.
struct Calls {
  Value (*invoke0)(Value self) = InvokeGeneric0;
  Value (*invoke1)(Value self, Value) = InvokeGeneric1;
  Value (*invoke2)(Value self, Value, Value) = InvokeGeneric2;
  Value (*invoke3)(Value self, Value, Value, Value) = InvokeGeneric3;
  Value (*invoke4)(Value self, Value, Value, Value, Value) = InvokeGeneric4;
  // Takes every call that has no entry above. `arguments` is the caller's scratch space, which it
  // may clear (see Scratch), so call it through InvokeWith or InvokeTaking.
  Value (*invoke_many)(Value self, Values arguments) = InvokeVariadic;
  // The arity with `&`, or null. `rest` is a seq or nil, and may be endless. It may clear
  // `required`, so that the caller's frame does not keep the head of a lazy seq.
  Value (*variadic)(Value self, Value* required, Value rest) = nullptr;
  size_t required = 0;
};

enum class TypeKind : uint8_t {
  kClass,
  kInterface,
  kPrimitive,  // long, double, void and the like: a static type, never the type of a value
  kArray,
  kFunction,     // the type of one `fn` form
  kShape,        // a Layout: keyword maps with the same keys in the same order
  kRecord,       // a UserType made by defrecord
  kUser,         // a UserType made by deftype, reify, defclass or proxy
  kSubclass,     // a UserType that extends a class written in C++: see core/subclass.h
  kUnsupported,  // a JVM class that programs may name but not use
};

extern const Type kClassType;
extern const Type kObjectType;

// Define one with designated initialisers: `constinit const Type kFooType{.name = ...}`.
// JvmClass, in core/host/hierarchy.h, fills in the supertypes of a class of the JVM.
// A Type never moves or dies, so caches may hold its address in any form.
struct Type {
  Object header{&kClassType};
  const char* name = nullptr;  // as Class.getName gives it, in UTF-8
  const Type* superclass = &kObjectType;
  TypeKind kind = TypeKind::kClass;
  Interface interface = Interface::kNone;  // the bit of this interface, if it has one
  // Of a cold interface: those with a bit that extend it, as List does SequencedCollection.
  Interface implied_by[2] = {Interface::kNone, Interface::kNone};
  bool is_extensible = false;  // its instances are Extensible: see core/subclass.h
  uint16_t listed_count = 0;
  InterfaceSet interfaces = kNoInterfaces;
  const Slots* slots = &kNoSlots;
  Calls calls{};
  // Set where several representations are one JVM class: the class that programs see.
  const Type* public_class = nullptr;
  const Type* component = nullptr;      // of an array type
  const Type* const* listed = nullptr;  // apart from its count, as both then fit in padding

  // Direct interfaces. One that has a bit may be left out.
  constexpr Span<const Type*> listed_interfaces() const { return {listed, listed_count}; }
  constexpr void set_listed_interfaces(Span<const Type*> direct) {
    listed = direct.data;
    listed_count = static_cast<uint16_t>(direct.size);
  }

  // An interface is hot if it has a bit, the user's if it is a UserType, and otherwise cold.
  constexpr bool IsUserInterface() const {
    return kind == TypeKind::kInterface && slots != &kNoSlots;
  }
  constexpr bool IsColdInterface() const {
    return kind == TypeKind::kInterface && interface == Interface::kNone && slots == &kNoSlots;
  }

  KILN_INLINE bool Implements(Interface wanted) const {
    return (interfaces >> static_cast<int>(wanted) & 1) != 0;
  }
};

// A class as a Clojure value, and back. AsClass checks nothing.
constexpr Value ClassValue(const Type& type) { return &type.header; }
inline const Type* AsClass(Value value) { return reinterpret_cast<const Type*>(value.object); }

// A type whose instances are a row of named fields: shapes and user types.
struct Layout : Type {
  Values field_names;  // keywords
};
struct Instance : Object {
  KILN_INLINE Value* fields() { return reinterpret_cast<Value*>(this + 1); }
};

// nil has a type too, which implements nothing, so that dispatch needs no test for it.
extern const Type kNilType;
extern const Type kBooleanType, kCharacterType, kNumberType, kDoubleType, kFloatType;
extern const Type kIntegerType, kShortType, kByteType;
extern const Type kPrimitiveLong, kPrimitiveInt, kPrimitiveShort, kPrimitiveByte, kPrimitiveDouble;
extern const Type kPrimitiveFloat, kPrimitiveChar, kPrimitiveBoolean, kPrimitiveVoid;

const Type* TypeOfImmediate(Value value);
KILN_INLINE const Type* TypeOf(Value value) {
  return KILN_LIKELY(value.IsObject()) ? value.object->type : TypeOfImmediate(value);
}
KILN_INLINE const Slots& SlotsOf(Value value) { return *TypeOf(value)->slots; }
KILN_INLINE bool Implements(Value value, Interface wanted) {
  if (KILN_LIKELY(value.IsObject())) return value.object->type->Implements(wanted);
  // Booleans, characters and numbers all have these two, and no other.
  return (wanted == Interface::kComparable || wanted == Interface::kSerializable) && !value.IsNil();
}

// The class that programs see; null for nil.
const Type* ClassOf(Value value);
// Whether a `type` is an `ancestor`, as Class.isAssignableFrom has it. It costs a test of a bit or
// a look in a cache, so a type's supertypes must be complete before it is first asked.
bool IsSubtype(const Type* type, const Type* ancestor);
// `instance?`; false for nil.
bool IsInstance(Value value, const Type& type);
// Returns `value` if it is nil or an instance of `type`, else throws ClassCastException.
Value CheckCast(Value value, const Type& type);

}  // namespace kiln
