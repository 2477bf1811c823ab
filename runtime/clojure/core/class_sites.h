// What generated code does in line where it uses a class that is written in Clojure: the caches of
// casts and of method calls, and the reading of static fields and of ints.
//
// A site keeps the first types that it meets, for good. So readers need no lock, and threads that
// bring other types never fight over its cache line.
#pragma once

#include "runtime/core/numbers/casts.h"
#include "runtime/core/state/var.h"
#include "runtime/core/subclass.h"

namespace kiln {

// A cast to an interface or an abstract class, which is never the class of the value itself.
struct CastSite {
  const Type* accepted = nullptr;

  KILN_INLINE bool Accepts(Value value) const {
    return value.IsObject() && value.object->type == __atomic_load_n(&accepted, __ATOMIC_RELAXED);
  }
};

// CheckReceiver, after which the site may know the type of `value`.
void CheckAndLearn(CastSite& site, Value value, const Type& type);

KILN_INLINE Value CheckReceiverAt(CastSite& site, Value value, const Type& type) {
  if (KILN_UNLIKELY(!site.Accepts(value))) CheckAndLearn(site, value, type);
  return value;
}
KILN_INLINE Value CastToAt(CastSite& site, Value value, const Type& type) {
  if (KILN_UNLIKELY(!site.Accepts(value)) && !value.IsNil()) CheckAndLearn(site, value, type);
  return value;
}

// An `instance?` that no bit and no one comparison answers.
struct InstanceSite {
  const Type* accepted = nullptr;
  const Type* refused = nullptr;
};

bool IsInstanceLearning(InstanceSite& site, Value value, const Type& type);

KILN_INLINE bool IsInstanceAt(InstanceSite& site, Value value, const Type& type) {
  if (KILN_LIKELY(value.IsObject())) {
    if (value.object->type == __atomic_load_n(&site.refused, __ATOMIC_RELAXED)) return false;
    if (KILN_LIKELY(value.object->type == __atomic_load_n(&site.accepted, __ATOMIC_RELAXED)))
      return true;
  }
  return IsInstanceLearning(site, value, type);
}

class BaseCall;  // in core/user_slots.h
extern constinit thread_local const BaseCall* innermost_base_call;

// A search for the receiver's own method, whose name and arity are constants. Only the first entry
// is tested in line.
struct OwnMethodSite {
  struct Entry {
    const Type* type = nullptr;
    Value function;  // written before `type`

    // A BaseCall may hide the function.
    KILN_INLINE bool Serves(Value self) const {
      return self.IsObject() && self.object->type == __atomic_load_n(&type, __ATOMIC_ACQUIRE) &&
             innermost_base_call == nullptr;
    }
  };

  Entry known[2] = {};
  size_t claimed = 0;  // how many entries threads have taken to fill
};

// Each `XAt` means the same as X, and leaves to `XLearning` what the first entry does not answer.
Value FindOwnMethodLearning(OwnMethodSite& site, Value self, Value name, int64_t arity);
Value RequireOwnMethodLearning(OwnMethodSite& site, Value self, Value name, int64_t arity);
Value FindOverrideLearning(OwnMethodSite& site, Value self, Value name, int64_t arity, Value owner);

KILN_INLINE Value FindOwnMethodAt(OwnMethodSite& site, Value self, Value name, int64_t arity) {
  if (KILN_LIKELY(site.known[0].Serves(self))) return site.known[0].function;
  return FindOwnMethodLearning(site, self, name, arity);
}
KILN_INLINE Value RequireOwnMethodAt(OwnMethodSite& site, Value self, Value name, int64_t arity) {
  if (KILN_LIKELY(site.known[0].Serves(self))) return site.known[0].function;
  return RequireOwnMethodLearning(site, self, name, arity);
}
KILN_INLINE Value FindOverrideAt(OwnMethodSite& site, Value self, Value name, int64_t arity,
                                 Value owner) {
  if (!self.IsObject() || !HasUserMethods(self.object->type)) return kNil;
  if (KILN_LIKELY(site.known[0].Serves(self))) return site.known[0].function;
  return FindOverrideLearning(site, self, name, arity, owner);
}

// A conversion to int of what may be a method's argument or result, and so an Integer.
template <int64_t Convert(Value)>
KILN_INLINE int64_t IntegerOr(Value value) {
  return KILN_LIKELY(value.IsSmall(SmallKind::kInteger)) ? value.AsSmallInteger() : Convert(value);
}

}  // namespace kiln
