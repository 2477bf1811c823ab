// Going on after a mistake, so that one build reports them all.
//
// The analyzer throws at each mistake. Where its environment is also a Recovery, the innermost form
// notes the error and becomes a placeholder, of which nothing is known. Three things keep one
// mistake from causing more: a placeholder fits anywhere, the names that a failed form would have
// defined are excused (excuses.h), and a form with a mistake never runs (NeedsBrokenForm).
#pragma once

#include <functional>
#include <optional>
#include <set>
#include <string>

#include "runtime/dynamic/directives.h"
#include "transpiler/analyze/environment.h"
#include "transpiler/analyze/excuses.h"
#include "transpiler/diagnostics/mistakes.h"

namespace kiln {

class Analyzer;

// Ends the analysis of the whole top-level form, since each further part would fail likewise.
struct FormTooLarge : CompileError {};

// Code that runs at build time needs what a form with a mistake would have made.
struct NeedsBrokenForm : NotAtBuildTime {};

// What the files of one target share.
struct Damage {
  Mistakes mistakes;
  Excuses excuses;
  std::set<const Var*> unavailable_macros;  // which cannot run at build time
};

// The recovery within one source file.
class Recovery {
 public:
  Recovery(Damage& damage, std::string path) : damage_(damage), path_(std::move(path)) {}
  virtual ~Recovery() = default;

  Damage& damage() { return damage_; }

  // Each of these describes the error that is about to be thrown. It only follows from an earlier
  // mistake; or it is one mistake with the others that have this cause.
  void ExcuseNext() { excuses_next_ = true; }
  void BlameNextOn(std::string cause) { next_cause_ = std::move(cause); }
  void WillFailAtBuildTime(const Var* macro, const NotAtBuildTime& unavailable);

  void Note(const CompileError& error);
  // Notes the error, unless the analysis of the top-level form cannot go on after it.
  bool Absorb(const CompileError& error);
  // Notes an error that has ended a top-level form, unless the file cannot go on after it.
  bool AbandonForm(const CompileError& error, Value form);
  bool has_form_failed() const { return has_form_failed_; }

  // For a list that cannot be analyzed, perhaps since it calls an unknown macro. It excuses what
  // the list may define, and reports the vars in it that are missing whatever it means.
  void Skip(Analyzer& analyzer, Value form, bool is_top_level);
  // What to analyze in place of a top-level form whose macro has failed.
  Value Replace(Analyzer& analyzer, Value form);

  // Carries out all that it can of a directive that has failed. `run` takes arguments and throws
  // DirectiveError, and `describe` gives nothing for what is no mistake.
  void RetryDirective(
      const std::string& name, Values arguments, const std::function<void(Value)>& run,
      const std::function<std::optional<CompileError>(const DirectiveError&)>& describe);

  // Whether a source or a dependency has this namespace.
  virtual bool HasNamespace(const std::string& name) = 0;
  // Whether the namespace has functions that may intern vars.
  virtual bool MayIntern(const std::string& ns_name) = 0;

 protected:
  void BeginForm();
  void NoteUseOfCpp() { uses_cpp_ = true; }
  // Whether there has been a mistake since the last call.
  bool TakeFailure();
  // The top-level form at hand will not be accepted.
  virtual void Abandoned() = 0;

 private:
  void CheckQualifiedNames(Analyzer& analyzer, Value form);

  Damage& damage_;
  std::string path_;
  bool excuses_next_ = false;
  std::string next_cause_;
  bool has_piece_failed_ = false;
  // Of the top-level form at hand.
  bool has_form_failed_ = false;
  bool uses_cpp_ = false;
  std::string latest_unavailable_;
};

// Null where the first mistake ends the analysis: in `eval`, a dependency's source and an import.
Recovery* RecoveryOf(Environment& environment);

// False if `analyze` has met a mistake that the environment recovers from.
template <typename Analysis>
bool Attempt(Environment& environment, const Analysis& analyze) {
  try {
    analyze();
    return true;
  } catch (const FormTooLarge&) {
    throw;
  } catch (const CompileError& error) {
    Recovery* recovery = RecoveryOf(environment);
    if (recovery == nullptr || !recovery->Absorb(error)) throw;
    return false;
  }
}

// The first faulty clause of an `ns` form whose macro has failed. Any other call is its own.
Value FaultyPartOf(Value call);

// A mistake in a macro's template shows in each expansion. This is the cause that they share, or
// an empty string for any other error.
std::string CauseInExpansion(const CompileError& error);

// It stands for a form with a mistake, and is neither run nor compiled.
ast::Node* NewPlaceholder(Position position);
bool IsPlaceholder(const ast::Node* node);

}  // namespace kiln
