// The instructions on vars, collections, instances and classes.
#include <algorithm>

#include "runtime/clojure/core/short_paths.h"
#include "runtime/core/collections/keyword_site.h"
#include "runtime/core/host/reflection.h"
#include "runtime/core/state/var_changes.h"
#include "runtime/core/sync.h"
#include "runtime/dynamic/mappings.h"
#include "transpiler/diagnostics/diagnostic.h"
#include "transpiler/evaluate/evaluator.h"
#include "transpiler/evaluate/handlers.h"
#include "transpiler/tree/facts.h"

namespace kiln::evaluate {
namespace {

void NeedMethods(const UserType& type) {
  if (type.methods.data == nullptr) on_demand->need_methods(type);
  if (HasUserMethods(type.superclass)) NeedMethods(*static_cast<const UserType*>(type.superclass));
  for (const Type* listed : type.listed_interfaces()) {
    const auto* interface = static_cast<const UserType*>(listed);
    if (listed->IsUserInterface() && interface->IsMadeByDefclass()) NeedMethods(*interface);
  }
}

KILN_INLINE bool PassesTest(const Instruction* at, Frame* frame) {
  const auto& test = at->Subject<ast::InstanceOf>();
  const Value value = at->operands()[0].Take(frame);
  return value.Is(*test.tested) || (!test.is_exact && IsInstance(value, *test.tested));
}

// Interpreted code is not cloned for each caller, so one lookup often meets several types.
struct LookUpSite {
  static constexpr int kWayBits = 3;

  KeywordSite ways[1 << kWayBits];

  KILN_INLINE KeywordSite& For(Value collection) {
    constexpr uint64_t kSpreader = 0x9E3779B97F4A7C15;
    const auto type =
        reinterpret_cast<uint64_t>(collection.IsObject() ? collection.object->type : nullptr);
    return ways[type * kSpreader >> (64 - kWayBits)];
  }
};

// An unhinted call. The classes of the arguments alone decide among its overloads, so it remembers
// its first few choices.
struct MemberSite {
  static constexpr size_t kMostChoices = 4;

  struct Choice {
    GcVector<const Type*> types;
    size_t overload;
    bool converts;  // some argument
  };

  const ast::DynamicHostCall* node;
  GcVector<Overload> overloads;
  const Choice* choices[kMostChoices] = {};

  OverloadSet SetOf(Span<Overload> some, const char* lacking) const {
    return {node->name, node->has_receiver, some, lacking};
  }

