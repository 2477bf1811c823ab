// Analyzing one source of a target, with its macros sealed from the build machine.
#include <algorithm>
#include <optional>

#include "runtime/dynamic/directives.h"
#include "runtime/dynamic/runtime_vars.h"
#include "transpiler/analyze/analyzer.h"
#include "transpiler/diagnostics/diagnostic.h"
#include "transpiler/evaluate/evaluator.h"
#include "transpiler/load/core_index.h"
#include "transpiler/load/declared.h"
#include "transpiler/load/target_session.h"
#include "transpiler/load/url_reading.h"
#include "transpiler/load/watchdog.h"
#include "transpiler/tree/forms.h"
#include "transpiler/tree/nodes.h"

namespace kiln {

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
    if (name_ != kCore && name_ != "clojure.java.io" && MayReadUrl(*form->node) &&
        session_.MakeKnown(kUrlReadingNamespace)) {
      RequireImplicitly(kUrlReadingNamespace);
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
  std::unique_ptr<Extension> extension_;
  std::string missing_library_;  // that the form at hand requires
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
  AnalyzeFile({path, file}, CurrentNamespace(), environment);
  if (!is_part && !options_.is_bundled) environment.AddPrologue();
}

}  // namespace kiln
