// Walks a body against the order of evaluation, and so knows at each node what is needed after it.
#include "transpiler/evaluate/last_uses.h"

#include <algorithm>
#include <iterator>
#include <unordered_map>

#include "runtime/core/sync.h"
#include "runtime/core/thread_context.h"

namespace kiln {
namespace {

using ast::Kind;
using ast::Node;

// A sorted set of slots of the frame. Capture `i` of a function that runs once counts as `-1 - i`.
using SlotSet = std::vector<int>;
constexpr int kOwnSlot = 0;  // the running function, through which its captures are read

// Returns whether the slot is new.
bool Insert(SlotSet& slots, int slot) {
  const auto place = std::ranges::lower_bound(slots, slot);
  if (place != slots.end() && *place == slot) return false;
  slots.insert(place, slot);
  return true;
}

SlotSet Union(const SlotSet& one, const SlotSet& other) {
  SlotSet both;
  std::ranges::set_union(one, other, std::back_inserter(both));
  return both;
}

SlotSet Without(const SlotSet& slots, const SlotSet& unwanted) {
  SlotSet rest;
  std::ranges::set_difference(slots, unwanted, std::back_inserter(rest));
  return rest;
}

bool MayHoldHead(const ast::Local& local) {
  return local.type == nullptr || local.type->kind != TypeKind::kPrimitive;
}

void InsertLocal(SlotSet& slots, const ast::Local& local) {
  if (MayHoldHead(local)) Insert(slots, local.slot);
}

SlotSet SlotsBoundBy(Span<ast::Binding> bindings) {
  SlotSet slots;
  for (const ast::Binding& binding : bindings) InsertLocal(slots, *binding.local);
  return slots;
}

bool IsBrief(const Node* node) { return node->is_brief; }

// Whether a node whose parts have been visited can neither walk a seq nor call a function.
bool FindIsBrief(const Node& node) {
  switch (node.kind) {
    case Kind::kConstant:
    case Kind::kLocalRef:
    case Kind::kFn: return true;
    case Kind::kIf: {
      const auto& choice = node.As<ast::If>();
      return IsBrief(choice.test) && IsBrief(choice.then) && IsBrief(choice.otherwise);
    }
    case Kind::kRecur: return std::ranges::all_of(node.As<ast::Recur>().arguments, IsBrief);
    case Kind::kCast: return IsBrief(node.As<ast::Cast>().value);
    case Kind::kInstanceOf: return IsBrief(node.As<ast::InstanceOf>().value);
    case Kind::kHostCall: {
      const auto& call = node.As<ast::HostCall>();
      return call.member->native->effect >= MemberEffect::kPure &&
             std::ranges::all_of(call.arguments, IsBrief);
    }
    default: return false;
  }
}

class Marker {
 public:
  explicit Marker(bool runs_once) : runs_once_(runs_once) {}

  // `bound` have their values when `body` starts.
  void MarkBody(const Node* body, const SlotSet& bound, bool has_recur) {
    if (has_recur) {
      VisitLoop(body, bound);
    } else {
      VisitAfterBinding(body, bound);
    }
    for (const auto& [node, mark] : entries_) {
      if (!mark.empty())
        node->dead_slots = GcNew<GcVector<int>>(GcVector<int>(mark.begin(), mark.end()));
    }
    for (const auto& [reference, use] : uses_) {
      reference->clears_slot = use.is_last_of_slot;
      reference->clears_capture = use.is_last_of_capture;
    }
  }

 private:
  struct Use {
    bool is_last_of_slot = false;
    bool is_last_of_capture = false;
  };

  // The analyzer may put one node in several places of the tree. Such a node clears nothing.
  template <typename Key, typename Mark>
  void Note(std::unordered_map<Key, Mark>& marks, Key node, const Mark& mark) {
    if (is_rehearsal_) return;
    const auto [entry, is_new] = marks.emplace(node, mark);
    if (!is_new) entry->second = {};
  }

  void NoteDead(const Node* entry, SlotSet dead) {
    std::erase_if(dead, [](int slot) { return slot < 0; });
    Note(entries_, entry, dead);
  }

