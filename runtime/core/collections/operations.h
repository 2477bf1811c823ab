// The collection functions of clojure.core, for any value, and the constructors of literals.
#pragma once

#include "runtime/core/call.h"

namespace kiln {

// Literals. Maps take keys and values in turn.
Value NewList(Values items);
Value NewVector(Values items);
Value NewArrayMap(Values items);  // of any size; the keys are distinct
Value NewHashMap(Values items);   // a later key replaces an earlier one
Value NewHashSet(Values items);
// As `{...}` and `#{...}` evaluate: a duplicate throws, and up to eight entries keep their order.
Value NewMapLiteral(Values items);
Value NewSetLiteral(Values items);
// A seq over a copy of `items`, or nil: the rest arguments of a call.
Value NewArraySeq(Values items);
// `thunk` is called once, without arguments.
Value NewLazySeq(Value thunk);

extern const Type kPersistentListType, kEmptyListType, kConsType, kLazySeqType;
extern const Type kPersistentVectorType, kPersistentArrayMapType, kPersistentHashMapType;
extern const Type kPersistentHashSetType, kPersistentTreeMapType, kPersistentTreeSetType;

KILN_INLINE bool IsSeq(Value value) { return Implements(value, Interface::kISeq); }
KILN_INLINE bool IsVector(Value value) { return Implements(value, Interface::kIPersistentVector); }
KILN_INLINE bool IsMap(Value value) { return Implements(value, Interface::kIPersistentMap); }
KILN_INLINE bool IsSet(Value value) { return Implements(value, Interface::kIPersistentSet); }

Value Seq(Value collection);
Value First(Value collection);
Value Next(Value collection);
Value Rest(Value collection);
Value Cons(Value item, Value collection);
Value Conj(Value collection, Value item);
int64_t Count(Value collection);
Value Nth(Value collection, int64_t index);
Value NthOr(Value collection, int64_t index, Value fallback);
Value Get(Value collection, Value key);
Value GetOr(Value collection, Value key, Value fallback);
bool Contains(Value collection, Value key);
Value Assoc(Value collection, Value key, Value value);
Value Dissoc(Value map, Value key);
Value Peek(Value stack);
Value Pop(Value stack);
Value Key(Value entry);
Value Val(Value entry);
Value Meta(Value value);
Value WithMeta(Value value, Value meta);
Value Deref(Value reference);

// `reduce`, with and without an initial value. Neither allocates per element.
Value Reduce(Value function, Value initial, Value collection);
Value ReduceFromFirst(Value function, Value collection);

extern const Type kReducedType;
struct Reduced : Object {
  Value value;
};
KILN_INLINE bool IsReduced(Value value) { return value.Is(kReducedType); }

// For `for (Value item : Each(collection))`.
class Each {
 public:
  explicit Each(Value collection) : seq_(Seq(collection)) {}
  Each begin() const { return *this; }
  Value end() const { return kNil; }
  bool operator==(Value end) const { return seq_ == end; }
  Value operator*() const { return First(seq_); }
  void operator++() { seq_ = Next(seq_); }

 private:
  Value seq_;
};

}  // namespace kiln
