// A mark adds no instruction, but the C++ compiler will not move a load or a store across one. So
// only calls get marks, and code on primitives and arrays stays as free as it was.
#include "transpiler/emit/site_table.h"

#include <utility>

#include "runtime/core/site.h"
#include "runtime/core/text/munge.h"
#include "transpiler/emit/short_paths.h"
#include "transpiler/emit/spelling.h"
#include "transpiler/ir/graph.h"
#include "transpiler/ir/java_methods.h"
#include "transpiler/ir/program.h"

namespace kiln::emit {
namespace {

const ir::Family& Original(const ir::Family& family) {
  return family.original != nullptr ? Original(*family.original) : family;
}

// The JVM runs a variadic closure in doInvoke, by which libraries tell a wrapper from its caller.
std::string NameInTraces(const ir::Family& family) {
  const ir::Family& original = Original(family);
  const bool is_wrapper = !original.captures.empty() && original.arities.size() == 1 &&
                          original.arities[0]->is_variadic;
  return family.class_name + (is_wrapper ? "::doInvoke" : "");
}

bool NeedsMark(const ir::Instruction& instruction) {
  if (MayRunClojure(instruction) || instruction.op == ir::Op::kLoad) return true;
  if (instruction.op != ir::Op::kHostCall) return false;
  const HostMember& member = *instruction.member;
  const auto is_boxed = [](const Type* type) { return type->kind != TypeKind::kPrimitive; };
  return is_boxed(member.result) && (ir::IsArithmetic(member) || member.parameters.empty());
}

// Whether `callee` is only another way to run the function that calls it.
bool IsForwarding(const ir::Family* caller, const ir::Line& line, const ir::Function& callee) {
  const bool is_guarded = callee.general != nullptr && callee.general->guarded_version == &callee;
  return (is_guarded || callee.is_fallback) && caller != nullptr &&
         &Original(*caller) == &Original(*callee.family) &&
         (callee.is_fallback || line.number == callee.line);
}

}  // namespace

SiteTable::SiteTable(const ir::Unit& unit, const ir::Function& function, CodeWriter& code)
    : unit_(unit),
      function_(function),
      code_(code),
      is_cold_(IsCold(function)),
      rows_{"{" + Fields(function.family, function.line) + "}"},
      index_of_instruction_(function.instruction_limit()) {
  ForEachInstruction(function, [&](const ir::Instruction& instruction) {
    if (!NeedsMark(instruction)) return;
    index_of_instruction_[instruction.id] = AddCall(instruction.line, instruction.callee);
  });
}

void SiteTable::Write() {
  code_.Line(std::string(unit_.is_for_debugger ? "KILN_UNSHOWN " : "") +
             "static constexpr Site sites[" + std::to_string(rows_.size()) + "] = {" +
             CommaSeparated(rows_) + "};");
  if (rows_.size() == 1) code_.Prefix("KILN_AT(0); ");
}

void SiteTable::Mark(const ir::Instruction& instruction) {
  if (index_of_instruction_[instruction.id] == 0 &&
      EffectOf(instruction.op) != ir::Effect::kTerminator) {
    return;
  }
  // A mark inside ends by going back to site 0, which the other path must then be in too.
  const size_t index = ShortPath(instruction).empty() ? index_of_instruction_[instruction.id] : 0;
  if (std::exchange(current_, index) == index) return;
  code_.Prefix("KILN_AT(" + std::to_string(index) + "); ");
}

// A debugger would step into the marking function.
std::string_view SiteTable::ShortPath(const ir::Instruction& instruction) const {
  if (unit_.is_for_debugger || index_of_instruction_[instruction.id] == 0) return "";
  return ShortPathOf(instruction, is_cold_);
}

std::string SiteTable::Marking(const ir::Instruction& call) const {
  return "KILN_MARKING(" + std::to_string(index_of_instruction_[call.id]) + ")";
}

size_t SiteTable::AddCall(const ir::Line& line, const ir::Function* callee) {
  const ir::Inlining* inlining = line.inlining.get();
  const ir::Family* family = inlining != nullptr ? inlining->family : function_.family;
  const size_t outer = inlining != nullptr ? AddCall(inlining->call, nullptr) : 0;
  const bool is_hidden = callee != nullptr && IsForwarding(family, line, *callee);
  std::string row = "{" + Fields(family, is_hidden ? Site::kHidden : line.number) + ", sites + " +
                    std::to_string(outer);
  if (callee != nullptr && callee->family->unit == &unit_) {
    row += ", " + Quote(NameInTraces(*callee->family));
  }
  const auto [entry, is_new] = index_of_row_.emplace(row + "}", rows_.size());
  if (is_new) rows_.push_back(entry->first);
  return entry->second;
}

// The name, file and line. Code that was copied from another unit has mostly lost the last two.
std::string SiteTable::Fields(const ir::Family* family, int line) const {
  const bool is_own = family == nullptr || KeepsLinesIn(Original(*family), unit_);
  const std::string& path = is_own && family != nullptr ? Original(*family).unit->path : unit_.path;
  if (line != Site::kHidden && (line == 0 || !is_own)) line = Site::kUnknownLine;
  return CommaSeparated(
      {Quote(family != nullptr ? NameInTraces(*family) : Munge(unit_.ns_name) + "__init"),
       is_own ? Quote(path.substr(path.rfind('/') + 1)) : "nullptr", std::to_string(line)});
}

}  // namespace kiln::emit