  // As ChooseOverload.
  size_t Choose(Values arguments, Value* coerced) {
    for (const Choice*& place : choices) {
      const Choice* known = __atomic_load_n(&place, __ATOMIC_ACQUIRE);
      if (known == nullptr) {
        auto* made = GcNew<Choice>();
        std::ranges::transform(arguments, std::back_inserter(made->types), TypeOf);
        made->overload = ChooseOverload(SetOf(overloads, node->lacking), arguments, coerced);
        made->converts = std::ranges::any_of(overloads[made->overload].parameters, IsPrimitive) ||
                         !std::equal(arguments.begin(), arguments.end(), coerced);
        __atomic_store_n(&place, made, __ATOMIC_RELEASE);
        return made->overload;
      }
      if (std::ranges::equal(known->types, arguments, {}, {}, TypeOf)) {
        if (known->converts) {
          ChooseOverload(SetOf({&overloads[known->overload], 1}, ""), arguments, coerced);
        } else {
          std::ranges::copy(arguments, coerced);
        }
        return known->overload;
      }
    }
    return ChooseOverload(SetOf(overloads, node->lacking), arguments, coerced);
  }
};

}  // namespace

Value Perform(const Instruction* at, Frame* frame) {
  const size_t count = at->operand_count;
  Value* operands = KILN_STACK_VALUES(count);
  at->TakeAll(frame, operands, count);
  frame->at = at;
  const Value result = at->action(*at, operands);
  for (size_t i = 0; i < count; ++i) Release(operands[i]);
  KILN_YIELD(result, count);
}

Value LoadVar(const Instruction* at, Frame* frame) {
  frame->at = at;
  KILN_YIELD(DerefVar(at->Subject<Var>()), 0);
}

Value LookUpKeyword(const Instruction* at, Frame* frame) {
  const auto [collection, keyword, fallback] = at->Take<3>(frame);
  frame->at = at;
  KeywordSite& site = at->Subject<LookUpSite>().For(collection);
  KILN_YIELD(LookUp(site, collection, keyword, fallback), 3);
}

const void* NewLookUpSite() { return new (AllocatePointerFree(sizeof(LookUpSite))) LookUpSite; }

Value MakeFlatVector(const Instruction* at, Frame* frame) {
  const size_t count = at->operand_count;
  const Value vector = NewUnfilledVector(static_cast<int32_t>(count));
  at->TakeAll(frame, &ItemOf(vector, 0), count);
  KILN_YIELD(vector, count);
}

Value MakeShapedMap(const Instruction* at, Frame* frame) {
  const size_t count = at->operand_count;
  auto* map = NewTracked<Instance>(at->Subject<Type>(), count * sizeof(Value));
  at->TakeAll(frame, map->fields(), count);
  KILN_YIELD(map, count);
}

Value Cast(const Instruction* at, Frame* frame) {
  const auto& cast = at->Subject<ast::Cast>();
  const Value value = at->operands()[0].Take(frame);
  frame->at = at;
  KILN_YIELD(cast.allows_nil ? CastTo(value, *cast.type) : CheckReceiver(value, *cast.type), 1);
}

Value IsInstanceOf(const Instruction* at, Frame* frame) {
  KILN_YIELD(BoxBoolean(PassesTest(at, frame)), 1);
}

Value TestInstance(const Instruction* at, Frame* frame) {
  if (PassesTest(at, frame) == at->flag) KILN_GO_TO(at->target);
  KILN_GO_TO(at->After(1));
}

Value MakeInstance(const Instruction* at, Frame* frame) {
  const UserType& type = *at->Subject<ast::NewInstance>().instantiated;
  frame->at = at;
  if (type.slot_methods == nullptr && on_demand != nullptr) NeedMethods(type);
  const Value instance = type.kind == TypeKind::kRecord
                             ? NewFixedInstance(type, type.field_names.size + kHiddenRecordFields)
                             : NewInstance(type, type.field_names.size);
  at->TakeAll(frame, instance.As<Instance>()->fields(), at->operand_count);
  KILN_YIELD(instance, at->operand_count);
}

Value GetField(const Instruction* at, Frame* frame) {
  const size_t index = at->Subject<ast::Field>().index;
  KILN_YIELD(LoadShared(FieldOf(at->operands()[0].Take(frame), index)), 1);
}

Value SetField(const Instruction* at, Frame* frame) {
  const auto [instance, value] = at->Take<2>(frame);
  StoreShared(FieldOf(instance, at->Subject<ast::Field>().index), value);
  KILN_YIELD(value, 2);
}

Value MakeCollection(const Instruction& at, Value* operands) {
  using Shape = ast::Collection::Shape;
  const Shape shape = at.Subject<ast::Collection>().shape;
  const Values items(operands, at.operand_count);
  if (shape == Shape::kVector) return NewVector(items);
  return shape == Shape::kMap ? NewMapLiteral(items) : NewSetLiteral(items);
}

Value CheckDefinable(const Instruction& at, Value* /*operands*/) {
  CheckNotLinked(*at.Subject<ast::Def>().var);
  return kNil;
}

Value SetRoot(const Instruction& at, Value* operands) {
  DefineRoot(*at.Subject<ast::Def>().var, operands[0]);
  return kNil;
}

Value SetVarMeta(const Instruction& at, Value* operands) {
  Var* var = at.Subject<ast::Def>().var;
  DefineMeta(*var, operands[0]);
  return var;
}

Value Assign(const Instruction& at, Value* operands) {
  return AssignVar(*at.Subject<ast::SetVar>().var, operands[0]);
}

Value Require(const Instruction& at, Value* /*operands*/) {
  LoadNamespace(NewSymbol(kNil, at.Subject<ast::Load>().name));
  return kNil;
}

Value RefuseCpp(const Instruction& /*at*/, Value* /*operands*/) {
  throw NotAtBuildTime{"it uses C++"};
}

const void* NewMemberSite(const ast::DynamicHostCall& node) {
  auto* site = GcNew<MemberSite>(&node);
  site->overloads.reserve(node.candidates.size());
  for (const HostMember* member : node.candidates) {
    site->overloads.push_back({member->parameters, nullptr, member->function != nullptr});
  }
  return site;
}

Value CallByName(const Instruction& at, Value* operands) {
  auto& site = at.Subject<MemberSite>();
  const Values arguments(operands, at.operand_count);
  const Value own = CallUserMember(site.SetOf(site.overloads, site.node->lacking), arguments);
  if (own != kAbsent) return own;
  Value* coerced = KILN_STACK_VALUES(arguments.size);
  return CallMember(*site.node->candidates[site.Choose(arguments, coerced)], coerced);
}

}  // namespace kiln::evaluate
