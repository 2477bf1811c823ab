// What a debugger shows of a function: one C++ variable, a *view*, for each name that its locals
// have. The code never reads a view. It only points it at the local that the name means from there
// on, so shadowing needs no C++ scopes, in each of which gdb would set a line's breakpoint again.
// runtime/debug/locals.h has the other half.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "transpiler/emit/code_writer.h"
#include "transpiler/ir/ir.h"

namespace kiln::emit {

class LocalViews {
 public:
  explicit LocalViews(const ir::Function& function);

  // A parameter is the view of its own name. Empty for one that is not shown.
  std::string ParameterName(const ir::Instruction& parameter) const;
  // Begins the function's body.
  void Declare(CodeWriter& code) const;
  // The statement for a kShow. `variable` is that of the local, if there is one.
  std::string Show(const ir::Instruction& show, const std::string& variable) const;

 private:
  struct View {
    std::string variable;
    const ir::Instruction* parameter = nullptr;
  };

  std::string NewVariable(const std::string& name);

  std::map<std::string, View> views_;  // by Clojure name
  std::map<const ir::Instruction*, std::string> parameters_;
  std::map<std::string, std::string> names_by_variable_;
};

}  // namespace kiln::emit
