// Compiles the nodes that take their operands, do one thing and give a result.
#include <algorithm>
#include <string_view>

#include "runtime/core/collections/shape.h"
#include "runtime/core/text/names.h"
#include "transpiler/evaluate/body_compiler.h"
#include "transpiler/evaluate/handlers.h"
#include "transpiler/tree/facts.h"

namespace kiln::evaluate {
namespace {

using ast::Kind;
using ast::Node;

bool IsConstantKeyword(const Node* node) {
  return node->kind == Kind::kConstant && IsKeyword(node->As<ast::Constant>().value);
}

bool ChangesNothing(const HostMember& member) {
  return member.function == nullptr && member.native->effect >= MemberEffect::kAllocates;
}

// Whether these nodes are seen, without looking deeper than `depth`, to leave every var as it is.
bool LeaveVarsAlone(const ast::Nodes& nodes, int depth = 3) {
  return std::ranges::all_of(nodes, [depth](const Node* node) {
    switch (node->kind) {
      case Kind::kConstant:
      case Kind::kLocalRef:
      case Kind::kVarRef:
      case Kind::kFn: return true;
      case Kind::kGetField: return node->As<ast::Field>().instance->kind == Kind::kLocalRef;
      case Kind::kHostCall:
        return depth > 0 && ChangesNothing(*node->As<ast::HostCall>().member) &&
               LeaveVarsAlone(node->As<ast::HostCall>().arguments, depth - 1);
      default: return false;
    }
  });
}

// The type of the maps that a literal makes, if they hold nothing but their values. Else null.
const Type* ShapeOfLiteral(const ast::Nodes& items) {
  if (items.empty() || items.size() > 2 * kMaxArrayMapEntries) return nullptr;
  GcVector<Value> sample;
  for (size_t i = 0; i < items.size(); i += 2) {
    if (!IsConstantKeyword(items[i])) return nullptr;
    const Value key = items[i]->As<ast::Constant>().value;
    if (std::ranges::find(sample, key) != sample.end()) return nullptr;
    sample.insert(sample.end(), {key, kNil});
  }
  const Type* type = TypeOf(NewArrayMap(sample));
  return IsLiteralShape(type) ? type : nullptr;
}

}  // namespace

std::optional<Place> BodyCompiler::KnownPlace(const Node& node) const {
  if (node.kind == Kind::kConstant) return Place{.constant = node.As<ast::Constant>().value};
  // The forms of a part already wait their turn with all the others.
  if (node.kind == Kind::kLoadPart) return Place{};
  if (node.kind != Kind::kLocalRef || node.As<ast::LocalRef>().capture >= 0) return std::nullopt;
  return place_of_slot_[node.As<ast::LocalRef>().local->slot];
}

Place BodyCompiler::PlaceOf(const Node& node, bool may_widen) {
  if (std::optional<Place> known = KnownPlace(node)) {
    if (may_widen && known->constant.IsSmall(SmallKind::kInteger)) {
      known->constant = Fixnum(known->constant.AsSmallInteger());
    }
    return *known;
  }
  const Place place = NewRegister(node.type);
  if (may_widen && node.kind == Kind::kHostCall) {
    CheckStack();
    const Scope scope(*this);
    CompileHostCall(node.As<ast::HostCall>(), place, true);
  } else {
    Compile(node, {place});
  }
  return place;
}

Place BodyCompiler::RegisterFor(const Node& node, Destination destination) {
  return destination.place.IsConstant() ? NewRegister(node.type) : destination.place;
}

Places BodyCompiler::PlacesOf(const ast::Nodes& nodes) {
  Places places;
  places.reserve(nodes.size() + 1);
  for (const Node* node : nodes) places.push_back(PlaceOf(*node));
  return places;
}

Places BodyCompiler::ArgumentsOf(const ast::HostCall& node) {
  Places places;
  places.reserve(node.arguments.size());
  for (size_t i = 0; i < node.arguments.size(); ++i) {
    const bool is_unboxed =
        node.member->function == nullptr && IsPrimitive(node.member->parameters[i]);
    places.push_back(PlaceOf(*node.arguments[i], is_unboxed));
  }
  return places;
}

void BodyCompiler::EmitAction(const Node& node, Action action, Place result, Span<Place> operands) {
  Emit(node.position, {.handler = Perform, .subject = &node, .action = action, .result = result},
       operands);
}

void BodyCompiler::EmitLookUp(const Node& node, Places operands, Place result) {
  operands.resize(3, {.constant = kAbsent});
  Emit(node.position, {.handler = LookUpKeyword, .subject = NewLookUpSite(), .result = result},
       operands);
}

void BodyCompiler::CompileHostCall(const ast::HostCall& node, Place result, bool may_widen) {
  const HostMember& member = *node.member;
  const Places arguments = ArgumentsOf(node);
  const std::string_view symbol = member.function == nullptr ? member.native->symbol : "";
  if ((symbol == "Get" || symbol == "GetOr") && IsKeyword(arguments[1].constant)) {
    return EmitLookUp(node, arguments, result);
  }
  Emit(node.position,
       {.handler = HandlersOfMember(member).call,
        .subject = &member,
        .flag = member.result == &kPrimitiveInt && !may_widen,
        .is_brief = ChangesNothing(member),
        .result = result},
       arguments);
}

void BodyCompiler::CompileInvoke(const ast::Invoke& node, Destination destination) {
  const size_t count = node.arguments.size();
  const Place result = RegisterFor(node, destination);
  if (IsConstantKeyword(node.function) && (count == 1 || count == 2)) {
    Places operands = PlacesOf(node.arguments);
    operands.insert(operands.begin() + 1, PlaceOf(*node.function));
    EmitLookUp(node, operands, result);
  } else {
    // The call may read the var itself, after the arguments, if nothing could tell.
    const bool is_of_var = node.function->kind == Kind::kVarRef && LeaveVarsAlone(node.arguments);
    const bool returns = destination.returns && !IsPrimitive(node.type);
    Places operands;
    if (!is_of_var) operands.push_back(PlaceOf(*node.function));
    for (const Node* argument : node.arguments) operands.push_back(PlaceOf(*argument));
    Emit(node.position,
         {.handler = CallHandler(count, is_of_var),
          .subject = is_of_var ? node.function->As<ast::VarRef>().var : nullptr,
          .flag = returns,
          .goes_on = !returns,
          .result = result},
         operands);
    if (returns) return;
  }
  if (IsPrimitive(node.type)) {
    Emit(node.position, {.handler = CoercionHandler(*node.type), .result = result}, {{result}});
  }
  Deliver(node, result, destination);
}

void BodyCompiler::CompileCollection(const ast::Collection& node, Place result) {
  using Literal = ast::Collection::Shape;
  if (node.shape == Literal::kVector && !node.items.empty() &&
      node.items.size() <= kMostFlatItems) {
    return Emit(node.position, {.handler = MakeFlatVector, .is_brief = true, .result = result},
                PlacesOf(node.items));
  }
  const Type* shape = node.shape == Literal::kMap ? ShapeOfLiteral(node.items) : nullptr;
  if (shape == nullptr) return EmitAction(node, MakeCollection, result, PlacesOf(node.items));
  Places values;
  for (size_t i = 1; i < node.items.size(); i += 2) values.push_back(PlaceOf(*node.items[i]));
  Emit(node.position,
       {.handler = MakeShapedMap, .subject = shape, .is_brief = true, .result = result}, values);
}

void BodyCompiler::CompileDef(const ast::Def& node, Place result) {
  if (node.value != nullptr) {
    EmitAction(node, CheckDefinable, {});
    EmitAction(node, SetRoot, {}, {{PlaceOf(*node.value)}});
  }
  EmitAction(node, SetVarMeta, result, {{PlaceOf(*node.meta)}});
}

void BodyCompiler::CompileOperation(const Node& node, Place result) {
  const auto emit = [&](Handler handler, Span<Place> operands) {
    Emit(node.position, {.handler = handler, .subject = &node, .result = result}, operands);
  };
  switch (node.kind) {
    case Kind::kLocalRef: {
      const auto& reference = node.As<ast::LocalRef>();
      const bool may_clear = runs_once_ && !IsPrimitive(reference.local->type);
      return Emit({},
                  {.handler = LoadCapture,
                   .is_brief = true,
                   .once_capture = may_clear ? reference.capture : -1,
                   .result = result},
                  {{place_of_slot_[0], {.constant = Fixnum(reference.capture)}}});
    }
    case Kind::kVarRef:
      return Emit(node.position,
                  {.handler = LoadVar, .subject = node.As<ast::VarRef>().var, .result = result});
    case Kind::kDef: return CompileDef(node.As<ast::Def>(), result);
    case Kind::kSetVar:
      return EmitAction(node, Assign, result, {{PlaceOf(*node.As<ast::SetVar>().value)}});
    case Kind::kFn: return emit(MakeClosure, PlacesOf(node.As<ast::Fn>().captured_values));
    case Kind::kCollection: return CompileCollection(node.As<ast::Collection>(), result);
    case Kind::kHostCall: return CompileHostCall(node.As<ast::HostCall>(), result, false);
    case Kind::kDynamicHostCall: {
      const auto& call = node.As<ast::DynamicHostCall>();
      return Emit(node.position,
                  {.handler = Perform,
                   .subject = NewMemberSite(call),
                   .action = CallByName,
                   .result = result},
                  PlacesOf(call.arguments));
    }
    case Kind::kCast: return emit(Cast, {{PlaceOf(*node.As<ast::Cast>().value)}});
    case Kind::kInstanceOf:
      return emit(IsInstanceOf, {{PlaceOf(*node.As<ast::InstanceOf>().value)}});
    case Kind::kDefType: return EmitAction(node, DefineType, result);
    case Kind::kNewInstance:
      return emit(MakeInstance, PlacesOf(node.As<ast::NewInstance>().arguments));
    case Kind::kGetField: return emit(GetField, {{PlaceOf(*node.As<ast::Field>().instance)}});
    case Kind::kSetField: {
      const auto& field = node.As<ast::Field>();
      return emit(SetField, {{PlaceOf(*field.instance), PlaceOf(*field.value)}});
    }
    case Kind::kLoadNamespace: return EmitAction(node, Require, result);
    case Kind::kCppCall:
    case Kind::kCppScope: return EmitAction(node, RefuseCpp, result);
    // Compile has these.
    case Kind::kConstant:
    case Kind::kIf:
    case Kind::kCase:
    case Kind::kDo:
    case Kind::kLet:
    case Kind::kLoop:
    case Kind::kRecur:
    case Kind::kGraph:
    case Kind::kJump:
    case Kind::kLetFn:
    case Kind::kInvoke:
    case Kind::kTry:
    case Kind::kThrow:
    case Kind::kLoadPart: return Compile(node, {result});
  }
}

}  // namespace kiln::evaluate
