// The `sites` of one generated function and the marks that refer to them, from which the runtime
// makes stack traces (runtime/core/site.h).
#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "transpiler/emit/code_writer.h"
#include "transpiler/ir/ir.h"

namespace kiln::emit {

class SiteTable {
 public:
  SiteTable(const ir::Unit& unit, const ir::Function& function, CodeWriter& code);

  // Begins the function's body.
  void Write();
  // Precedes the code of each instruction.
  void Mark(const ir::Instruction& instruction);
  // The in-line function to write for this call, which marks only its own slow path; else empty.
  std::string_view ShortPath(const ir::Instruction& instruction) const;
  // The last argument of a ShortPath.
  std::string Marking(const ir::Instruction& call) const;

 private:
  size_t AddCall(const ir::Line& line, const ir::Function* callee);
  std::string Fields(const ir::Family* family, int line) const;

  const ir::Unit& unit_;
  const ir::Function& function_;
  CodeWriter& code_;
  bool is_cold_;
  std::vector<std::string> rows_;
  std::map<std::string, size_t> index_of_row_;
  std::vector<size_t> index_of_instruction_;  // 0 for one that has no mark
  size_t current_ = 0;
};

}  // namespace kiln::emit