  void VisitReference(const ast::LocalRef& reference) {
    const bool is_capture = reference.capture >= 0;
    const bool may_hold_head = MayHoldHead(*reference.local);
    Use use;
    if (is_capture || may_hold_head) {
      use.is_last_of_slot = Insert(live_, is_capture ? kOwnSlot : reference.local->slot);
    }
    if (is_capture && may_hold_head && runs_once_) {
      use.is_last_of_capture = Insert(live_, -1 - reference.capture);
    }
    Note(uses_, &reference, use);
  }

  void VisitAll(const ast::Nodes& nodes) {
    for (auto node = nodes.rbegin(); node != nodes.rend(); ++node) Visit(*node);
  }

  void VisitAfterBinding(const Node* node, const SlotSet& bound) {
    Visit(node);
    NoteDead(node, Without(bound, live_));
    live_ = Without(live_, bound);
  }

  // Each branch drops what only the others need.
  void VisitBranches(const std::vector<const Node*>& branches) {
    const SlotSet after = live_;
    SlotSet before;
    std::vector<SlotSet> needs;
    for (const Node* branch : branches) {
      live_ = after;
      Visit(branch);
      before = Union(before, needs.emplace_back(std::move(live_)));
    }
    for (size_t i = 0; i < branches.size(); ++i) NoteDead(branches[i], Without(before, needs[i]));
    live_ = std::move(before);
  }

  void VisitCase(const ast::Case& node) {
    std::vector<const Node*> bodies{node.otherwise};
    for (const ast::Case::Branch& branch : node.branches) bodies.push_back(branch.body);
    VisitBranches(bodies);
    Visit(node.subject);
  }

  // A rehearsal finds what one turn needs, which a `recur` must then keep.
  void VisitLoop(const Node* body, const SlotSet& bound) {
    const SlotSet outer_turn = std::exchange(next_turn_, {});
    if (!is_rehearsal_) {
      const SlotSet after = live_;
      is_rehearsal_ = true;
      Visit(body);
      is_rehearsal_ = false;
      next_turn_ = std::exchange(live_, after);
    }
    Visit(body);
    NoteDead(body, Without(bound, live_));
    next_turn_ = outer_turn;
  }

  void VisitRecur(const ast::Recur& node) {
    SlotSet targets;
    for (const ast::Local* target : node.targets) InsertLocal(targets, *target);
    live_ = Union(live_, Without(next_turn_, targets));
    VisitAll(node.arguments);
  }

  void VisitGraph(const ast::Graph& node) {
    const SlotSet after = live_;
    for (const ast::Graph::Label* label : node.labels) {
      SlotSet parameters;
      for (const ast::Local* parameter : label->parameters) InsertLocal(parameters, *parameter);
      VisitAfterBinding(label->body, parameters);
      live_ = after;
    }
    Visit(node.entry);
  }

  void VisitLet(const ast::Let& node) {
    const Span<ast::Binding> bindings = node.bindings;
    const auto bound_before = [&](size_t index) {
      return index == 0 ? SlotSet{} : SlotsBoundBy({&bindings[index - 1], 1});
    };
    if (node.kind == Kind::kLoop) {
      VisitLoop(node.body, SlotsBoundBy(bindings));
      live_ = Without(live_, bound_before(bindings.size));
    } else {
      VisitAfterBinding(node.body, bound_before(bindings.size));
    }
    for (size_t i = bindings.size; i-- > 0;) VisitAfterBinding(bindings[i].value, bound_before(i));
  }

  // The functions stay in their slots until all have their captures.
  void VisitLetFn(const ast::Let& node) {
    const SlotSet functions = SlotsBoundBy(node.bindings);
    VisitAfterBinding(node.body, functions);
    live_ = Union(live_, functions);
    for (size_t i = node.bindings.size(); i-- > 0;) Visit(node.bindings[i].value);
    live_ = Without(live_, functions);
  }

  // What a handler needs is needed all through the body.
  void VisitTry(const ast::Try& node) {
    if (node.finally != nullptr) Visit(node.finally);
    const SlotSet after = live_;
    SlotSet handlers_need = after;
    for (const ast::Try::Catch& clause : node.catches) {
      live_ = after;
      VisitAfterBinding(clause.body, {clause.local->slot});
      handlers_need = Union(handlers_need, live_);
    }
    live_ = std::move(handlers_need);
    Visit(node.body);
  }

