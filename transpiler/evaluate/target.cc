// Analyzing the sources of one target, each namespace after those that it requires.
#include "transpiler/evaluate/target.h"

#include <algorithm>
#include <map>
#include <optional>
#include <utility>

#include "runtime/core/weak_table.h"
#include "runtime/io/standard_streams.h"
#include "runtime/state/core_vars.h"
#include "runtime/state/directives.h"
#include "transpiler/analyze/analyzer.h"
#include "transpiler/analyze/forms.h"
#include "transpiler/analyze/nodes.h"
#include "transpiler/evaluate/core_index.h"
#include "transpiler/evaluate/data_readers.h"
#include "transpiler/evaluate/declared.h"
#include "transpiler/evaluate/dependency_set.h"
#include "transpiler/evaluate/evaluator.h"
#include "transpiler/evaluate/session.h"
#include "transpiler/evaluate/target_sources.h"
#include "transpiler/evaluate/watchdog.h"

namespace kiln {
namespace {

constexpr const char* kCore = "clojure.core";

// A namespace of the target whose analysis has begun.
struct OwnNamespace {
  bool is_finished = false;
  bool always_throws = false;  // it is lenient, and requires a namespace that is missing
  NamespaceDeclarations declarations;
  std::set<std::string> reachable;  // every namespace that is loaded once it is
  std::vector<size_t> sources;      // its own file, and then its parts
  std::map<std::string, const TypeFacts*> types;
};

ast::Node* NewBareDef(Var* var) {
  const Position position{1, 1};
  auto* node = NewNode<ast::Def>(ast::Kind::kDef, position, &kVarType);
  node->var = var;
  node->meta = NewConstant(NewArrayMap({}), position);
  return node;
}

// Keep it on the stack.
class TargetSession final : public Session {
 public:
  TargetSession(const TargetOptions& options, Dependencies& dependencies)
      : options_(options), dependencies_(dependencies), units_(options.sources.size()) {}

  AnalyzedTarget Analyze();

 private:
  class Compiling;

  bool LoadNamespace(Value name) override;
  bool LoadPath(const std::string& stem) override;
  void NeedValueOf(Var* var) override;
  void NeedMethodsOf(const UserType& type) override;
  void NeedClass(std::string_view name) override;
  void NeedFactsOf(Var* var) override;
  std::string FindFile(const std::string& name) override;

  // Analyzes or declares a namespace. False if there is none.
  bool MakeKnown(const std::string& name);
  void AnalyzeNamespace(const std::string& name);
  void AnalyzeUnit(size_t index, const std::string& ns_name, const std::string& stem, bool is_part);
  void AddReachable(const std::string& name, std::set<std::string>& reachable);
  void CheckRequirable(Value name, bool is_forgiving);
  void FindOpenVars(AnalyzedTarget& target);

  const TargetOptions& options_;
  Dependencies& dependencies_;
  Findings findings_;
  BuildTimeForms build_time_{findings_};
  DependencySet dependency_set_{dependencies_, build_time_};

  TargetSources sources_{options_, dependencies_};
  std::map<std::string, OwnNamespace> own_;
  std::vector<std::string> under_way_;  // each requires the next
  std::vector<std::string> finished_;
  GcVector<AnalyzedUnit*> units_;  // by source
  Value data_readers_;             // those of the target's own sources
  std::vector<std::unique_ptr<cpp::CppCode>> cpp_code_;
};

// Collects the forms of one unit, and carries out its directives.
class TargetSession::Compiling final : public Environment, private Directives {
 public:
  Compiling(TargetSession& session, AnalyzedUnit& unit)
      : session_(session), unit_(unit), name_(StrText(unit.ns_name)), own_(session.own_.at(name_)) {
    findings = &session.findings_;
    is_lenient = session.options_.is_lenient;
    is_imported = session.options_.is_import();
    notes_origins = session.options_.is_for_coverage;
    reuses_types = name_ == kCore;
  }

  void WillAnalyze(SourceForm& source) override {
    source_ = &source;
    limits_.reset();
    limits_.emplace(EvaluationLimits::kStepsForMacros, true);
    watchdog_.reset();
    watchdog_.emplace(source, "a macro in this form");
  }

