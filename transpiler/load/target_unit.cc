// Analyzing one source of a target, with its macros sealed from the build machine.
#include <algorithm>
#include <optional>

#include "runtime/dynamic/directives.h"
#include "runtime/dynamic/runtime_vars.h"
#include "transpiler/analyze/analyzer.h"
#include "transpiler/analyze/load_failures.h"
#include "transpiler/diagnostics/diagnostic.h"
#include "transpiler/load/clock_twin.h"
#include "transpiler/load/core_index.h"
#include "transpiler/load/declared.h"
#include "transpiler/load/form_effects.h"
#include "transpiler/load/target_session.h"
#include "transpiler/load/url_reading.h"
#include "transpiler/tree/class_units.h"
#include "transpiler/tree/forms.h"
#include "transpiler/tree/nodes.h"

namespace kiln {

// Collects the forms of one unit, and carries out its directives.
class TargetSession::Compiling final : public Environment, public Recovery, private Directives {
 public:
  Compiling(TargetSession& session, AnalyzedUnit& unit)
      : Recovery(session.damage_, session.options_.sources[unit.source_index]),
        session_(session),
        unit_(unit),
        name_(StrText(unit.ns_name)),
        own_(session.own_.at(name_)) {
    findings = &session.findings_;
    is_lenient = session.options_.is_lenient;
    is_imported = session.options_.is_import();
    notes_origins = session.options_.is_for_coverage;
    reuses_types = name_ == kCore;
  }

  void WillAnalyze(SourceForm& source) override {
    if (has_form_failed()) Watchdog::SayFirst(damage().mistakes.Render());
    BeginForm();
    being_defined_.clear();
    source_ = &source;
    seed_ = SeedOf(source, own_.notes.salt);
    allowance_.reset();
    allowance_.emplace(source, seed_);
    if (session_.options_.wants_digests) digested_ = session_.form_digests_.Begin(source, name_);
    if (!AgreesWithTwin(source.form)) FailForClock();  // A data reader has made a part of it.
  }

  Value RunMacro(Value macro, Value arguments) override {
    if (session_.options_.is_bundled) return Apply(macro, arguments);
    WidenGensyms(seed_);
    const GcVector<Value> before = session_.build_time_.ValuesOfReferences();
    const Value expansion = ExpandInStepWithTwin(macro, arguments);
    const GcVector<Value> after = session_.build_time_.ValuesOfReferences();
    has_changed_state_ |= !std::equal(before.begin(), before.end(), after.begin());
    return expansion;
  }

  void Accept(ast::TopLevel* form) override {
    if (is_prepending_) {
      unit_.forms.insert(unit_.forms.begin(), form->node);
      return;
    }
    if (digested_) session_.form_digests_.Add(*digested_, *form);
    if (name_ != kCore && name_ != "clojure.java.io" && MayReadUrl(*form->node) &&
        session_.MakeKnown(kUrlReadingNamespace)) {
      RequireImplicitly(kUrlReadingNamespace);
    }
    AddForm(form->node);
    if (!failed_load_.empty() && is_lenient && !unit_.forms.empty() &&
        unit_.forms.back()->kind == ast::Kind::kThrow) {
      GiveUp(failed_load_);
      own_.error = failed_load_error_;
    }
    failed_load_.clear();
    failed_load_error_.reset();
    // The evaluator has its own copy of core.
    if (name_ == kCore) return;
    for (const Var* var : form->defined) {
      if (StrText(var->ns_name) != name_) findings->redefined.insert(VarName(var));
    }
    if (TakeFailure()) session_.build_time_.MarkBroken(form);
    being_defined_.clear();
    session_.build_time_.Postpone(form, source_, seed_);
    if (!session_.options_.is_bundled) NoteEffects(*form);
    if (!form->changes_namespaces) return;
    CatchUp();
    if (session_.build_time_.IsBroken(form) && MayChangeNames(*form)) {
      damage().excuses.AddEverythingIn(name_);
    }
    if (!AgreesWithTwin(CurrentNamespace().As<Namespace>()->mappings)) FailForClock();
    if (!session_.options_.is_bundled) session_.AdoptStrayVars(own_);
  }

  void Abandoned() override {
    auto* form = GcNew<ast::TopLevel>(NewPlaceholder(source_->position));
    for (const Value name : being_defined_) {
      if (Var* var = FindInternedVar(CurrentNamespace(), name)) form->defined.push_back(var);
    }
    Accept(form);
  }

  bool HasNamespace(const std::string& name) override {
    return session_.sources_.Has(name) || session_.dependencies_.Find(name) != nullptr;
  }

