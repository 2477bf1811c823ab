#include "runtime/clojure/core/class_sites.h"

#include <iterator>

namespace kiln {
namespace {

// What `find` gives for `self`, which depends only on its type.
KILN_INLINE Value RecallOrFind(OwnMethodSite& site, Value self, auto find) {
  if (site.known[1].Serves(self)) return site.known[1].function;
  const Value function = find();
  if (__atomic_load_n(&site.claimed, __ATOMIC_RELAXED) >= std::size(site.known) ||
      !self.IsObject() || innermost_base_call != nullptr) {
    return function;
  }
  const size_t index = __atomic_fetch_add(&site.claimed, 1, __ATOMIC_RELAXED);
  if (index < std::size(site.known)) {
    site.known[index].function = function;
    __atomic_store_n(&site.known[index].type, self.object->type, __ATOMIC_RELEASE);
  }
  return function;
}

}  // namespace

void CheckAndLearn(CastSite& site, Value value, const Type& type) {
  if (!IsInstance(value, type)) ThrowWrongType(value, type);
  if (__atomic_load_n(&site.accepted, __ATOMIC_RELAXED) == nullptr && value.IsObject()) {
    __atomic_store_n(&site.accepted, value.object->type, __ATOMIC_RELAXED);
  }
}

bool IsInstanceLearning(InstanceSite& site, Value value, const Type& type) {
  const bool answer = IsInstance(value, type);
  const Type*& known = answer ? site.accepted : site.refused;
  if (__atomic_load_n(&known, __ATOMIC_RELAXED) == nullptr && value.IsObject()) {
    __atomic_store_n(&known, value.object->type, __ATOMIC_RELAXED);
  }
  return answer;
}

Value FindOwnMethodLearning(OwnMethodSite& site, Value self, Value name, int64_t arity) {
  return RecallOrFind(site, self, [&] { return FindOwnMethod(self, name, arity); });
}

Value RequireOwnMethodLearning(OwnMethodSite& site, Value self, Value name, int64_t arity) {
  return RecallOrFind(site, self, [&] { return RequireOwnMethod(self, name, arity); });
}

Value FindOverrideLearning(OwnMethodSite& site, Value self, Value name, int64_t arity,
                           Value owner) {
  return RecallOrFind(site, self, [&] { return FindOverride(self, name, arity, owner); });
}

}  // namespace kiln