  void Accept(ast::TopLevel* form) override {
    if (is_prepending_) {
      unit_.forms.insert(unit_.forms.begin(), form->node);
      return;
    }
    AddForm(form->node);
    if (!missing_library_.empty() && is_lenient && !unit_.forms.empty() &&
        unit_.forms.back()->kind == ast::Kind::kThrow) {
      skips_rest = own_.always_throws = true;
      findings->warnings.push_back(RenderWarning(
          {StrText(source_->file->path), source_->position,
           "loading " + name_ + " will throw, since " + missing_library_ + " cannot be loaded"}));
    }
    missing_library_.clear();
    // The evaluator has its own copy of core.
    if (name_ == kCore) return;
    session_.build_time_.Postpone(form, source_);
    if (form->changes_namespaces) CatchUp();
  }

  void WillUse(Var* var) override {
    AnalyzeCoreVar(var);
    reads_current_namespace_ |= var == &var_ns;
    session_.NeedFactsOf(var);
    const std::string home = StrText(var->ns_name);
    if (home != kCore && !session_.own_.contains(home) &&
        !session_.dependency_set_.IsDeclared(home)) {
      throw CompileError{StrText(source_->file->path), source_->position,
                         "this names " + VarName(var) + ", whose namespace has no source file",
                         "Give the namespace a file, or look the var up with `resolve`."};
    }
    RequireImplicitly(home);
  }

  void WillUse(const TypeFacts& type) override { RequireImplicitly(StrText(type.ns)); }

  void WillDefine(Value name, Position position) override {
    const std::string current = StrText(CurrentNamespace());
    if (current == name_) return;
    throw CompileError{
        StrText(source_->file->path), position,
        "this defines " + current + "/" + StrText(name) + " in a file of the namespace " + name_,
        "Each namespace is compiled from its own file. Move the definition there."};
  }

  void Defined(const TypeFacts& type) override { own_.types[type.type->name] = &type; }
  void CatchUp() override { session_.build_time_.CatchUp(); }

  cpp::CppUnit* StartCpp() override {
    if (!cpp_ && session_.options_.start_binder) {
      cpp::CppCode& code = *session_.cpp_code_.emplace_back(std::make_unique<cpp::CppCode>());
      unit_.cpp = &code;
      cpp_.emplace(session_.options_.start_binder(), code);
    }
    return cpp_ ? &*cpp_ : nullptr;
  }

  bool RunDirective(const std::string& name, Value arguments, Position position, bool is_forgiving,
                    ast::Nodes& loads) override {
    is_forgiving_ = is_forgiving;
    loads_ = &loads;
    position_ = position;
    const int64_t count = Count(arguments);
    if (name == "require") {
      Require(arguments);
    } else if (name == "use") {
      Use(arguments);
    } else if (name == "load") {
      Load(arguments);
    } else if (name == "refer" && count >= 1) {
      Refer(First(arguments), Next(arguments));
    } else if (name == "alias" && count == 2) {
      Alias(First(arguments), Second(arguments));
    } else if (name == "in-ns" && count == 1) {
      InNs(First(arguments));
    } else {
      return false;
    }
    // Only the running program knows what it has loaded, so the call stays in it.
    return ReloadAmong(arguments) == Reload::kNo;
  }

  // Puts first what a program needs before it runs the namespace's own forms. Call it last.
  void AddPrologue() {
    const Value ns = NamespaceNamed(MakeSymbol(name_));
    // Otherwise the metadata comes with the registry, which reading *ns* alone does not link.
    if (const Value meta = ns.As<Namespace>()->declared_meta;
        reads_current_namespace_ && !meta.IsNil()) {
      Prepend(NewList({{KILN_SYMBOL("clojure.core/reset-meta!"), KILN_SYMBOL("clojure.core/*ns*"),
                        NewList({{KILN_SYMBOL("quote"), meta}})}}));
    }
    Value readers;
    for (const Value entry : Each(session_.data_readers_)) {
      const Var* reader = Val(entry).As<Var>();
      const std::string home = StrText(reader->ns_name);
      if (home != name_ && home != kCore && !own_.reachable.contains(home)) continue;
      readers = Assoc(readers, NewList({{KILN_SYMBOL("quote"), Key(entry)}}),
                      NewList({{KILN_SYMBOL("var"), NewSymbol(reader->ns_name, reader->name)}}));
    }
    if (readers.IsNil()) return;
    Prepend(NewList({{KILN_SYMBOL("kiln.lang.Forms/addDataReaders"), readers}}));
  }

 private:
  void Prepend(Value form) {
    auto* source = GcNew<SourceForm>(*source_);
    source->form = form;
    source->position = {1, 1};
    const ResumedForm resumed(*source);
    is_prepending_ = true;
    Analyzer(*this, *source).AnalyzeTopLevel();
  }

