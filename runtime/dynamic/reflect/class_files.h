// Reflection of the classes that come from class files.
//
// Each has a var `$description`, whose function gives EDN text. No code names that var, so only a
// program that reaches the table of all vars links it. The text is a map of
//
//   :members      rows of [name modifiers place details result parameter...]. The place is the
//                 index of a field, or the name of a method's var.
//   :blank        the var that makes an instance for a constructor
//   :start        the var that initialises the class, and gives the object with its static fields
//
// and of the class's own details, which stdlib/java/lang/reflect/ interprets:
//
//   :signature    a generic signature, with dots for slashes
//   :annotations  each a pair of a class and a map of values; likewise :parameter-annotations
//   :default      the value of an annotation's element. A primitive is an integer, which holds the
//                 bits of a double if it is real. A class or an enum's constant is its name.
//   :throws :permitted :inner :outer   the names of classes
//   :enclosing    a class, and then the name and parameters of any method
//   :parameters   pairs of a name and modifiers
//   :components   the details of a record's components, each with its :name
//   :selector     what a table calls a method that only its package can override
#pragma once

#include <optional>

#include "runtime/dynamic/reflect/declared_members.h"

namespace kiln {

// Tells of a var of a class that is not compiled into this program, but evaluated.
void AddClassFileVar(Var* var);

// Nothing unless the class comes from a class file.
std::optional<ReflectedMembers> MembersFromClassFile(const Type& type);

// Sets one of those fields. `value` is boxed as its type.
void StoreClassFileField(const Reflected& field, Value receiver, Value value);

}  // namespace kiln
