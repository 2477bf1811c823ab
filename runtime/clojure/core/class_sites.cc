#include "runtime/clojure/core/class_sites.h"

#include <iterator>

#include "runtime/core/collections/keyword_site.h"

namespace kiln {
namespace {

// For the types beyond those that a site keeps, each thread remembers its recent answers.
struct RecentMethod {
  const OwnMethodSite* site;
  const Type* type;
  Value function;  // which its type keeps alive
};
constexpr int kRecentBits = 8;
constinit thread_local RecentMethod recent_methods[1 << kRecentBits] = {};

KILN_INLINE RecentMethod& EntryFor(const OwnMethodSite& site, const Type* type) {
  return recent_methods[PlaceOfPair<kRecentBits>(type, &site)];
}

// What `Find` gives for `self` depends only on its type.
template <auto Find, typename... Arguments>
[[gnu::noinline]] Value FindAndLearn(OwnMethodSite& site, Value self, Arguments... arguments) {
  const Value function = Find(self, arguments...);
  if (!self.IsObject() || innermost_base_call != nullptr) return function;
  EntryFor(site, self.object->type) = {&site, self.object->type, function};
  if (__atomic_load_n(&site.claimed, __ATOMIC_RELAXED) >= std::size(site.known)) return function;
  const size_t index = __atomic_fetch_add(&site.claimed, 1, __ATOMIC_RELAXED);
  if (index < std::size(site.known)) {
    site.known[index].function = function;
    __atomic_store_n(&site.known[index].type, self.object->type, __ATOMIC_RELEASE);
  }
  return function;
}

template <auto Find, typename... Arguments>
KILN_INLINE Value RecallOrFind(OwnMethodSite& site, Value self, Arguments... arguments) {
  if (KILN_LIKELY(self.IsObject() && innermost_base_call == nullptr)) {
    const RecentMethod& recent = EntryFor(site, self.object->type);
    if (KILN_LIKELY(recent.type == self.object->type && recent.site == &site)) {
      return recent.function;
    }
  }
  if (site.known[1].Serves(self)) return site.known[1].function;
  return FindAndLearn<Find>(site, self, arguments...);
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
  return RecallOrFind<FindOwnMethod>(site, self, name, arity);
}

Value RequireOwnMethodLearning(OwnMethodSite& site, Value self, Value name, int64_t arity) {
  return RecallOrFind<RequireOwnMethod>(site, self, name, arity);
}

Value FindOverrideLearning(OwnMethodSite& site, Value self, Value name, int64_t arity,
                           Value owner) {
  return RecallOrFind<FindOverride>(site, self, name, arity, owner);
}

}  // namespace kiln
