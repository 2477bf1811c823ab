// Analyzing the sources of one target, each namespace after those that it requires.
#include "transpiler/load/target.h"

#include <algorithm>
#include <map>
#include <utility>

#include "runtime/core/heap/weak_table.h"
#include "runtime/core/state/loaded_libs.h"
#include "runtime/dynamic/directives.h"
#include "runtime/java/io/standard_streams.h"
#include "transpiler/analyze/load_failures.h"
#include "transpiler/load/class_files.h"
#include "transpiler/load/clock_twin.h"
#include "transpiler/load/data_readers.h"
#include "transpiler/load/declared.h"
#include "transpiler/load/form_effects.h"
#include "transpiler/load/target_session.h"
#include "transpiler/load/uses.h"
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

// For a `require` of a namespace that may be under way.
void TargetSession::ResolveCycle(Value symbol) {
  const std::string name = StrText(symbol);
  const auto latest = std::find(under_way_.rbegin(), under_way_.rend(), name);
  if (latest == under_way_.rend() || own_.at(name).is_past_ns_form) return;
  const auto start = std::prev(latest.base());
  // The cycle is sound from one of its other namespaces, and the analysis only happened to begin
  // here. This one has defined nothing yet, so it can begin again, and its first analysis is
  // dropped.
  if (std::any_of(start, under_way_.end(),
                  [&](const std::string& step) { return own_.at(step).is_past_ns_form; })) {
    return AnalyzeNamespace(name);
  }
  std::string cycle;
  for (auto step = start; step != under_way_.end(); ++step) cycle += *step + " -> ";
  throw DirectiveError{symbol, &kExceptionType,
                       "namespaces require one another in a cycle: " + cycle + name +
                           "; move what they share to a namespace that requires none of them"};
}

void TargetSession::CheckRequirable(Value symbol, bool is_forgiving) {
  const std::string name = StrText(symbol);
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
  const Activity activity(Activity::kRunning);
  OwnNamespace& own = own_[name] = {};
  own.declarations.name = name;
  // Two imports may compile one namespace, and must then give the same code.
  if (!options_.is_import() && !options_.is_bundled) own.notes.salt = options_.label;
  under_way_.push_back(name);
  const LoadingState state(NamespaceNamed(KILN_SYMBOL("user")), kNil, kFalse);
  AnalyzeUnit(sources_.IndexOf(name), name, NamespacePath(name), false);
  under_way_.pop_back();
  if (std::exchange(own.is_finished, true)) return;
  Value directory = DirectoryOf(NamespaceNamed(MakeSymbol(name)));
  Value once = NewVector({});
  for (const size_t index : own.sources) {
    for (const Var* var : VarsDefinedOnce(units_[index]->forms)) {
      if (StrText(var->ns_name) == name) once = Conj(once, NewSymbol(kNil, var->name));
    }
  }
  if (Count(once) > 0 && !options_.is_bundled) {
    directory = Assoc(directory, KILN_KEYWORD("once"), once);
  }
  units_[sources_.IndexOf(name)]->directory = directory;
  finished_.push_back(name);
}

void TargetSession::AddGuest(OwnNamespace& host, Var* var) {
  if (guest_vars_.insert(var).second) host.guests[StrText(var->ns_name)].push_back(var);
}

void TargetSession::AdoptStrayVars(OwnNamespace& host) {
  for (const Value ns : Each(AllNamespaces())) {
    if (own_.contains(StrText(ns))) continue;
    for (const Value entry : Each(ns.As<Namespace>()->mappings)) {
      Var* var = Val(entry).Is(kVarType) ? Val(entry).As<Var>() : nullptr;
      if (var != nullptr && !first_vars_.contains(var) && !dependency_set_.Declares(var) &&
          IsInternedIn(var, ns)) {
        AddGuest(host, var);
      }
    }
  }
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
  if (const std::string failure = DescribeLoadFailure(NamespaceNamed(symbol)); !failure.empty()) {
    Throw(NewThrowable(kFileNotFoundExceptionType, NewString(failure)));
  }
  if (dependency_set_.IsDeclared(name)) dependency_set_.NoteRequired(name);
  NoteLoadedLib(MakeSymbol(name));
  return true;
}

bool TargetSession::LoadPath(const std::string& stem) {
  const SourcePath source = FindSource(stem);
  if (source.path.empty()) return false;
  DependencySources& sources = dependency_set_.sources();
  if (!sources.is_loading()) throw NotAtBuildTime{"it loads a path that it computes"};
  sources.LoadPart(source);
  return true;
}

void TargetSession::NeedValueOf(Var* var) {
  dependency_set_.NeedValueOf(var);
  const bool is_only_elsewhere =
      IsCoreVar(var) || (dependency_set_.Declares(var) && !own_.contains(StrText(var->ns_name)));
  if (guest_vars_.contains(var) || !is_only_elsewhere) build_time_.CatchUp();
  if (HasFlag(var, kVarDeferred)) build_time_.CheckKnown(var);
}

void TargetSession::NeedFactsOf(Var* var) {
  NoteName(var);
  if (FactsOf(var).needs_source) dependency_set_.NeedValueOf(var);
}

