#include "transpiler/emit/local_views.h"

#include <algorithm>
#include <set>

#include "transpiler/emit/spelling.h"
#include "transpiler/ir/graph.h"

namespace kiln::emit {
namespace {

using ir::Instruction;
using ir::Op;

// The runtime's names have a capital first or second, and other variables have `_` and a number.
bool MayBeTaken(const std::string& word) {
  const auto starts_number = [](char a, char b) { return a == '_' && std::isdigit(b) != 0; };
  return std::isupper(word[0]) != 0 || (word[0] == 'k' && std::isupper(word[1]) != 0) ||
         word.ends_with("_t") || std::ranges::adjacent_find(word, starts_number) != word.end() ||
         IsReserved(word) || word == "sites" || word == "thrown" || word == "typeof";
}

// `%1` is `arg1`, `%&` is `rest` and `%0` is `closure`.
std::string StemOf(const std::string& name) {
  if (name == "%0") return "closure";
  if (name == "%&") return "rest";
  return Stem(name.starts_with('%') ? "arg" + name.substr(1) : name);
}

}  // namespace

LocalViews::LocalViews(const ir::Function& function) {
  std::map<std::string, std::set<ir::ValueType>> types;
  std::map<std::string, const Instruction*> parameter_named;
  const ir::Instructions& parameters = function.entry()->parameters;
  ForEachInstruction(function, [&](const Instruction& instruction) {
    if (instruction.op != Op::kBind) return;
    types[instruction.name].insert(instruction.type);
    const Instruction* value = instruction.operands[0];
    if (value->op == Op::kRelease) value = value->operands[0];
    if (std::ranges::count(parameters, value) != 0 && value->name == instruction.name) {
      // Of two with one name the first, which has been read by the time that its view changes.
      parameter_named.emplace(instruction.name, value);
    }
  });

  // In two rounds, so that `line` keeps its spelling beside `*line*`.
  for (const bool is_spelled_alike : {true, false}) {
    for (const auto& [name, its_types] : types) {
      if ((StemOf(name) == name) != is_spelled_alike) continue;
      View& view = views_[name] = {NewVariable(name)};
      const Instruction* parameter = parameter_named[name];
      if (parameter == nullptr) continue;
      // A primitive parameter cannot show a later local of another type.
      if (parameter->type == ir::ValueType::kObject || its_types.size() == 1) {
        view.parameter = parameter;
      }
      parameters_[parameter] = view.parameter != nullptr ? view.variable : NewVariable(name);
    }
  }
}

std::string LocalViews::NewVariable(const std::string& name) {
  std::string variable = StemOf(name);
  if (MayBeTaken(variable)) variable += "_";
  while (!names_by_variable_.emplace(variable, name).second) variable += "_";
  return variable;
}

std::string LocalViews::ParameterName(const Instruction& parameter) const {
  const auto found = parameters_.find(&parameter);
  return found != parameters_.end() ? found->second : "";
}

void LocalViews::Declare(CodeWriter& code) const {
  if (views_.empty()) return;
  std::string table;
  std::string keeps = "debug::KeepInMemory(names$);";
  for (const auto& [variable, name] : names_by_variable_) {
    table += variable + " " + name + "\n";
    keeps += " debug::KeepInMemory(&" + variable + ");";
  }
  code.Line("static constexpr char names$[] = " + Quote(table) + ";");
  for (const auto& [name, view] : views_) {
    if (view.parameter == nullptr) code.Line("Value " + view.variable + " = debug::kOutOfScope;");
  }
  code.Line(keeps);
}

std::string LocalViews::Show(const Instruction& show, const std::string& variable) const {
  // The code that binds a name may have been dropped as unreachable.
  const auto found = views_.find(show.name);
  if (found == views_.end()) return "";
  const View& view = found->second;
  const std::string target = view.variable + " = ";
  if (show.shown == nullptr) return target + "debug::kOutOfScope";
  if (show.shown->type == ir::ValueType::kObject) return target + "debug::ViewOf(" + variable + ")";
  const bool is_unboxed =
      view.parameter != nullptr && view.parameter->type != ir::ValueType::kObject;
  return target + (is_unboxed ? variable : BoxExpression(show.shown->type, variable));
}

}  // namespace kiln::emit
