#include "runtime/clojure/async/ports.h"

#include <iterator>
#include <utility>

#include "runtime/clojure/async/channel.h"
#include "runtime/core/call.h"
#include "runtime/core/collections/operations.h"
#include "runtime/core/state/reference.h"
#include "runtime/core/text/utf8.h"
#include "runtime/java/util/random.h"

namespace kiln::async {
namespace {

// The function by which a program's own port completes a waiter. Only its first call counts.
struct Resumer : Object {
  Choice choice;
};

Value Resume(Value self, Value result) {
  Choice& choice = self.As<Resumer>()->choice;
  if (!MakeChoice(choice)) return kNil;
  Waiter* waiter = std::exchange(choice.chooser, nullptr);
  StoreTracked(waiter->value, result);
  Complete(waiter);
  return kNil;
}

constinit const Type kResumerType = FunctionType("kiln.lang.Resumer", {.invoke1 = Resume});

// `operation` takes a Resumer and the operands, and gives what the protocols do: nil, or a box.
template <typename... Operands>
Value ThroughProtocols(Value operation, Waiter* caller, Operands... operands) {
  auto* resumer = NewTracked<Resumer>(kResumerType);
  resumer->choice.chooser = caller;
  try {
    const Value box = Invoke(operation, resumer, operands...);
    if (!box.IsTruthy()) return kAbsent;
    const Value result = Deref(box);
    return MakeChoice(resumer->choice) ? result : kAbsent;
  } catch (const Thrown&) {
    // The caller must not both get the exception and be completed.
    if (MakeChoice(resumer->choice)) throw;
    return kAbsent;
  }
}

Value OptionMap(Value options) {
  Value map = kNil;
  for (Value rest = Seq(options); !rest.IsNil(); rest = Next(Next(rest))) {
    if (!Next(rest).IsNil()) {
      map = Assoc(map, First(rest), First(Next(rest)));
    } else if (IsMap(First(rest)) || First(rest).IsNil()) {
      for (const Value entry : Each(First(rest))) map = Assoc(map, Key(entry), Val(entry));
    } else {
      ThrowNew(kIllegalArgumentExceptionType, "No value supplied for key: %s",
               StrText(First(rest)).c_str());
    }
  }
  return map;
}

// One of the operations of an `alts!`.
struct Candidate {
  Value port;
  Value item;  // kAbsent for a take

  Value Try(Waiter* caller) const {
    auto* channel = port.As<Channel>();
    const Value result = item == kAbsent ? Take(channel, caller) : Put(channel, item, caller);
    return result == kAbsent ? kAbsent : NewVector({{result, port}});
  }
};

// Most choices are among a few ports, and need no allocation.
class Candidates {
 public:
  explicit Candidates(Value ports) : size_(Count(ports)) {
    if (size_ == 0) {
      ThrowNew(kAssertionErrorType,
               "Assert failed: alts must have at least one channel operation\n"
               "(pos? (count ports))");
    }
    if (size_ > std::size(few_))
      all_ = static_cast<Candidate*>(Allocate(size_ * sizeof(Candidate)));
    size_t count = 0;
    for (const Value port : Each(ports)) {
      if (count == size_) break;
      const bool is_put = IsVector(port);
      all_[count] = {is_put ? Nth(port, 0) : port, is_put ? Nth(port, 1) : kAbsent};
      if (all_[count].item.IsNil()) Invoke(library.check_nil_in_alts);
      ++count;
    }
  }
  Candidates(const Candidates&) = delete;
  Candidates& operator=(const Candidates&) = delete;

  Candidate* begin() const { return all_; }
  Candidate* end() const { return all_ + size_; }

 private:
  size_t size_;
  Candidate few_[4] = {};
  Candidate* all_ = few_;
};

// Shuffles as it goes, unless the order is the priority.
Value TryWithoutWaiting(const Candidates& candidates, bool is_ordered) {
  for (Candidate* next = candidates.begin(); next != candidates.end(); ++next) {
    if (const auto left = candidates.end() - next; !is_ordered && left > 1) {
      std::swap(*next, next[static_cast<size_t>(MathRandom() * static_cast<double>(left))]);
    }
    if (const Value result = next->Try(nullptr); result != kAbsent) return result;
  }
  return kAbsent;
}

Value WaitForAny(const Candidates& candidates, Waiter* caller) {
  auto* choice = static_cast<Choice*>(AllocateTracked(sizeof(Choice)));
  choice->chooser = caller;
  for (const Candidate& candidate : candidates) {
    auto* alternative = NewTracked<Alternative>(kAlternativeType);
    alternative->choice = choice;
    alternative->port = candidate.port;
    try {
      if (const Value result = candidate.Try(alternative); result != kAbsent) {
        choice->chooser = nullptr;
        return result;
      }
    } catch (const Thrown&) {
      // An earlier alternative that has been chosen meanwhile stands, or its item would be lost.
      if (alternative->is_chosen || MakeChoice(*choice)) throw;
    }
    if (!IsActive(alternative)) break;
  }
  return kAbsent;
}

}  // namespace

Value TakeFromPort(Value port, Waiter* caller) {
  return IsChannel(port) ? Take(port.As<Channel>(), caller)
                         : ThroughProtocols(library.take, caller, port);
}

Value PutToPort(Value port, Value item, Waiter* caller) {
  return IsChannel(port) ? Put(port.As<Channel>(), item, caller)
                         : ThroughProtocols(library.put, caller, port, item);
}

Value ChooseAmongPorts(Value ports, Value options, Waiter* caller) {
  if (!options.IsNil()) options = OptionMap(options);
  const Candidates candidates(ports);
  for (const Candidate& candidate : candidates) {
    if (!IsChannel(candidate.port)) return ThroughProtocols(library.alts, caller, ports, options);
  }
  const bool is_ordered = Get(options, KILN_KEYWORD("priority")).IsTruthy();
  if (const Value result = TryWithoutWaiting(candidates, is_ordered); result != kAbsent) {
    return result;
  }
  const Value fallback = GetOr(options, KILN_KEYWORD("default"), kAbsent);
  return fallback == kAbsent ? WaitForAny(candidates, caller)
                             : NewVector({{fallback, KILN_KEYWORD("default")}});
}

}  // namespace kiln::async
