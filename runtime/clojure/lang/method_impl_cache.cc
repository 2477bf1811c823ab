// clojure.lang.MethodImplCache, and the field in which a function holds one. Kiln's protocols keep
// their caches elsewhere, so this only tells a library which method a function is.
#include "runtime/clojure/lang/protocol.h"
#include "runtime/core/collections/operations.h"
#include "runtime/core/function.h"
#include "runtime/core/host/member.h"
#include "runtime/core/memory.h"
#include "runtime/core/sync.h"

namespace kiln {

extern const Type kMethodImplCacheType;
constinit const Type kMethodImplCacheType{.name = "clojure.lang.MethodImplCache"};

namespace {

struct MethodImplCache : Object {
  Value symbol;
  Value protocol;
  Value keyword;
};

// A function has no room for the field. Those that are given a cache stand for protocol methods,
// which are few and last as long as their vars.
constinit Mutex caches_mutex;
constinit Value caches_by_function;

}  // namespace

Value NewMethodImplCache(Value symbol, Value protocol, Value keyword) {
  auto* cache = New<MethodImplCache>(kMethodImplCacheType);
  cache->symbol = symbol;
  cache->protocol = protocol;
  cache->keyword = keyword;
  return cache;
}
Value MethodImplCacheSymbol(Value self) { return self.As<MethodImplCache>()->symbol; }
Value MethodImplCacheProtocol(Value self) { return self.As<MethodImplCache>()->protocol; }
Value MethodImplCacheKeyword(Value self) { return self.As<MethodImplCache>()->keyword; }

Value SetCacheOfFunction(Value function, Value cache) {
  const Locked locked(caches_mutex);
  StoreShared(caches_by_function, Assoc(caches_by_function, function, cache));
  return cache;
}

Value CacheOfFunction(Value function) {
  const Value stored = GetOr(LoadShared(caches_by_function), function, kAbsent);
  if (stored != kAbsent) return stored;
  const Value parts = DescribeProtocolMethod(function);
  if (parts.IsNil()) return kNil;
  return SetCacheOfFunction(function,
                            NewMethodImplCache(Nth(parts, 0), Nth(parts, 1), Nth(parts, 2)));
}

namespace {

constexpr Member kCacheMembers[] = {
    KILN_MEMBER("new(Symbol, IPersistentMap, Keyword)", NewMethodImplCache),
    KILN_MEMBER("Symbol sym", MethodImplCacheSymbol),
    KILN_MEMBER("IPersistentMap protocol", MethodImplCacheProtocol),
    KILN_MEMBER("Keyword methodk", MethodImplCacheKeyword),
};
constexpr Member kFunctionMembers[] = {
    KILN_MEMBER("MethodImplCache __methodImplCache", CacheOfFunction),
    KILN_MEMBER("MethodImplCache __methodImplCache(MethodImplCache)", SetCacheOfFunction),  // set!
};

constexpr HostClass kClasses[] = {KILN_CLASS(kMethodImplCacheType, kCacheMembers),
                                  KILN_CLASS(kAFunctionType, kFunctionMembers)};

}  // namespace

KILN_MODULE(MethodImplCache, kClasses);

}  // namespace kiln
