#include "transpiler/load/class_files.h"

#include "runtime/core/thread_context.h"
#include "runtime/dynamic/mappings.h"
#include "transpiler/bytecode/class_path.h"
#include "transpiler/tree/children.h"
#include "transpiler/tree/forms.h"
#include "transpiler/tree/nodes.h"

namespace kiln {
namespace {

// The program goes on calling into it until the process ends.
bytecode::ClassPath* class_path = nullptr;

std::vector<std::string>& WantedClasses() {
  static auto& names = *new std::vector<std::string>;
  return names;
}

// A constant that is given to Class/forName or to a class loader names its class as a symbol would.
void ReachLookedUpClasses(const ast::Node& node) {
  CheckStack();
  for (const ast::Node* child : ChildrenOf(node)) ReachLookedUpClasses(*child);
  if (node.kind != ast::Kind::kHostCall) return;
  const auto& call = node.As<ast::HostCall>();
  if (call.member->name != "forName" && call.member->name != "loadClass" &&
      call.member->name != "classForName") {
    return;
  }
  for (const ast::Node* argument : call.arguments) {
    if (IsConstant(argument) && IsString(ConstantValue(argument))) {
      DefineFromClassFile(ToUtf8(ConstantValue(argument)));
    }
  }
}

void AddUnit(bytecode::ClassUnit& unit, AnalyzedTarget& target) {
  bytecode::ClassPath::TranslateAll(unit);
  for (const ast::Node* form : unit.analyzed->forms) ReachLookedUpClasses(*form);
  unit.analyzed->source_index = target.sources.size();
  target.sources.push_back(unit.source_path);
  target.units.push_back(unit.analyzed);
  target.declarations.push_back({.name = ToUtf8(unit.analyzed->ns_name),
                                 .required = {unit.required.begin(), unit.required.end()}});
  target.unsupported.merge(unit.findings.unsupported);
}

}  // namespace

void UseClassFiles(std::function<std::string(const std::string& entry)> find_file,
                   std::vector<std::string> wanted) {
  class_path = new bytecode::ClassPath(std::move(find_file));
  WantedClasses() = std::move(wanted);
}

bool DefineFromClassFile(std::string_view name) {
  if (class_path == nullptr) return false;
  // Kiln's own class comes first, as does one that Clojure code has defined.
  const Type* known = FindLoadedClass(name);
  const AnalysisLock lock;
  return known != nullptr ? class_path->Find(*known) != nullptr : class_path->Define(name);
}

void AddClassUnits(Dependencies& dependencies, AnalyzedTarget& target) {
  if (class_path == nullptr) return;
  for (const std::string& name : WantedClasses()) FindClass(name);
  for (const AnalyzedUnit* unit : target.units) {
    for (const ast::Node* form : unit->forms) ReachLookedUpClasses(*form);
  }
  for (size_t i = 0; i < class_path->units().size(); ++i) {
    bytecode::ClassUnit& unit = class_path->units()[i];
    const bool is_compiled = dependencies.Find(ToUtf8(unit.analyzed->ns_name)) != nullptr;
    if (!unit.classes.empty() && !is_compiled) AddUnit(unit, target);
  }
  for (const auto& [name, refusal] : class_path->refusals()) target.unsupported.insert(refusal);
}

}  // namespace kiln