  // Turns `live_` from what is needed after the node into what is needed before it.
  void Visit(const Node* node) {
    CheckStack();
    VisitParts(node);
    node->is_brief = FindIsBrief(*node);
  }

  void VisitParts(const Node* node) {
    switch (node->kind) {
      case Kind::kLocalRef: return VisitReference(node->As<ast::LocalRef>());
      case Kind::kDef:
        Visit(node->As<ast::Def>().meta);
        if (node->As<ast::Def>().value != nullptr) Visit(node->As<ast::Def>().value);
        return;
      case Kind::kSetVar: return Visit(node->As<ast::SetVar>().value);
      case Kind::kIf:
        VisitBranches({node->As<ast::If>().then, node->As<ast::If>().otherwise});
        return Visit(node->As<ast::If>().test);
      case Kind::kCase: return VisitCase(node->As<ast::Case>());
      case Kind::kDo:
        Visit(node->As<ast::Do>().result);
        return VisitAll(node->As<ast::Do>().statements);
      case Kind::kLet:
      case Kind::kLoop: return VisitLet(node->As<ast::Let>());
      case Kind::kRecur: return VisitRecur(node->As<ast::Recur>());
      case Kind::kGraph: return VisitGraph(node->As<ast::Graph>());
      case Kind::kJump: return VisitAll(node->As<ast::Jump>().arguments);
      case Kind::kLetFn: return VisitLetFn(node->As<ast::Let>());
      case Kind::kFn: return VisitAll(node->As<ast::Fn>().captured_values);
      case Kind::kInvoke:
        VisitAll(node->As<ast::Invoke>().arguments);
        return Visit(node->As<ast::Invoke>().function);
      case Kind::kCollection: return VisitAll(node->As<ast::Collection>().items);
      case Kind::kHostCall: return VisitAll(node->As<ast::HostCall>().arguments);
      case Kind::kDynamicHostCall: return VisitAll(node->As<ast::DynamicHostCall>().arguments);
      case Kind::kCast: return Visit(node->As<ast::Cast>().value);
      case Kind::kInstanceOf: return Visit(node->As<ast::InstanceOf>().value);
      case Kind::kTry: return VisitTry(node->As<ast::Try>());
      case Kind::kThrow: return Visit(node->As<ast::Throw>().exception);
      case Kind::kNewInstance: return VisitAll(node->As<ast::NewInstance>().arguments);
      case Kind::kSetField: Visit(node->As<ast::Field>().value); [[fallthrough]];
      case Kind::kGetField: return Visit(node->As<ast::Field>().instance);
      case Kind::kConstant:
      case Kind::kVarRef:
      case Kind::kDefType:  // its methods capture nothing
      case Kind::kLoadNamespace:
      case Kind::kLoadPart:
      case Kind::kCppCall:  // the evaluator runs neither of these two
      case Kind::kCppScope: return;
    }
  }

  bool runs_once_;
  bool is_rehearsal_ = false;
  SlotSet live_;
  SlotSet next_turn_;  // what the body of the innermost loop needs at its start
  std::unordered_map<const Node*, SlotSet> entries_;
  std::unordered_map<const ast::LocalRef*, Use> uses_;
};

constinit Mutex marking_mutex;

}  // namespace

void MarkLastUses(const ast::Fn& function, ast::Arity& arity) {
  const Locked locked(marking_mutex);
  if (arity.has_last_uses) return;
  SlotSet bound{kOwnSlot};
  for (const ast::Local* parameter : arity.parameters) InsertLocal(bound, *parameter);
  Marker(function.runs_once).MarkBody(arity.body, bound, arity.has_recur);
  __atomic_store_n(&arity.has_last_uses, true, __ATOMIC_RELEASE);
}

void MarkLastUses(const ast::TopLevel& form) {
  if (form.frame_size > kOwnSlot + 1) Marker(false).MarkBody(form.node, {}, false);
}

}  // namespace kiln
