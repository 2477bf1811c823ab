// Caches remember a Type by an address that the collector does not see, so its memory must never
// go to a different kind of type. These types differ only in their names and arities, on which no
// cache depends. So a dead one is not freed, but waits to become the next.
#include "transpiler/evaluate/closure_types.h"

#include <utility>

#include "runtime/core/call.h"
#include "runtime/core/collector.h"
#include "runtime/core/gc_containers.h"
#include "runtime/core/sync.h"

namespace kiln {
namespace {

struct ReusableType {
  Type type;
  ReusableType* next_spare;
};

// Any allocation may call AddSpare, so none is made under this.
constinit Mutex spares_mutex;
constinit ReusableType* spares = nullptr;

void AddSpare(void* cell) {
  auto* dead = static_cast<ReusableType*>(cell);
  const Locked locked(spares_mutex);
  dead->next_spare = std::exchange(spares, dead);
}

ReusableType* TakeSpare() {
  const Locked locked(spares_mutex);
  return spares == nullptr ? nullptr : std::exchange(spares, spares->next_spare);
}

}  // namespace

const Type* NewClosureType(std::string_view name, const Calls& calls) {
  auto* text = static_cast<char*>(AllocatePointerFree(name.size() + 1));
  text[name.copy(text, name.size())] = '\0';
  ReusableType* made = TakeSpare();
  if (made == nullptr) made = GcNew<ReusableType>();
  *made = {FunctionType(text, calls), nullptr};
  ReleaseWhenCollected(made, AddSpare);
  return &made->type;
}

}  // namespace kiln
