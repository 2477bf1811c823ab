#include "transpiler/analyze/function_forms.h"

#include "runtime/core/declared_world.h"
#include "runtime/core/state/namespace.h"
#include "transpiler/tree/forms.h"

namespace kiln {
namespace {

// By class name. A later function of that name takes the place of an earlier one.
Value indices;

GcVector<FunctionForm>& Remembered() {
  static auto& all = *new (AllocateRoot(sizeof(GcVector<FunctionForm>))) GcVector<FunctionForm>;
  return all;
}

}  // namespace

void RememberFunctionForm(const ast::Fn& node, Value form) {
  if (declared_world == nullptr) return;
  indices = Assoc(indices, node.class_name, Fixnum(Remembered().size()));
  Remembered().push_back({&node, form, CurrentNamespace()});
}

const FunctionForm* FindFunctionForm(Value function) {
  const Value index = Get(indices, NewString(TypeOf(function)->name));
  if (index.IsNil()) return nullptr;
  const FunctionForm& found = Remembered()[index.AsFixnum()];
  const bool is_its_form = found.node->closure_type == TypeOf(function);
  return is_its_form && found.node->captures.empty() ? &found : nullptr;
}

}  // namespace kiln
