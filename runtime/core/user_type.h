// The types that deftype, defrecord, reify, definterface, defclass and proxy make. They are plain
// data: generated code holds them statically, and the evaluator builds the same thing in
// uncollected memory.
#pragma once

#include "runtime/core/call.h"
#include "runtime/core/memory.h"

namespace kiln {

// A method is an ordinary function without captures, whose first parameter is the instance.
struct UserMethod {
  Value name;    // a keyword, as the method is spelled in source
  size_t arity;  // counting the instance
  Value function;
};

enum class SlotId : uint8_t {
#define KILN_SLOT(result, slot, ...) slot,
#include "runtime/core/slots.def"
#undef KILN_SLOT
  kCount
};

// Each of these slots and calls finds the UserMethod of its name. Records fall back on a map's.
template <SlotId Slot, typename Result, typename... Parameters>
Result Trampoline(Value self, Parameters... parameters);
inline constexpr Slots kTrampolines{
#define KILN_SLOT(result, slot, jvm_name, ...) \
  .slot = Trampoline<SlotId::slot, result __VA_OPT__(, ) __VA_ARGS__>,
#include "runtime/core/slots.def"
#undef KILN_SLOT
};
extern const Slots kRecordSlots;
Value InvokeUserType(Value self, Values arguments);
template <typename... Arguments>
Value InvokeUserTypeDirectly(Value self, Arguments... arguments);

// Generated code puts a plain type's methods in place of those entries, where the signatures agree.
struct UserEntries {
  const Slots* slots = &kTrampolines;
  Calls calls{InvokeUserTypeDirectly, InvokeUserTypeDirectly, InvokeUserTypeDirectly,
              InvokeUserTypeDirectly, InvokeUserTypeDirectly, InvokeUserType};
};

// A record has one field after the declared ones, for its metadata, other keys and cached hash.
inline constexpr size_t kHiddenRecordFields = 1;
inline constexpr InterfaceSet kRecordInterfaces =
    kIRecord | kIHashEq | kIObj | kIPersistentMap | kMap | kSerializable;

enum class ClassForm : uint8_t {
  kPlain,  // made by deftype and its kin
  kProxy,
  // The rest are made by defclass.
  kFinal,
  kOpen,
  kAbstract,
  kInherited,  // what subclasses inherit from the built-in abstract class that is its superclass
};

struct Inheritance {
  ClassForm form = ClassForm::kPlain;
  const Type* superclass = &kObjectType;
  Slots* slots = nullptr;  // of a kSubclass: room, which is filled when its first instance is made
};

// An instance is an Instance, but for a kSubclass. The fields of a superclass come first, and a
// primitive field holds a boxed value of exactly that type.
struct UserType : Layout {
  Span<const Type*> field_types;  // a primitive type, or null
  Span<UserMethod> methods;       // without those that it inherits
  ClassForm form;
  mutable bool has_filled_slots = false;
  mutable struct SlotMethods* slot_methods = nullptr;  // an index of all, made on first use

  // `others` are its interfaces that have no bit.
  constexpr UserType(const char* class_name, TypeKind type_kind, InterfaceSet implemented,
                     Span<const Type*> others, Values names, Span<const Type*> types,
                     Span<UserMethod> own_methods, Inheritance inheritance = {},
                     UserEntries entries = {})
      : Layout{{.name = class_name,
                .superclass = inheritance.superclass,
                .kind = type_kind,
                .interfaces = implemented,
                .slots = type_kind == TypeKind::kRecord     ? &kRecordSlots
                         : type_kind == TypeKind::kSubclass ? inheritance.slots
                                                            : entries.slots,
                .calls = entries.calls},
               names},
        field_types(types),
        methods(own_methods),
        form(inheritance.form) {
    set_listed_interfaces(others);
  }

  constexpr bool IsMadeByDefclass() const { return form >= ClassForm::kFinal; }
  constexpr bool MayHaveSubclasses() const { return form >= ClassForm::kOpen; }
};

// Whether its instances are Instances, which have no behaviour but that of their methods.
inline bool IsUserType(const Type* type) {
  return type->kind == TypeKind::kUser || type->kind == TypeKind::kRecord;
}

// Whether it is a UserType, and no interface.
KILN_INLINE bool HasUserMethods(const Type* type) {
  return type->kind >= TypeKind::kRecord && type->kind <= TypeKind::kSubclass;
}

// The function of a method that the type defines or inherits, or nil. `name` is a keyword.
Value FindUserMethod(const UserType& type, Value name, size_t arity);

// The same for any object. `name` may select an overload (see core/host/selector.h), which a method
// that is not overloaded serves too. It gives nil during that method's call of its superclass's.
Value FindOwnMethod(Value self, Value name, int64_t arity);

// An instance whose `field_count` fields, the hidden ones included, are nil.
KILN_INLINE Value NewInstance(const UserType& type, size_t field_count) {
  return New<Instance>(type, field_count * sizeof(Value));
}
// The same where only its maker ever stores a field.
KILN_INLINE Value NewFixedInstance(const UserType& type, size_t field_count) {
  return NewTracked<Instance>(type, field_count * sizeof(Value));
}

}  // namespace kiln