void TargetSession::NeedBody(const ast::Fn& function, ast::Arity& arity) {
  if (!dependency_set_.sources().CompleteArity(function, arity)) Session::NeedBody(function, arity);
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
    const size_t slash = name.find('/');
    if (find_var(name) == nullptr &&
        !damage_.excuses.Covers(name.substr(0, slash), name.substr(slash + 1))) {
      damage_.mistakes.Add({"",
                            {},
                            "the `redefinable` of " + options_.label + " lists " + name +
                                ", but there is no such var",
                            "Write each as namespace/name."});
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

void TargetSession::Describe(const std::string& name, LoadedTarget& target) {
  OwnNamespace& own = own_.at(name);
  const Value ns = NamespaceNamed(MakeSymbol(name));
  own.declarations.loads_at_start =
      Get(ns.As<Namespace>()->declared_meta, KILN_KEYWORD("kiln/autoload")).IsTruthy();
  for (const size_t index : own.sources) target.units.push_back(units_[index]);
  for (Var* var : InternedVars(ns)) {
    own.declarations.vars.push_back(DescribeVar(FactsOf(var), target.open_vars));
    if (namespace_changers_.contains(var)) own.notes.namespace_changers.insert(VarName(var));
    // A function that is analyzed late would meet the macro's last definition.
    own.notes.expands_in_order |=
        HasFlag(var, kVarMacro) && target.redefined_vars.contains(VarName(var));
  }
  for (const TypeFacts* facts : own.types) own.declarations.types.push_back(DescribeType(*facts));
  for (const auto& [guest_name, vars] : own.guests) {
    if (own_.contains(guest_name)) continue;
    GuestNamespace& guest = own.notes.guests.emplace_back(GuestNamespace{guest_name, {}});
    for (Var* var : vars) guest.vars.push_back(DescribeVar(FactsOf(var), target.open_vars));
    std::ranges::sort(guest.vars, {}, &VarDeclaration::name);
  }
  target.declarations.push_back(std::move(own.declarations));
  own.notes.environment = options_.settings.environment;
  target.notes[name] = std::move(own.notes);
}

void TargetSession::AnalyzeSources() {
  for (const Value ns : Each(AllNamespaces())) {
    for (const Var* var : InternedVars(ns)) first_vars_.insert(var);
  }
  for (const std::string& path : dependencies_.DataReaderFiles()) LoadDataReaders(path);
  for (const std::string& path : options_.sources) {
    if (IsDataReaderFile(path)) data_readers_ = Conj(LoadDataReaders(path), data_readers_);
  }
  for (const std::string& name : suppliers_) MakeKnown(name);
  const std::vector<std::string> roots = sources_.FindRoots();
  for (const std::string& name : roots) MakeKnown(name);
  for (const std::string& name : roots) {
    const auto own = own_.find(name);
    if (own == own_.end()) continue;
    if (const std::optional<CompileError>& error = own->second.error) damage_.mistakes.Add(*error);
  }
  while (!findings_.required_later.empty()) {
    const std::string name =
        findings_.required_later.extract(findings_.required_later.begin()).value();
    if (sources_.Has(name)) MakeKnown(name);
  }
  if (!options_.is_import()) {
    for (size_t i = 0; i < units_.size(); ++i) {
      if (units_[i] == nullptr) sources_.NoteUnloaded(i);
    }
  }
}

void TargetSession::CheckDoubtfulCalls(const AnalyzedTarget& target) {
  for (const Findings::Call& call : findings_.doubtful_calls) {
    const VarFacts& facts = FactsOf(call.var);
    if (facts.signatures.empty() || facts.SignatureFor(call.argument_count) != nullptr ||
        target.open_vars.contains(VarName(call.var))) {
      continue;
    }
    CompileError error = call.error;
    error.message += ", which takes " + facts.DescribeArities();
    damage_.mistakes.Add(error, CauseInExpansion(error));
  }
}

LoadedTarget TargetSession::Analyze() {
  Start();
  Watchdog::SayFirst("");
  LoadedTarget target{{.sources = options_.sources, .is_for_coverage = options_.is_for_coverage}};
  try {
    AnalyzeSources();
    FindOpenVars(target);
    CheckDoubtfulCalls(target);
  } catch (const CompileError& error) {
    damage_.mistakes.Add(error);
  } catch (...) {
    damage_.mistakes.ThrowIfAny();
    throw;
  }
  // An import has a warning for each of these errors.
  damage_.mistakes.ThrowIfAny(options_.is_import() ? std::vector<std::string>()
                                                   : findings_.warnings);
  for (const std::string& name : finished_) Describe(name, target);
  target.digests = form_digests_.Finish(target.notes);
  target.cpp_code = std::move(cpp_code_);
  target.warnings = std::move(findings_.warnings);
  target.unsupported = std::move(findings_.unsupported);
  AddClassUnits(dependencies_, target);
  target.member_names = UserMemberNames();
  return target;
}

LoadedTarget AnalyzeTarget(const TargetOptions& options, Dependencies& dependencies) {
  StartRuntime();
  EnterBuildWorld(options.settings, options.label);
  WeakTable::KeepEverything();  // The passes hold keywords where the collector does not look.
  struct Silence {
    bool was_discarding = DiscardStandardOutput(true);
    ~Silence() { DiscardStandardOutput(was_discarding); }
  } const silence;
  const AllowingTwin allowing_twin;
  try {
    return TargetSession(options, dependencies).Analyze();
  } catch (const NotAtBuildTime& unavailable) {
    throw CompileError{"", {}, "code cannot run at build time: " + unavailable.reason};
  }
}

}  // namespace kiln
