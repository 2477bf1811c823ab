// What the analyzer asks of whoever is loading the code: a target's build, or the evaluator.
#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "runtime/core/call.h"
#include "runtime/macros/compiler_exception.h"
#include "transpiler/analyze/extension.h"
#include "transpiler/analyze/load_order.h"
#include "transpiler/diagnostics/diagnostic.h"
#include "transpiler/tree/facts.h"
#include "transpiler/tree/source_form.h"

namespace kiln {

// What a target's code does with vars. Each is "ns/name".
struct Findings {
  struct Call {
    Var* var;
    size_t argument_count;
    CompileError error;
  };

  std::set<std::string> open;
  std::set<std::string> redefined;
  std::map<std::string, int> definitions;
  // How often `#'v` is used as a value, and the qualified symbols that are quoted.
  std::map<std::string, int> passed;
  std::set<std::string> quoted;
  // Calls that are mistakes unless the var turns out to be open, or to take these arguments.
  std::vector<Call> doubtful_calls;
  std::vector<std::string> warnings;
  std::set<std::string> distinct_warnings;  // a loop may be analyzed more than once
  std::set<UnsupportedUse> unsupported;
  // The namespaces that calls of `require` and its kin name, and that load only at run time.
  std::set<std::string> required_later;
  LoadOrder load_order;
};

class Environment {
 public:
  virtual ~Environment() = default;

  virtual void WillAnalyze(SourceForm& /*source*/) {}
  // Takes each top-level form as soon as it is analyzed.
  virtual void Accept(ast::TopLevel* form) = 0;
  // Called for each var that code names, before its facts are read.
  virtual void WillUse(Var* var) = 0;
  virtual void WillUse(const TypeFacts& /*type*/) {}
  // Called before a `def` interns this name in *ns*.
  virtual void WillDefine(Value /*name*/, Position /*position*/) {}
  virtual void Defined(const TypeFacts& /*type*/) {}
  virtual void Defined(const HostMember& /*member*/) {}
  // Runs the earlier top-level forms that have not run, as code that the user wrote is about to.
  virtual void CatchUp() {}
  // Calls a macro or an :inline that is not core's.
  virtual Value RunMacro(Value macro, Value arguments) { return Apply(macro, arguments); }
  // Carries out a top-level call of `require` or its kin, and adds what is left of it for run time
  // to `loads`. False if the call is to stay as it is. Throws DirectiveError.
  // A forgiving call, as in a `try`, may also load an indirect dependency.
  virtual bool RunDirective(const std::string& /*name*/, Value /*arguments*/, Position /*position*/,
                            bool /*is_forgiving*/, ast::Nodes& /*loads*/) {
    return false;
  }

  // What analyzes the file's `cpp/` forms, started on first use. Null where code is only evaluated.
  virtual Extension* StartExtension() { return nullptr; }

  Findings* findings = nullptr;  // null unless the code is being compiled
  // What the JVM would throw in place of the latest CompileError, where that is known.
  CompilerFailure failure;
  bool is_eval = false;  // mistakes are thrown to the program, and so must be the JVM's
  bool is_lenient = false;
  bool is_imported = false;
  bool notes_origins = false;  // for coverage
  bool skips_rest = false;     // set once no later form of the file can ever run
  bool defers_bodies = false;
  bool leaves_cpp_to_run_time = false;  // the code is loaded only for its macros
  bool reuses_types = false;  // the types that this code defines may have been made already
};

}  // namespace kiln
