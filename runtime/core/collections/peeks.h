// What compiled code asks in place of `seq` and `find`, where it only tests their results or takes
// them apart. These make no seq and no entry.
#pragma once

#include "runtime/core/collections/flat_vector.h"
#include "runtime/core/collections/shape.h"
#include "runtime/core/site.h"
#include "runtime/core/text/names.h"

namespace kiln {

Value FindEntry(Value collection, Value key);

// Whether `(seq collection)` is not nil.
bool HasItems(Value collection);

// Whether `get` of a keyword finds nothing in any value of this type, such as a seq or a function.
bool HasNoKeywords(const Type* type);

// Whether it is a shaped array map, in which a key equals only its very self.
KILN_INLINE bool HasFewFields(Value map) {
  return map.IsObject() && map.object->type->slots == &kShapedMapSlots;
}
// `get` of such a map.
KILN_INLINE Value FieldOr(Value map, Value key, Value fallback) {
  const Values keys = static_cast<const Layout*>(map.object->type)->field_names;
  size_t index = 0;
  do {  // A shape has a key.
    if (keys[index] == key) return map.As<Instance>()->fields()[index];
  } while (++index < keys.size);
  return fallback;
}

// `(find map key)` and `(val entry)` become:
//
//   const Value peeked = PeekValue(map, key);
//   const Value entry = FindAfterPeek(peeked, map, key);  // perhaps only `true`
//   ValAfterPeek(peeked, entry);
//
// What is peeked is the value, kAbsent, or this if only the map itself can tell.
inline constexpr Value kNotPeeked = Value::FromBits(4);

KILN_INLINE Value PeekValue(Value map, Value key) {
  if (HasFewFields(map)) return FieldOr(map, key, kAbsent);
  const bool is_shaped = map.IsObject() && map.object->type->kind == TypeKind::kShape;
  return is_shaped && IsKeyword(key) ? map.object->type->slots->val_at_or(map, key, kAbsent)
                                     : kNotPeeked;
}

KILN_INLINE Value FindAfterPeekCalling(Value peeked, Value map, Value key, auto call) {
  if (peeked == kNotPeeked) return call(FindEntry, map, key);
  return peeked == kAbsent ? kNil : kTrue;
}
inline Value FindAfterPeek(Value peeked, Value map, Value key) {
  return FindAfterPeekCalling(peeked, map, key, CallPlainly());
}

KILN_INLINE Value ValAfterPeekCalling(Value peeked, Value entry, auto call) {
  return peeked == kNotPeeked || peeked == kAbsent ? call(Val, entry) : peeked;
}
inline Value ValAfterPeek(Value peeked, Value entry) {
  return ValAfterPeekCalling(peeked, entry, CallPlainly());
}

}  // namespace kiln
