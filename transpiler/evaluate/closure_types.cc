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

// Any allocation may call AddSpare, so none is made under this.
constinit Mutex spares_mutex;
constinit ClosureType* spares = nullptr;

void AddSpare(void* cell) {
  auto* dead = static_cast<ClosureType*>(cell);
  *dead = {static_cast<const Type&>(*dead)};  // lets go of the tree and the code
  const Locked locked(spares_mutex);
  dead->next_spare = std::exchange(spares, dead);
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
  if (const auto& interfaces = *GcNew<GcVector<const Type*>>(PrimitiveInterfacesOf(function));
      !interfaces.empty()) {
    // Caches do depend on these, so such a type lasts.
    auto* type = new (AllocateRoot(sizeof contents)) ClosureType(contents);
    type->set_listed_interfaces(interfaces);
    return type;
  }
  ClosureType* made = TakeSpare();
  if (made == nullptr) made = GcNew<ClosureType>();
  *made = contents;
  ReleaseWhenCollected(made, AddSpare);
  return made;
}

}  // namespace kiln
