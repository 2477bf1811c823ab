// The queue of top-level forms that may have to run at build time.
#include "transpiler/load/build_time.h"

#include <algorithm>
#include <unordered_set>

#include "runtime/core/collections/operations.h"
#include "runtime/core/numbers/casts.h"
#include "runtime/core/state/reference.h"
#include "runtime/core/text/utf8.h"
#include "transpiler/analyze/recovery.h"
#include "transpiler/load/source.h"
#include "transpiler/load/uses.h"

namespace kiln {
namespace {

// A fraction of a second: enough to fill a table or compile a grammar.
constexpr int64_t kStepsPerForm = 3'000'000;

bool MayBeMutable(Value value) {
  if (!value.IsObject() || IsNumber(value) || IsString(value)) return false;
  const Type* type = TypeOf(value);
  return type != &kClassType && type != &kUnboundType && !type->Implements(Interface::kFn) &&
         !type->Implements(Interface::kNamed) &&
         !type->Implements(Interface::kIPersistentCollection);
}

// Whether the value, or anything in its collections, may be mutable, lazy or a closure.
bool MayHoldState(Value value) {
  std::unordered_set<const Object*> seen;
  for (GcVector<Value> pending{value}; !pending.empty();) {
    const Value next = pending.back();
    pending.pop_back();
    if (!next.IsObject()) continue;
    if (MayBeMutable(next) || Implements(next, Interface::kFn) ||
        (IsSeq(next) && !Implements(next, Interface::kCounted))) {
      return true;
    }
    const bool is_plain = !IsUserType(TypeOf(next)) || TypeOf(next)->kind == TypeKind::kRecord;
    const Value parts = is_plain ? PartsOf(next) : kNil;
    if (parts.IsNil() || !seen.insert(next.object).second) continue;
    // The entries of a map may be made on demand, and so share an address with earlier ones.
    for (const Value part : Each(parts)) {
      if (IsMap(next)) pending.push_back(Key(part));
      pending.push_back(IsMap(next) ? Val(part) : part);
    }
  }
  return false;
}

// A reference or a Java collection. This is narrower than MayBeMutable, since functions use many
// objects, such as regexes, that nothing changes.
bool IsChangedInPlace(Value value) {
  if (!MayBeMutable(value)) return false;
  if (Implements(value, Interface::kIDeref)) return !Implements(value, Interface::kIPending);
  return Implements(value, Interface::kMap) || Implements(value, Interface::kCollection);
}

// Such a thing, or a map or a vector with one as a value. To look deeper would refuse many a macro
// that reads only the constant part of a large value.
bool IsOrHasChangeable(Value value) {
  if (IsUserType(TypeOf(value)) || !(IsMap(value) || IsVector(value))) {
    return IsChangedInPlace(value);
  }
  for (const Value item : Each(value)) {
    if (IsChangedInPlace(IsMap(value) ? Val(item) : item)) return true;
  }
  return false;
}

// Whether it can give an earlier answer of the world again without asking, as an atom, a lazy seq
// or a memoized function can. A plain `defn` can do that only through other vars.
bool MayRemember(Var* var) {
  if (HasFlag(var, kVarDeferred)) return false;
  if (Implements(var->root, Interface::kFn)) return FactsOf(var).signatures.empty();
  return MayHoldState(var->root);
}

int64_t PeekAtGensymId() {
  const int64_t next = ResetGensymIds(0);
  ResetGensymIds(next);
  return next;
}

}  // namespace

void BuildTimeForms::Postpone(ast::TopLevel* form, SourceForm* source, uint64_t seed) {
  queue_.push_back({form, source, CurrentNamespace(), seed});
  for (Var* var : form->defined) SetFlag(var, kVarDeferred, true);
}

void BuildTimeForms::CatchUp() {
  if (is_catching_up_) return;
  is_catching_up_ = true;
  // Each form is to see what the forms before it left.
  for (size_t i = next_; i < queue_.size(); ++i) {
    for (Var* var : queue_[i].form->defined) SetFlag(var, kVarDeferred, unknown_.contains(var));
  }
  while (next_ < queue_.size()) {
    const auto [form, source, ns, seed] = queue_[next_++];
    const LoadingState state(ns, source->file->name, source->unchecked_math);
    Run(*form, *source, seed);
  }
  is_catching_up_ = false;
}

void BuildTimeForms::Run(const ast::TopLevel& form, SourceForm& source, uint64_t seed) {
  for (const Var* var : form.defined) {
    named_by_[var].assign(form.named_in_functions.begin(), form.named_in_functions.end());
  }
  const Activity activity(Activity::kRunning);
  if (IsBroken(&form)) return MarkUnknown(form, source, "it has a mistake");
  const EvaluationLimits limits(kStepsPerForm, true);
  const Watchdog watchdog(source, "this form, which a later macro may need,");
  // Each piece of a `do` goes on from the ids of the last, and so has a seed of its own.
  if (source.next_run_id == 0) source.next_run_id = FirstWideId(~seed);
  const UsingSeed random(seed ^ source.next_run_id++, true);
  const UsingGensymsOf gensyms(source.next_run_id);
  const Value bindings = CurrentBindingFrame();
  const uint64_t world_reads = CountOfWorldReads();
  const int64_t first_id = PeekAtGensymId();
  try {
    Evaluate(form);
    // A running program numbers its gensyms afresh.
    NoteDefined(form, CountOfWorldReads() != world_reads || PeekAtGensymId() != first_id);
  } catch (const NeedsBrokenForm& unavailable) {
    MarkBroken(&form);
    MarkUnknown(form, source, unavailable.reason);
  } catch (const NotAtBuildTime& unavailable) {
    MarkUnknown(form, source, unavailable.reason);
  } catch (const Thrown& thrown) {
    MarkUnknown(form, source,
                std::string("it throws ") + TypeOf(thrown.value())->name + ": " +
                    StrText(ThrowableMessage(thrown.value())));
  }
  thread_context.bindings = bindings;
}

void BuildTimeForms::NoteDefined(const ast::TopLevel& form, bool has_read_world) {
  has_diverged_ |= has_read_world || CountOfWorldReads() > 0;
  if (form.defined.empty()) return;
  const auto passes_on_world = [&](Var* var) {
    return other_at_run_time_.contains(var) || MayRemember(var);
  };
  const bool is_other_at_run_time =
      has_read_world || (has_diverged_ && std::ranges::any_of(ReachedVars(form), passes_on_world));
  for (Var* var : form.defined) {
    if (HasFlag(var, kVarDeferred)) continue;
    unknown_.erase(var);
    if (IsChangedInPlace(var->root) && Implements(var->root, Interface::kIDeref) &&
        !var->root.Is(kVarType) && !IsUserType(TypeOf(var->root))) {
      references_.push_back(var->root);
    }
    if (!is_other_at_run_time) continue;
    other_at_run_time_.insert(var);
    FactsOf(var).is_const = false;  // compiled code must read the value that it has then
  }
}

GcVector<Value> BuildTimeForms::ValuesOfReferences() const {
  GcVector<Value> values;
  for (const Value reference : references_) values.push_back(Deref(reference));
  return values;
}

void BuildTimeForms::MarkUnknown(const ast::TopLevel& form, const SourceForm& source,
                                 const std::string& reason) {
  has_diverged_ = true;
  const auto mark = [&](Var* var, const char* relation) {
    const std::string place =
        StrText(source.file->path) + ":" + std::to_string(source.position.line);
    unknown_[var] = {VarName(var) + " is unknown", "The form at " + place + " that " + relation +
                                                       " it is left to run time, since " + reason +
                                                       ".\n"};
    if (IsBroken(&form)) broken_vars_.insert(var);
    // An earlier definition that did run has put its own metadata back.
    SetFlag(var, kVarPrivate, FactsOf(var).is_private);
    SetFlag(var, kVarDeferred, true);
  };
  for (Var* var : form.named) {
    if (IsCoreVar(var) || HasFlag(var, kVarDeferred)) continue;
    if (MayBeMutable(var->root) || findings_.redefined.contains(VarName(var)))
      mark(var, "may change");
  }
  for (Var* var : ReachedVars(form)) {
    if (!HasFlag(var, kVarDeferred) && IsOrHasChangeable(var->root)) mark(var, "may change");
  }
  for (Var* var : form.defined) mark(var, "defines");
}

std::set<Var*> BuildTimeForms::ReachedVars(const ast::TopLevel& form) const {
  std::set<Var*> reached;
  std::vector<Var*> pending(form.named.begin(), form.named.end());
  while (!pending.empty()) {
    Var* var = pending.back();
    pending.pop_back();
    if (IsCoreVar(var) || !reached.insert(var).second) continue;
    NoteBody(var->ns_name, var->name);
    if (const auto named = named_by_.find(var); named != named_by_.end()) {
      pending.insert(pending.end(), named->second.begin(), named->second.end());
    }
  }
  return reached;
}

void BuildTimeForms::CheckKnown(const Var* var) const {
  const auto found = unknown_.find(var);
  if (found == unknown_.end()) return;
  if (broken_vars_.contains(var)) throw NeedsBrokenForm{found->second};
  throw found->second;
}

}  // namespace kiln
