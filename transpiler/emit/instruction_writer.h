// One IR instruction as one C++ statement. C++ does not order the arguments of a call, so only what
// has no effect is nested: constants and boxing.
#pragma once

#include <optional>
#include <set>
#include <string>
#include <vector>

#include "transpiler/emit/code_writer.h"
#include "transpiler/emit/constant_pool.h"
#include "transpiler/emit/local_views.h"
#include "transpiler/emit/lookup_groups.h"
#include "transpiler/emit/site_table.h"

namespace kiln::emit {

class InstructionWriter {
 public:
  InstructionWriter(const ir::Function& function, Symbols& symbols, ConstantPool& pool,
                    const SiteTable& sites, CodeWriter& code);

  // Begins the function's body.
  void DeclareViews();
  // What the declaration of a variable of this C++ type starts with.
  std::string Declarator(std::string_view type) const;
  // An expression for a value: a variable, a constant, or a conversion of one.
  std::string Operand(const ir::Instruction& value);
  // Writes an instruction that is no terminator.
  void Write(const ir::Instruction& instruction);
  // Follows the declaration of a value's variable.
  void Hold(const ir::Instruction& value);

 private:
  std::string Variable(const ir::Instruction& value);
  std::string Constant(const ir::Instruction& constant);
  std::vector<std::string> Operands(const ir::Instruction& instruction, size_t first = 0);
  std::string Call(const std::string& function, const ir::Instruction& instruction);
  std::string Items(const ir::Instruction& instruction, size_t first = 0);
  std::string ScratchItems(const ir::Instruction& instruction, size_t first = 0);
  std::string Expression(const ir::Instruction& instruction);
  std::string LookUp(const ir::Instruction& lookup);
  std::string HostCall(const ir::Instruction& call);
  std::string ClassTest(const ir::Instruction& test);
  std::string ClosureOf(const ir::Instruction& instruction, const ir::Instruction& closure);
  bool IsConstruction(const ir::Instruction& instruction) const;
  void WriteStores(const ir::Instruction& instruction);

  const ir::Function& function_;
  Symbols& symbols_;
  ConstantPool& pool_;
  const SiteTable& sites_;
  CodeWriter& code_;
  bool prefers_small_code_;
  LookUpGroups lookup_groups_;
  std::optional<LocalViews> views_;  // in code for a debugger
  std::vector<bool> is_used_;
  std::vector<std::string> variables_;
  size_t variable_count_ = 0;
  // Releases that are written after their user's allocation, which would save them in registers.
  std::set<const ir::Instruction*> awaits_allocation_;
  std::string array_to_release_;  // after the statement that is being written
};

// Whether a value is a nested expression, and has no variable.
bool IsWrittenAtItsUse(const ir::Instruction& value);

// The most arguments for which Calls has an entry of its own.
inline constexpr size_t kMaxDirectArguments = 4;

}  // namespace kiln::emit
