// Caches remember a Type by an address that the collector does not see, so its memory must never
// go to a different kind of type. These types differ only in their names and arities, on which no
// cache depends. So a dead one is not freed, but waits to become the next.
#include "transpiler/evaluate/closure_types.h"

#include <utility>

#include "runtime/core/call.h"
#include "runtime/core/collector.h"
#include "runtime/core/gc_containers.h"
#include "runtime/core/sync.h"
#include "runtime/core/text/utf8.h"
#include "transpiler/tree/facts.h"
#include "transpiler/tree/primitive_interfaces.h"

namespace kiln {
namespace {

// Any allocation may call Reclaim, so none is made under this.
constinit Mutex spares_mutex;
constinit ClosureType* spares = nullptr;
// Caches do depend on primitive interfaces, so a dead type that has some is kept and never reused.
constinit ClosureType* retired = nullptr;

void Reclaim(void* cell) {
  auto* dead = static_cast<ClosureType*>(cell);
  *dead = {static_cast<const Type&>(*dead)};  // lets go of the tree and the code
  const Locked locked(spares_mutex);
  dead->next_spare = std::exchange(dead->listed_count == 0 ? spares : retired, dead);
}

ClosureType* TakeSpare() {
  const Locked locked(spares_mutex);
  return spares == nullptr ? nullptr : std::exchange(spares, spares->next_spare);
}

GcVector<const Type*> PrimitiveInterfacesOf(const ast::Fn& function) {
  const auto letter = [](const Type* type) {
    return type == &kPrimitiveLong ? 'L' : type == &kPrimitiveDouble ? 'D' : 'O';
  };
  GcVector<const Type*> interfaces;
  for (const ast::Arity* arity : function.arities) {
    std::string letters;
    for (const ast::Local* parameter : arity->parameters) letters += letter(parameter->type);
    if (const Type* interface = PrimitiveInterface(letters + letter(arity->result))) {
      interfaces.push_back(interface);
    }
  }
  return interfaces;
}

}  // namespace

const char* LastingCString(const std::string& text) { return Lasting(text + '\0').data(); }

const Type* NewClosureType(const ast::Fn& function, const Calls& calls, const char* file) {
  const ClosureType contents{
      FunctionType(LastingCString(ToUtf8(function.class_name)), calls), &function, file,
      static_cast<const evaluate::Code**>(Allocate(function.arities.size() * sizeof(void*) + 1))};
  const GcVector<const Type*> interfaces = PrimitiveInterfacesOf(function);
  ClosureType* made = interfaces.empty() ? TakeSpare() : nullptr;
  if (made == nullptr) made = GcNew<ClosureType>();
  *made = contents;
  made->set_listed_interfaces(interfaces);
  ReleaseWhenCollected(made, Reclaim);
  return made;
}

}  // namespace kiln
