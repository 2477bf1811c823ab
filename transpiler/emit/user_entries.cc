#include "transpiler/emit/user_entries.h"

#include <algorithm>

#include "runtime/core/host/selector.h"
#include "runtime/core/text/utf8.h"
#include "runtime/core/user_slots.h"
#include "transpiler/emit/instruction_writer.h"

namespace kiln::emit {
namespace {

using ir::ValueType;

struct Slot {
  SlotId id;
  const char* field;
  std::string_view method;
  ValueType result;
  size_t arity;  // counting the instance; 0 if a parameter is primitive
};

template <typename Result>
constexpr ValueType kResultType = std::is_same_v<Result, Value>     ? ValueType::kObject
                                  : std::is_same_v<Result, bool>    ? ValueType::kBoolean
                                  : std::is_same_v<Result, int64_t> ? ValueType::kInt
                                                                    : ValueType::kChar;

template <typename... Parameters>
constexpr size_t kBoxedArity =
    std::conjunction_v<std::is_same<Parameters, Value>...> ? 1 + sizeof...(Parameters) : 0;

constexpr Slot kSlots[] = {
#define KILN_SLOT(result, slot, jvm_name, ...) \
  {SlotId::slot, #slot, jvm_name, kResultType<result>, kBoxedArity<__VA_ARGS__>},
#include "runtime/core/slots.def"
#undef KILN_SLOT
};

bool TakesOnlyObjects(const ir::Function& method) {
  return method.family->is_static && !method.is_variadic &&
         std::ranges::none_of(method.parameter_types, ir::IsPrimitiveType);
}

// A trampoline checks some results, and a map entry's `key` and `val` have other names.
bool CanFill(const Slot& slot, const UserType& type, const ir::Function& method) {
  return slot.arity == ArityOf(method) && slot.result == method.result &&
         user_slots::ResultClassOf(slot.id, type) == nullptr && slot.id != SlotId::key &&
         slot.id != SlotId::val;
}

}  // namespace

std::string WriteUserEntries(const ir::TypeDefinition& definition, const std::string& name,
                             Symbols& symbols, CodeWriter& data) {
  const UserType& type = *definition.type;
  if (type.form != ClassForm::kPlain || !IsUserType(&type)) return "{}";
  std::string slots;
  std::string entries;
  for (const auto& [selector, family] : definition.methods) {
    const ir::Function& method = *family->arities.front();
    if (!IsPlainSelector(selector) || !TakesOnlyObjects(method)) continue;
    const std::string method_name = ToUtf8(selector.As<Name>()->name);
    const size_t argument_count = ArityOf(method) - 1;
    if (method_name == "invoke" && type.Implements(Interface::kIFn) &&
        method.result == ValueType::kObject && argument_count <= kMaxDirectArguments) {
      entries += "entries.calls.invoke" + std::to_string(argument_count) + " = " +
                 symbols.Function(method) + "; ";
    }
    for (const Slot& slot : kSlots) {
      if (type.kind == TypeKind::kUser && slot.method == method_name &&
          CanFill(slot, type, method)) {
        slots += "slots." + std::string(slot.field) + " = " + symbols.Function(method) + "; ";
      }
    }
  }
  if (!slots.empty()) {
    data.Line("constexpr Slots slots$" + name + " = [] { Slots slots = kTrampolines; " + slots +
              "return slots; }();");
    entries += "entries.slots = &slots$" + name + "; ";
  }
  return entries.empty() ? "{}" : "[] { UserEntries entries; " + entries + "return entries; }()";
}

}  // namespace kiln::emit
