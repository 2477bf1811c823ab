// Analyzing the sources of one target, each namespace after those that it requires.
#include "transpiler/load/target.h"

#include <algorithm>
#include <map>
#include <utility>

#include "runtime/core/heap/weak_table.h"
#include "runtime/dynamic/directives.h"
#include "runtime/java/io/standard_streams.h"
#include "transpiler/load/data_readers.h"
#include "transpiler/load/declared.h"
#include "transpiler/load/target_session.h"
#include "transpiler/tree/forms.h"
#include "transpiler/tree/nodes.h"

namespace kiln {
namespace {

ast::Node* NewBareDef(Var* var) {
  const Position position{1, 1};
  auto* node = NewNode<ast::Def>(ast::Kind::kDef, position, &kVarType);
  node->var = var;
  node->meta = NewConstant(NewArrayMap({}), position);
  return node;
}

}  // namespace

std::string TargetSession::FindFile(const std::string& name) {
  const std::string path = sources_.FindFile(name);
  return path.empty() ? dependencies_.FindSource(name) : path;
}

void TargetSession::CheckRequirable(Value symbol, bool is_forgiving) {
  const std::string name = StrText(symbol);
  const auto start = std::find(under_way_.begin(), under_way_.end(), name);
  if (start != under_way_.end()) {
    std::string cycle;
    for (auto step = start; step != under_way_.end(); ++step) cycle += *step + " -> ";
    throw DirectiveError{symbol, &kExceptionType,
                         "namespaces require one another in a cycle: " + cycle + name +
                             "; move what they share to a namespace that requires none of them"};
  }
  if (sources_.Has(name)) return;
  const Dependencies::Entry* entry = dependencies_.Find(name);
  if (const std::string import = entry == nullptr ? dependencies_.FindImportWith(name) : "";
      !import.empty() && !is_forgiving) {
    throw DirectiveError{symbol, &kExceptionType,
                         "the namespace " + name + " is in the jars of " + import +
                             ", which does not compile it; add it to that target's `namespaces`"};
  }
  if (entry != nullptr && !entry->is_direct && !is_forgiving) {
    throw DirectiveError{symbol, &kExceptionType,
                         "the namespace " + name +
                             " is only an indirect dependency; add the target"
                             " that compiles " +
                             entry->source_path + " to the `deps` of " + options_.label};
  }
}

bool TargetSession::MakeKnown(const std::string& name) {
  if (!sources_.Has(name)) return dependency_set_.Declare(name) != nullptr;
  if (!own_.contains(name)) AnalyzeNamespace(name);
  return true;
}

void TargetSession::AnalyzeNamespace(const std::string& name) {
  OwnNamespace& own = own_[name];
  own.declarations.name = name;
  under_way_.push_back(name);
  const LoadingState state(NamespaceNamed(KILN_SYMBOL("user")), kNil, kFalse);
  AnalyzeUnit(sources_.IndexOf(name), name, NamespacePath(name), false);
  units_[sources_.IndexOf(name)]->directory = DirectoryOf(NamespaceNamed(MakeSymbol(name)));
  under_way_.pop_back();
  own.is_finished = true;
  finished_.push_back(name);
}

void TargetSession::AddReachable(const std::string& name, std::set<std::string>& reachable) {
  if (name == kCore || !reachable.insert(name).second) return;
  const auto own = own_.find(name);
  const Dependencies::Entry* entry = own == own_.end() ? dependencies_.Find(name) : nullptr;
  if (own == own_.end() && entry == nullptr) return;
  const NamespaceDeclarations& declarations =
      entry != nullptr ? *entry->declarations : own->second.declarations;
  for (const std::string& required : declarations.required) AddReachable(required, reachable);
}

bool TargetSession::LoadNamespace(Value symbol) {
  const std::string name = StrText(symbol);
  if (name == kCore) return true;
  if (!MakeKnown(name)) return false;
  if (dependency_set_.IsDeclared(name)) dependency_set_.NoteRequired(name);
  return true;
}

bool TargetSession::LoadPath(const std::string& stem) {
  const SourcePath source = FindSource(stem);
  if (source.path.empty()) return false;
  if (!dependency_set_.IsLoadingSource()) throw NotAtBuildTime{"it loads a path that it computes"};
  dependency_set_.LoadPart(source);
  return true;
}

void TargetSession::NeedValueOf(Var* var) {
  const std::string home = StrText(var->ns_name);
  if (dependency_set_.IsDeclared(home)) {
    dependency_set_.NeedSource(home);
  } else if (home == kCore) {
    dependency_set_.NeedCoreState(var);
  } else {
    build_time_.CatchUp();
  }
  if (HasFlag(var, kVarDeferred)) build_time_.CheckKnown(var);
}

void TargetSession::NeedFactsOf(Var* var) {
  if (FactsOf(var).needs_source) dependency_set_.NeedSource(StrText(var->ns_name));
}

void TargetSession::NeedMethodsOf(const UserType& type) {
  const std::string home = StrText(FactsOfType(&type)->ns);
  if (dependency_set_.IsDeclared(home)) dependency_set_.NeedSource(home);
}

// Ahead-of-time compiled code may import a type without requiring its namespace.
void TargetSession::NeedClass(std::string_view name) {
  std::string home(name.substr(0, name.rfind('.')));
  std::replace(home.begin(), home.end(), '_', '-');
  if (home != kCore) MakeKnown(home);
}

void TargetSession::FindOpenVars(AnalyzedTarget& target) {
  const auto find_var = [](const std::string& name) -> Var* {
    const Value symbol = MakeSymbol(name);
    if (!IsQualified(symbol)) return nullptr;
    return FindInternedVar(NamespaceNamed(NewSymbol(kNil, symbol.As<Symbol>()->ns)),
                           NewSymbol(kNil, symbol.As<Symbol>()->name));
  };
  std::set<std::string>& open = target.open_vars = findings_.open;
  target.redefined_vars = findings_.redefined;
  target.links_nothing = options_.opens_all_vars;
  for (const std::string& ns_name : finished_) {
    for (Var* var : InternedVars(NamespaceNamed(MakeSymbol(ns_name)))) {
      if (options_.opens_all_vars) open.insert(VarName(var));
      if (ns_name == kCore || findings_.definitions.contains(VarName(var))) continue;
      // It comes from `intern`, which has to find the very var that compiled code reads.
      ast::Nodes& forms = units_[sources_.IndexOf(ns_name)]->forms;
      forms.insert(forms.begin(), NewBareDef(var));
      target.redefined_vars.insert(VarName(var));
    }
  }
  open.insert(target.redefined_vars.begin(), target.redefined_vars.end());
  for (const std::string& name : options_.redefinable) {
    if (find_var(name) == nullptr) {
      throw CompileError{"",
                         {},
                         "the `redefinable` of " + options_.label + " lists " + name +
                             ", but there is no such var",
                         "Write each as namespace/name."};
    }
    open.insert(name);
  }
  if (options_.is_bundled) return;
  for (const auto& [name, count] : findings_.passed) {
    if (count > 0) open.insert(name);
  }
  for (const std::string& name : findings_.quoted) {
    const Var* var = find_var(name);
    if (var != nullptr && !HasFlag(var, kVarMacro)) open.insert(name);
  }
}

AnalyzedTarget TargetSession::Analyze() {
  Start();
  for (const std::string& path : dependencies_.DataReaderFiles()) LoadDataReaders(path);
  for (const std::string& path : options_.sources) {
    if (IsDataReaderFile(path)) data_readers_ = Conj(LoadDataReaders(path), data_readers_);
  }
  for (const std::string& name : suppliers_) MakeKnown(name);
  for (const std::string& name : sources_.FindRoots()) MakeKnown(name);
  while (!findings_.required_later.empty()) {
    const std::string name =
        findings_.required_later.extract(findings_.required_later.begin()).value();
    if (sources_.Has(name)) MakeKnown(name);
  }
  for (size_t i = 0; i < units_.size() && !options_.is_import(); ++i) {
    if (units_[i] != nullptr || IsDataReaderFile(options_.sources[i])) continue;
    throw CompileError{options_.sources[i],
                       {1, 1},
                       "this file has no ns form, and no namespace of the target loads it"};
  }

  AnalyzedTarget target{.sources = options_.sources, .is_for_coverage = options_.is_for_coverage};
  FindOpenVars(target);
  for (const Findings::Call& call : findings_.doubtful_calls) {
    const VarFacts& facts = FactsOf(call.var);
    if (facts.signatures.empty() || facts.SignatureFor(call.argument_count) != nullptr ||
        target.open_vars.contains(VarName(call.var))) {
      continue;
    }
    CompileError error = call.error;
    error.message += ", which takes " + facts.DescribeArities();
    throw CompileError(std::move(error));
  }
  for (const std::string& name : finished_) {
    OwnNamespace& own = own_.at(name);
    const Value meta = NamespaceNamed(MakeSymbol(name)).As<Namespace>()->declared_meta;
    own.declarations.loads_at_start = Get(meta, KILN_KEYWORD("kiln/autoload")).IsTruthy();
    for (const size_t index : own.sources) target.units.push_back(units_[index]);
    for (Var* var : InternedVars(NamespaceNamed(MakeSymbol(name)))) {
      own.declarations.vars.push_back(DescribeVar(FactsOf(var), target.open_vars));
    }
    for (const TypeFacts* facts : own.types) {
      own.declarations.types.push_back(DescribeType(*facts));
    }
    target.declarations.push_back(std::move(own.declarations));
  }
  target.cpp_code = std::move(cpp_code_);
  target.warnings = std::move(findings_.warnings);
  target.unsupported = std::move(findings_.unsupported);
  target.member_names = UserMemberNames();
  return target;
}

AnalyzedTarget AnalyzeTarget(const TargetOptions& options, Dependencies& dependencies) {
  StartRuntime();
  WeakTable::KeepEverything();  // The passes hold keywords where the collector does not look.
  struct Silence {
    bool was_discarding = DiscardStandardOutput(true);
    ~Silence() { DiscardStandardOutput(was_discarding); }
  } const silence;
  try {
    return TargetSession(options, dependencies).Analyze();
  } catch (const NotAtBuildTime& unavailable) {
    throw CompileError{"", {}, "code cannot run at build time: " + unavailable.reason};
  }
}

}  // namespace kiln
