// The inline cache of one protocol call.
#pragma once

#include "runtime/core/state/var.h"

namespace kiln {

// It learns the functions of the first two types that it meets. It never forgets a type, so readers
// need no lock. `extend` only puts the site itself in place of each function.
//
// A site is also a function, which learns and then does what the method would. So a miss needs no
// call of its own, across which the arguments would have to be kept.
extern const Type kMethodSiteType;
struct MethodSite : Object {
  static constexpr size_t kMaxTypes = 2;
  struct Entry {
    const Type* type = nullptr;
    Value function;  // written before `type`
  };

  Var* method;
  Entry known[kMaxTypes] = {};
  size_t lessons = 0;  // since the last `extend`
};

// The function to call for this receiver, with at most four arguments.
KILN_INLINE Value MethodAt(MethodSite& site, Value receiver) {
  if (KILN_LIKELY(receiver.IsObject())) {
    for (const MethodSite::Entry& entry : site.known) {
      if (KILN_LIKELY(receiver.object->type == __atomic_load_n(&entry.type, __ATOMIC_ACQUIRE))) {
        return Value::FromBits(__atomic_load_n(&entry.function.bits, __ATOMIC_ACQUIRE));
      }
    }
  }
  return &site;
}

}  // namespace kiln