  bool MayIntern(const std::string& ns_name) override {
    const Dependencies::Entry* entry = session_.dependencies_.Find(ns_name);
    if (entry != nullptr && !entry->source_path.starts_with(session_.dependencies_.BundledRoot())) {
      return !entry->notes.namespace_changers.empty();
    }
    return std::ranges::any_of(session_.namespace_changers_,
                               [&](const Var* var) { return StrText(var->ns_name) == ns_name; });
  }

  // Ends the unit where an import has a mistake, so that only a use of the namespace fails.
  void ThrowAtRunTime(const CompileError& error) {
    const std::string cause =
        ShortPath(error.file) + ":" + std::to_string(error.position.line) + ": " + error.message;
    GiveUp(cause);
    own_.error = error;
    unit_.forms.push_back(NewThrow(kFileNotFoundExceptionType,
                                   DescribeLoadFailure(NamespaceNamed(MakeSymbol(name_))),
                                   source_ != nullptr ? source_->position : Position{1, 1}));
  }

  void WillUse(Var* var) override {
    if (IsOfClassFile(var)) return;
    AnalyzeCoreVar(var);
    reads_current_namespace_ |= var == &var_ns;
    session_.NeedFactsOf(var);
    RequireImplicitly(StrText(var->ns_name));
  }

  void WillUse(const TypeFacts& type) override {
    if (session_.evaluated_types_.contains(&type)) {
      throw CompileError{StrText(source_->file->path), source_->position,
                         std::string("this names ") + type.type->name +
                             ", which `eval` makes only once the program runs",
                         "Define the type with a macro, or use it only through functions."};
    }
    RequireImplicitly(StrText(type.ns));
  }

  void WillDefine(Value name, Position /*position*/) override {
    being_defined_.push_back(name);
    const std::string current = StrText(CurrentNamespace());
    if (current == name_) return;
    // The dependency's own definition must not come after this one.
    if (session_.dependency_set_.IsDeclared(current)) {
      CatchUp();
      session_.dependency_set_.NeedSource(current);
    }
    Var* var = InternVar(CurrentNamespace(), name);
    if (IsCoreVar(var)) RunCoreVar(var);
    session_.AddGuest(own_, var);
  }

  void Defined(const TypeFacts& type) override {
    const std::string name = type.type->name;
    std::erase_if(own_.types,
                  [&](const TypeFacts* earlier) { return earlier->type->name == name; });

    own_.types.push_back(&type);
    own_.declarations.supplies |= name != UserClassName(name_, name.substr(name.rfind('.') + 1));
  }

  void Defined(const HostMember& member) override {
    unit_.members.push_back(&member);
    own_.declarations.members.push_back(DescribeMember(member));
    own_.declarations.supplies |= member.is_supplied;
  }

  // A unit's code must not depend on which other namespaces happened to be analyzed before it.
  // Nothing is loaded on demand for a bundled class's own file, so it sees only what it requires.
  bool SeesMembersOf(const std::string& ns_name) override {
    const bool loads_homes = !session_.options_.is_bundled || !IsHomeOfClass(name_);
    return ns_name == name_ || own_.reachable.contains(ns_name) ||
           (loads_homes && IsHomeOfClass(ns_name)) ||
           std::ranges::count(session_.suppliers_, ns_name) != 0;
  }

  void CatchUp() override { session_.build_time_.CatchUp(); }

  Extension* StartExtension() override {
    NoteUseOfCpp();
    ForbidNewTwin();
    if (extension_ == nullptr && session_.options_.start_extension) {
      cpp::CppCode& code = *session_.cpp_code_.emplace_back(std::make_unique<cpp::CppCode>());
      unit_.cpp = &code;
      extension_ = session_.options_.start_extension(code);
    }
    return extension_.get();
  }

  bool RunDirective(const std::string& name, Value arguments, Position position, bool is_forgiving,
                    ast::Nodes& loads) override {
    is_forgiving_ = is_forgiving;
    loads_ = &loads;
    position_ = position;
    const int64_t count = Count(arguments);
    if (name == "note-loaded-lib" && StrText(First(arguments)) == name_) {
      own_.is_past_ns_form = true;
      return true;
    }
    const bool was_away = is_away_;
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
      is_away_ = StrText(CurrentNamespace()) != name_;
      if (is_away_) own_.guests[StrText(CurrentNamespace())];
    } else {
      return false;
    }
    // A later analysis of this namespace has taken over: see ResolveCycle.
    skips_rest |= own_.is_finished;
    // The call stays in the program if only that knows what it has loaded, or if it concerns a
    // guest, of which the program has no outline.
    return ReloadAmong(arguments) == Reload::kNo && (name == "load" || !(was_away || is_away_));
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
  // An import's code must not depend on where its jars were unpacked.
  std::string ShortPath(const std::string& path) const {
    for (const auto& [name, index] : session_.options_.jar_entries) {
      if (session_.options_.sources[index] == path) return name;
    }
    return path.substr(path.rfind('/') + 1);
  }

