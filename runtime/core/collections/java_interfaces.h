// Calling the methods of the java.util interfaces that have no slot of their own.
//
// A built-in java.util collection fills the nearest slots without implementing their interfaces:
// count, nth, nth_or, val_at_or, key and val, for a map seq, and perhaps reduce_init.
#pragma once

#include "runtime/core/type.h"

namespace kiln {

// Whether this is a collection of java.util itself, and not of Clojure or of the program.
KILN_INLINE bool IsBuiltInJavaCollection(const Type* type) {
  return type->kind == TypeKind::kClass && type->Implements(Interface::kCollection) &&
         !type->Implements(Interface::kSeqable);
}

KILN_INLINE bool IsSelfReducingJavaCollection(Value collection) {
  return collection.IsObject() && IsBuiltInJavaCollection(collection.object->type) &&
         collection.object->type->slots->reduce_init != nullptr;
}

// The result of a user type's own method, or kAbsent if `self` has none of that name and arity.
// `name` is a keyword.
Value TryUserMethod(Value self, Value name, Values arguments = {});

// Calls what stands for one of java.util.function's interfaces: a function, or a reify with
// `method`, which is a string literal.
Value CallFunctional(Value function, const char* method, Values arguments);

// `size` of a Collection or a Map.
int64_t CollectionSize(Value self);
// `getKey` and `getValue` of a Map$Entry.
Value EntryGetKey(Value self);
Value EntryGetValue(Value self);
// A seq of the entries of a Map.
Value SeqOfJavaMap(Value self);

}  // namespace kiln
