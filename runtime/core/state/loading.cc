// Each namespace is waited for by itself, since top-level forms may wait for a thread that loads
// another.
#include "runtime/core/state/loading.h"

#include "runtime/core/errors.h"
#include "runtime/core/state/core_vars.h"
#include "runtime/core/state/loaded_libs.h"
#include "runtime/core/state/namespace.h"
#include "runtime/core/sync.h"
#include "runtime/core/text/utf8.h"

namespace kiln {

struct Loader {
  const Requirement* requirement;  // the innermost
  const LoadProgress* awaited;
  uint64_t inherited_round;  // it waits for no load that began in this round or before
};

namespace {

constinit thread_local Loader this_thread{};
constinit Mutex mutex;
constinit pthread_cond_t load_has_ended = PTHREAD_COND_INITIALIZER;
// Each Requirement begins a round.
constinit uint64_t latest_round = 1;
// In place of a round: the last load stopped at a missing namespace, and the next is to do so too.
constexpr uint64_t kUnfinished = UINT64_MAX;

// Whether its loader is this thread, or waits for it.
bool DependsOnThisThread(const LoadProgress& progress) {
  const Loader* loader = progress.loader;
  while (loader != nullptr && loader != &this_thread) {
    loader = loader->awaited == nullptr ? nullptr : loader->awaited->loader;
  }
  return loader != nullptr;
}

// The runtime and compiled code rely on what these have defined.
bool IsNeverReloaded(std::string_view ns_name) {
  return ns_name.starts_with("clojure.") || ns_name.starts_with("kiln.");
}

// The round in which it was loaded, or 0 if it has yet to be, or is being loaded.
uint64_t FinishedRound(const LoadProgress& progress) {
  const Locked locked(mutex);
  return progress.loader == nullptr ? progress.round : 0;
}

}  // namespace

Requirement::Requirement(Value name, Reload reload)
    : outer_(this_thread.requirement),
      name_(StrText(name)),
      asker_(outer_ != nullptr ? outer_->asker_ : StrText(CurrentNamespace())),
      reload_(reload),
      round_(__atomic_add_fetch(&latest_round, 1, __ATOMIC_RELAXED)) {
  this_thread.requirement = this;
}

Requirement::~Requirement() { this_thread.requirement = outer_; }

bool Requirement::Reloads(std::string_view ns_name, uint64_t round) const {
  for (const Requirement* each = this; each != nullptr; each = each->outer_) {
    const bool is_meant =
        each->reload_ == Reload::kAll || (each->reload_ == Reload::kOne && each->name_ == ns_name);
    if (is_meant && round < each->round_) return !IsNeverReloaded(ns_name);
  }
  return false;
}

uint64_t MarkOfLoadsUnderWay() {
  return this_thread.requirement != nullptr ? __atomic_load_n(&latest_round, __ATOMIC_RELAXED)
                                            : this_thread.inherited_round;
}

void InheritLoads(uint64_t mark) { this_thread.inherited_round = mark; }

LoadTurn::LoadTurn(LoadProgress& progress, std::string_view ns_name) : progress_(progress) {
  // Threads that have no bindings see this, and none can run before some namespace has.
  if (LoadShared(var_ns.root).IsNil()) StoreShared(var_ns.root, CoreNamespace());

  const Requirement* requirement = this_thread.requirement;
  // A future that the namespace's own forms made has its *ns*, and they may be waiting for it.
  const bool may_wait = requirement != nullptr && requirement->asker_ != ns_name;
  // A program asks for another load by taking the name out of *loaded-libs*, and for none by
  // putting it in. That answer is stale if another thread has loaded the namespace since.
  const uint64_t listed_round = FinishedRound(progress);
  const std::optional<bool> is_listed =
      IsNeverReloaded(ns_name) ? std::nullopt : IsAmongLoadedLibs(MakeSymbol(ns_name));
  const Locked locked(mutex);
  while (may_wait && progress.holds_others_up && progress.round > this_thread.inherited_round &&
         !DependsOnThisThread(progress)) {
    this_thread.awaited = &progress;
    pthread_cond_wait(&load_has_ended, &mutex.native);
    this_thread.awaited = nullptr;
  }
  const bool is_wanted =
      progress.round == 0
          ? is_listed != true
          : progress.round == kUnfinished || (is_listed == false && progress.round == listed_round);
  is_due_ =
      progress.loader == nullptr &&
      (is_wanted || (requirement != nullptr && requirement->Reloads(ns_name, progress.round)));
  if (!is_due_) return;
  // At start-up, every other thread was started by forms that may be waiting for it.
  progress = {.loader = &this_thread,
              .round = __atomic_load_n(&latest_round, __ATOMIC_RELAXED),
              .holds_others_up = requirement != nullptr};
}

LoadTurn::~LoadTurn() {
  if (!is_due_) return;
  const Locked locked(mutex);
  progress_.loader = nullptr;
  progress_.holds_others_up = false;
  pthread_cond_broadcast(&load_has_ended);
}

void LoadIfDue(LoadProgress& progress, const char* ns_name, const char* file, void (*forms)()) {
  const LoadTurn turn(progress, ns_name);
  if (!turn.is_due()) return;
  const Value name = MakeSymbol(ns_name);
  if (auto* refill = __atomic_load_n(&refill_removed_namespace, __ATOMIC_ACQUIRE)) refill(name);
  NoteLoadedLib(name);
  try {
    RunTopLevelForms(ns_name, file, forms);
  } catch (const Thrown& thrown) {
    const Locked locked(mutex);
    if (thrown.value().Is(kFileNotFoundExceptionType)) progress.round = kUnfinished;
    throw;
  }
}

}  // namespace kiln
