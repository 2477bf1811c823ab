// Lowering of the expressions that need no control flow and call nothing.
#include <algorithm>

#include "runtime/core/collections/shape.h"
#include "runtime/core/numbers/casts.h"
#include "runtime/core/text/utf8.h"
#include "transpiler/ir/lower/function_builder.h"

namespace kiln::ir {
namespace {

using ast::Kind;

// The keys of a map literal as a vector, if they make a shape; else nil.
Value ShapeKeys(const ast::Nodes& items) {
  if (items.empty() || items.size() > 2 * kMaxArrayMapEntries) return kNil;
  GcVector<Value> keys;
  for (size_t i = 0; i < items.size(); i += 2) {
    if (items[i]->kind != Kind::kConstant) return kNil;
    const Value key = items[i]->As<ast::Constant>().value;
    if (!IsKeyword(key) || std::ranges::count(keys, key) != 0) return kNil;
    keys.push_back(key);
  }
  return Pin(NewVector(keys));
}

}  // namespace

Instruction* FunctionBuilder::Add(Instruction instruction) {
  instruction.line = PrepareLineFor(instruction.op);
  return block_->code.emplace_back(function_.NewInstruction(std::move(instruction)));
}

Instruction* FunctionBuilder::Constant(Value value) {
  if (value.Is(kVarType)) definitions_.Mention(value.As<Var>());
  Instruction* constant = function_.NewConstant(value);
  constant->line = line_;
  return constant;
}

Instruction* FunctionBuilder::Lower(const ast::Node& whole) {
  const Scope scope = CurrentScope();
  const ast::Node& node = LowerPrefix(whole);
  const int outer_line = line_;
  if (node.position.line != 0) line_ = node.position.line;
  Instruction* result = LowerSimple(node);
  if (result == nullptr) {
    Block* join = NewBlock();
    result = function_.NewParameter(join, ValueTypeOf(node.type));
    LowerInto(node, {Destination::Kind::kJump, join});
    block_ = join;
  }
  line_ = outer_line;
  ReturnToScope(scope);
  return result;
}

// Returns null for the forms that LowerInto handles.
Instruction* FunctionBuilder::LowerSimple(const ast::Node& node) {
  switch (node.kind) {
    case Kind::kConstant: return Constant(node.As<ast::Constant>().value);
    case Kind::kLocalRef: return locals_.at(node.As<ast::LocalRef>().local);
    case Kind::kVarRef: return LowerVarRef(node.As<ast::VarRef>().var);
    case Kind::kDef: return LowerDef(node.As<ast::Def>());
    case Kind::kSetVar: {
      const auto& set = node.As<ast::SetVar>();
      definitions_.Mention(set.var);
      return Add({.op = Op::kAssignVar, .operands = {Lower(*set.value)}, .var = set.var});
    }
    case Kind::kFn: return LowerFn(node.As<ast::Fn>());
    case Kind::kInvoke: return LowerInvoke(node.As<ast::Invoke>());
    case Kind::kCollection: return LowerCollection(node.As<ast::Collection>());
    case Kind::kHostCall: return LowerHostCall(node.As<ast::HostCall>());
    case Kind::kCppCall: return LowerCppCall(node.As<ast::CppCall>());
    case Kind::kDynamicHostCall: {
      const auto& call = node.As<ast::DynamicHostCall>();
      Instruction* result = Add({.op = Op::kDynamicHostCall,
                                 .operands = LowerArguments(call, call.arguments),
                                 .dynamic_call = &call});
      return Unboxed(result, node.type);
    }
    case Kind::kCast: {
      const auto& cast = node.As<ast::Cast>();
      return Add({.op = cast.allows_nil ? Op::kCast : Op::kCastReceiver,
                  .operands = {Lower(*cast.value)},
                  .tested = cast.type});
    }
    case Kind::kInstanceOf:
      return Add({.op = node.As<ast::InstanceOf>().is_exact ? Op::kHasType : Op::kInstanceOf,
                  .type = ValueType::kBoolean,
                  .operands = {Lower(*node.As<ast::InstanceOf>().value)},
                  .tested = node.As<ast::InstanceOf>().tested});
    case Kind::kTry: return LowerTry(node.As<ast::Try>());
    case Kind::kDefType: return LowerDefType(node.As<ast::DefType>());
    case Kind::kNewInstance:
      return Add({.op = Op::kNewInstance,
                  .operands = LowerAll(node.As<ast::NewInstance>().arguments),
                  .tested = node.As<ast::NewInstance>().instantiated});
    case Kind::kGetField:
    case Kind::kSetField: return LowerField(node.As<ast::Field>());
    case Kind::kLoadNamespace:
    case Kind::kLoadPart:
      Add({.op = Op::kLoad,
           .constant = node.As<ast::Load>().name,
           .index = node.kind == Kind::kLoadPart ? 1U : 0U});
      return Constant(kNil);
    case Kind::kIf:
    case Kind::kCase:
    case Kind::kDo:
    case Kind::kLet:
    case Kind::kLoop:
    case Kind::kRecur:
    case Kind::kGraph:
    case Kind::kJump:
    case Kind::kLetFn:
    case Kind::kCppScope:
    case Kind::kThrow: break;
  }
  return nullptr;
}

Instructions FunctionBuilder::LowerAll(const ast::Nodes& nodes) {
  Instructions values;
  for (const ast::Node* node : nodes) values.push_back(Lower(*node));
  return values;
}

Instruction* FunctionBuilder::Unboxed(Instruction* value, const Type* type) {
  const ValueType wanted = ValueTypeOf(type);
  if (!IsPrimitiveType(wanted) || value->type == wanted) return value;
  return Add({.op = Op::kUnbox, .type = wanted, .operands = {value}});
}

void FunctionBuilder::Bind(const ast::Local* local, Instruction* value) {
  // A generated name such as `p__12` reads better without its number.
  const std::string name = StrText(local->name);
  if (value->name.empty()) value->name = name.substr(0, name.find("__"));
  const auto given = names_of_parameters_.find(local);
  locals_[local] = ShowLocal(given != names_of_parameters_.end() ? given->second : name, value);
}

Instruction* FunctionBuilder::LowerVarRef(Var* var) {
  const KnownValue known = definitions_.Link(var, unit_);
  // Top-level code may come between the `declare` and the `def`, and runs only once anyway.
  if (known.function != nullptr && !(known.is_unbound_at_first && function_.family == nullptr)) {
    return function_.NewInstruction({.op = Op::kFunctionObject, .family = known.function});
  }
  if (known.constant != kAbsent) return Constant(known.constant);
  return Add({.op = Op::kReadVar, .var = var, .name = ToUtf8(var->name)});
}

Instruction* FunctionBuilder::LowerDef(const ast::Def& def) {
  if (definitions_.MustMapVar(def)) CallRuntime(Intrinsic::kRestoreMapping, {Constant(def.var)});
  if (def.value != nullptr && !definitions_.HasStaticRoot(def)) {
    Add({.op = Op::kDefineRoot, .operands = {Lower(*def.value)}, .var = def.var});
  }
  if (!definitions_.HasStaticMeta(def)) {
    Add({.op = Op::kDefineMeta, .operands = {Lower(*def.meta)}, .var = def.var});
  }
  return Constant(def.var);
}

Instruction* FunctionBuilder::LowerCollection(const ast::Collection& collection) {
  using Shape = ast::Collection::Shape;
  if (collection.shape != Shape::kMap) {
    return Add({.op = collection.shape == Shape::kVector ? Op::kVector : Op::kSet,
                .operands = LowerAll(collection.items)});
  }
  const Value keys = ShapeKeys(collection.items);
  if (keys.IsNil()) return Add({.op = Op::kMap, .operands = LowerAll(collection.items)});

  Instructions values;
  for (size_t i = 1; i < collection.items.size(); i += 2) {
    values.push_back(Lower(*collection.items[i]));
  }
  return Add({.op = Op::kShapedMap, .operands = std::move(values), .constant = keys});
}

// A type is static data wherever its form stands.
Instruction* FunctionBuilder::LowerDefType(const ast::DefType& node) {
  for (TypeDefinition& earlier : unit_.types) {
    if (std::string_view(earlier.type->name) == node.defined->name) earlier.is_exported = false;
  }
  TypeDefinition& definition =
      unit_.types.emplace_back(TypeDefinition{node.defined, !node.is_anonymous, {}});
  for (const ast::DefType::Method& method : node.methods) {
    definition.methods.push_back(
        {method.name, definitions_.FamilyOf(*method.function, unit_, true)});
  }
  return Constant(ClassValue(*node.defined));
}

Instruction* FunctionBuilder::LowerField(const ast::Field& field) {
  Instruction access{.op = Op::kGetField,
                     .operands = {Lower(*field.instance)},
                     .index = field.index,
                     .is_volatile = field.is_volatile};
  if (field.kind == Kind::kGetField) {
    access.name = ToUtf8(field.name.As<Name>()->name);
    return Unboxed(Add(std::move(access)), field.type);
  }
  Instruction* value = Lower(*field.value);
  access.op = Op::kSetField;
  access.operands.push_back(value);
  Add(std::move(access));
  return value;
}

}  // namespace kiln::ir