  void AddForm(ast::Node* node) {
    if (node->kind == ast::Kind::kDo) {
      for (ast::Node* statement : node->As<ast::Do>().statements) AddForm(statement);
      AddForm(node->As<ast::Do>().result);
    } else if (!IsConstant(node)) {
      unit_.forms.push_back(node);
    }
  }

  ast::Node* NewLoad(ast::Kind kind, const std::string& name, Position position) {
    auto* node = NewNode<ast::Load>(kind, position);
    node->name = NewString(name);
    if (kind == ast::Kind::kLoadPart) return node;
    std::vector<std::string>& required = own_.declarations.required;
    if (std::find(required.begin(), required.end(), name) == required.end()) {
      required.push_back(name);
    }
    session_.AddReachable(name, own_.reachable);
    return node;
  }

  // On the JVM, code may name whatever happens to be loaded. Here it is made sure to be.
  void RequireImplicitly(const std::string& name) {
    if (name == name_ || name == kCore || own_.reachable.contains(name)) return;
    const auto own = session_.own_.find(name);
    if (own != session_.own_.end() ? own->second.is_finished
                                   : session_.dependency_set_.IsDeclared(name)) {
      unit_.forms.push_back(NewLoad(ast::Kind::kLoadNamespace, name, source_->position));
    }
  }

  bool LoadLibrary(Value symbol) override {
    const std::string name = StrText(symbol);
    if (name == name_ || name == kCore) return true;
    session_.CheckRequirable(symbol, is_forgiving_);
    const bool exists = session_.MakeKnown(name);
    if (exists) loads_->push_back(NewLoad(ast::Kind::kLoadNamespace, name, position_));
    const auto own = session_.own_.find(name);
    if (own != session_.own_.end() && own->second.always_throws) {
      missing_library_ = name;
      throw DirectiveError{symbol, &kFileNotFoundExceptionType, name + " could not be loaded"};
    }
    if (!exists) missing_library_ = name;
    return exists;
  }

  bool LoadPath(const std::string& stem) override {
    const std::vector<std::string>& paths = session_.options_.sources;
    const size_t index =
        std::find(paths.begin(), paths.end(), session_.FindSource(stem).path) - paths.begin();
    if (index == paths.size()) return false;
    const std::string declared = session_.sources_.NamespaceIn(index);
    if (!declared.empty()) return LoadLibrary(MakeSymbol(declared));
    if (session_.units_[index] == nullptr) session_.AnalyzeUnit(index, name_, stem, true);
    if (const std::string owner = StrText(session_.units_[index]->ns_name); owner != name_) {
      throw DirectiveError{
          NewString(stem), &kExceptionType,
          stem + " is already a part of " + owner +
              ", and a file is compiled only once; make it a namespace of its own"};
    }
    loads_->push_back(NewLoad(ast::Kind::kLoadPart, stem, position_));
    return true;
  }

  TargetSession& session_;
  AnalyzedUnit& unit_;
  std::string name_;
  OwnNamespace& own_;
  SourceForm* source_ = nullptr;
  std::optional<EvaluationLimits> limits_;
  std::optional<Watchdog> watchdog_;
  std::optional<cpp::CppUnit> cpp_;
  std::string missing_library_;  // that the form at hand requires
  bool reads_current_namespace_ = false;
  bool is_prepending_ = false;
  // Of the directive at hand.
  ast::Nodes* loads_ = nullptr;
  Position position_;
  bool is_forgiving_ = false;
};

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

void TargetSession::AnalyzeUnit(size_t index, const std::string& ns_name, const std::string& stem,
                                bool is_part) {
  const std::string& path = options_.sources[index];
  const std::string file = stem + path.substr(path.rfind('.'));
  AnalyzedUnit* unit = units_[index] = GcNew<AnalyzedUnit>(
      index, NewString(ns_name), NewString(is_part ? stem : ns_name), NewString(file), is_part);
  own_.at(ns_name).sources.push_back(index);
  Compiling environment(*this, *unit);
  AnalyzeFile({path, file}, CurrentNamespace(), environment);
  if (!is_part && !options_.is_bundled) environment.AddPrologue();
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

  AnalyzedTarget target;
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
    for (const size_t index : own.sources) target.units.push_back(units_[index]);
    for (Var* var : InternedVars(NamespaceNamed(MakeSymbol(name)))) {
      own.declarations.vars.push_back(DescribeVar(FactsOf(var), target.open_vars));
    }
    for (const auto& [type_name, facts] : own.types) {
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

}  // namespace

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
