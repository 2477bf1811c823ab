#include "transpiler/analyze/load_failures.h"

#include "transpiler/tree/forms.h"

namespace kiln {
namespace {

Value causes;  // by namespace name

}  // namespace

void NoteLoadFailure(Value ns, const std::string& cause) {
  causes = Assoc(causes, ToString(ns), NewString(cause));
}

std::string DescribeLoadFailure(Value ns) {
  const Value cause = Get(causes, ToString(ns));
  if (cause.IsNil()) return "";
  return "the namespace " + StrText(ns) + " cannot be loaded: " + StrText(cause);
}

}  // namespace kiln