  void GiveUp(const std::string& cause) {
    skips_rest = true;
    own_.notes.failure = cause;
    NoteLoadFailure(NamespaceNamed(MakeSymbol(name_)), cause);
    findings->warnings.push_back(
        RenderWarning({session_.options_.sources[unit_.source_index],
                       source_ != nullptr ? source_->position : Position{1, 1},
                       "loading " + name_ + " will throw, since " + cause}));
  }

  bool MayChangeNames(const ast::TopLevel& form) const {
    return MayChangeNamespaces(form, [&](const Var* var) {
      return session_.namespace_changers_.contains(var) ||
             session_.dependency_set_.ChangesNamespaces(var);
    });
  }

  [[noreturn]] void FailForClock() const {
    throw CompileError{StrText(source_->file->path), source_->position,
                       std::string("this form cannot be compiled: ") + kDependsOnClock};
  }

  // Later forms and other targets must see what a form interns, so such a form runs at once.
  void NoteEffects(ast::TopLevel& form) {
    const bool may_change = MayChangeNames(form);
    if (may_change) session_.namespace_changers_.insert(form.defined.begin(), form.defined.end());
    const bool only_defines = form.node->kind == ast::Kind::kDef;
    form.changes_namespaces |= may_change && !only_defines;
    const bool has_changed_state = std::exchange(has_changed_state_, false);
    own_.notes.expands_in_order |= DefinesOnlyAFunction(source_->form) &&
                                   (has_changed_state || DefinesInsideFunction(*form.node));
  }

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
    session_.ResolveCycle(symbol);
    session_.CheckRequirable(symbol, is_forgiving_);
    const bool exists = session_.MakeKnown(name);
    if (exists) loads_->push_back(NewLoad(ast::Kind::kLoadNamespace, name, position_));
    if (const std::string failure = DescribeLoadFailure(NamespaceNamed(symbol)); !failure.empty()) {
      failed_load_ = failure;
      const auto own = session_.own_.find(name);
      if (own != session_.own_.end()) failed_load_error_ = own->second.error;
      throw DirectiveError{symbol, &kFileNotFoundExceptionType, failure};
    }
    if (!exists && FindNamespace(symbol).IsNil()) {
      failed_load_ = name + " cannot be loaded: no dependency has that namespace";
    }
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
  uint64_t seed_ = 0;
  std::optional<size_t> digested_;  // the number of the form at hand
  Forms being_defined_;             // the names in the `def`s that have not been accepted yet
  std::optional<FormAllowance> allowance_;
  std::unique_ptr<Extension> extension_;
  // Why a library that the form at hand requires cannot be loaded, and the mistake behind that.
  std::string failed_load_;
  std::optional<CompileError> failed_load_error_;
  bool is_away_ = false;            // an `in-ns` has left the file's own namespace
  bool has_changed_state_ = false;  // a macro of the form at hand has
  bool reads_current_namespace_ = false;
  bool is_prepending_ = false;
  // Of the directive at hand.
  ast::Nodes* loads_ = nullptr;
  Position position_;
  bool is_forgiving_ = false;
};

void TargetSession::AnalyzeUnit(size_t index, const std::string& ns_name, const std::string& stem,
                                bool is_part) {
  const std::string& path = options_.sources[index];
  const std::string file = stem + path.substr(path.rfind('.'));
  AnalyzedUnit* unit = units_[index] = GcNew<AnalyzedUnit>(
      index, NewString(ns_name), NewString(is_part ? stem : ns_name), NewString(file), is_part);
  own_.at(ns_name).sources.push_back(index);
  Compiling environment(*this, *unit);
  try {
    AnalyzeFile({path, file}, CurrentNamespace(), environment);
  } catch (const CompileError& error) {
    if (!options_.is_import() && error.file == path) {
      environment.Note(error);
      return damage_.excuses.AddWordsOf(ns_name, path);
    }
    // A library's optional namespaces may need what Kiln lacks.
    const bool is_its_own = std::ranges::any_of(own_.at(ns_name).sources, [&](size_t source) {
      return options_.sources[source] == error.file;
    });
    if (!options_.is_import() || is_part || !is_its_own) throw;
    return environment.ThrowAtRunTime(error);
  } catch (const NeedsBrokenForm&) {
    return damage_.excuses.AddWordsOf(ns_name, path);  // A data reader has a mistake.
  }
  if (!is_part && !options_.is_bundled && damage_.mistakes.empty()) environment.AddPrologue();
}

}  // namespace kiln
