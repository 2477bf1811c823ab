// C++ values in Clojure's forms: how they convert, how locals hold them, and how long their objects
// live.
//
// An object awaits a scope from when it is made. The scope goes around the innermost form whose
// result cannot depend on it: the let that binds it, or else the form that yields a Clojure value.
#include <algorithm>

#include "transpiler/interop/cpp_analyzer.h"

namespace kiln::cpp {
namespace {

using ast::Kind;
using ast::Node;

// In order: a form yields the greatest of what its branches do.
enum class Yields : uint8_t { kNothing, kNil, kAnything };

Yields ResultOf(const Node* node) {
  switch (node->kind) {
    case Kind::kRecur:
    case Kind::kThrow: return Yields::kNothing;
    case Kind::kConstant: return ConstantValue(node).IsNil() ? Yields::kNil : Yields::kAnything;
    case Kind::kDo: return ResultOf(node->As<ast::Do>().result);
    case Kind::kLet: return ResultOf(node->As<ast::Let>().body);
    case Kind::kCppScope: return ResultOf(node->As<ast::CppScope>().body);
    case Kind::kIf:
      return std::max(ResultOf(node->As<ast::If>().then), ResultOf(node->As<ast::If>().otherwise));
    default: return Yields::kAnything;
  }
}

bool IsArithmetic(Sort sort) { return sort >= Sort::kBoolean && sort <= Sort::kFloating; }

// Whether the carrier of a scalar is, as it stands, the Clojure value.
bool IsCarriedAsClojure(const Native& native) {
  const CppType& type = *native.type;
  if (native.holding != Holding::kScalar) return false;
  const bool is_whole = type.sort == Sort::kInteger || type.sort == Sort::kEnum;
  return type.sort == Sort::kBoolean || native.is_canonical ||
         (is_whole && (!type.is_unsigned || type.size < sizeof(int64_t)));
}

// Whether a result must not leave the scope of these objects.
const ast::CppObject* DependsOn(const Native& native, Span<ast::CppObject*> objects) {
  for (const ast::CppObject* object : objects) {
    if (object == native.storage || object == native.target) return object;
  }
  return nullptr;
}

// The same in every analysis of a form, though a macro makes new names each time.
Value KeyOf(const ast::Local& local, Position position) {
  const std::string name = NameOf(local.name);
  return NewString(std::to_string(position.line) + ":" + std::to_string(position.column) +
                   name.substr(0, name.find("__")));
}

}  // namespace

const Type* CarrierOf(const Native& native) {
  if (native.holding != Holding::kScalar) return &kAddress;
  switch (native.type->sort) {
    case Sort::kBoolean: return &kPrimitiveBoolean;
    case Sort::kCharacter:
    case Sort::kInteger:
    case Sort::kEnum: return &kPrimitiveLong;
    case Sort::kFloating: return &kPrimitiveDouble;
    default: return &kAddress;
  }
}

Node* WithNative(Node* node, const Native& native) {
  node->native = GcNew<Native>(native);
  node->type = CarrierOf(native);
  node->primitive_hint = nullptr;
  return node;
}

const ast::CppObject* Briefer(const ast::CppObject* one, const ast::CppObject* other) {
  return one == nullptr || (other != nullptr && other->number > one->number) ? other : one;
}

ast::CppObject& CppAnalyzer::NewObject(const CppType& type) {
  auto* object = GcNew<ast::CppObject>();
  object->name = KILN_SYMBOL("temporary");
  object->type = &kAddress;
  object->size = type.size;
  object->alignment = type.alignment;
  analyzer_.objects().Add(object);
  return *object;
}

void CppAnalyzer::FailToOutlive(const ast::CppObject& object, const std::string& how) {
  const std::string subject =
      object.is_named ? "the C++ object " + NameOf(object.name) : "a temporary C++ object";
  analyzer_.Fail(kNil, subject + " is on the stack, and would outlive its scope " + how,
                 "Make it with cpp/new and pass the pointer in a cpp/box, or take what you need "
                 "from it inside its scope.");
}

Node* CppAnalyzer::ToClojure(Node* node) {
  const Native native = *NativeOf(node);
  const NamedType& type = *native.type;
  if (native.throwable != nullptr && node->kind == Kind::kLocalRef)
    return analyzer_.ReferToLocal(native.throwable);
  if (IsCarriedAsClojure(native)) {
    node->native = nullptr;
    return node;
  }
  const auto call = [&](const std::string& function, const Type* result) {
    return CallGlue(function + "(@0)", {OperandOf(node)}, result);
  };
  switch (type.sort) {
    case Sort::kBoolean: return call("bool", &kPrimitiveBoolean);
    case Sort::kCharacter: return call("glue$::AsChar", &kPrimitiveChar);
    case Sort::kInteger:
    case Sort::kEnum: return call("glue$::AsLong", &kPrimitiveLong);
    case Sort::kFloating: return call("glue$::AsDouble", &kPrimitiveDouble);
    case Sort::kNull: return NewDo({node}, analyzer_.Constant(kNil), node->position);
    default: break;
  }
  if (type.is_handle) return call("glue$::ValueOfHandle", nullptr);
  if (type.is_text) return analyzer_.WithHint(call("glue$::ToClojure", nullptr), &kStringType);
  if (type.display.find("(*)(") != std::string::npos && !native.IsObject()) {
    analyzer_.Fail(kNil, "a C++ function is not a Clojure value",
                   "Call it inside a fn, as in #(cpp/abs %), or wrap it in cpp/box.");
  }
  const ast::CppObject* object =
      native.IsObject() ? Briefer(native.storage, native.target) : native.target;
  if (object != nullptr && (object->is_named || native.holding != Holding::kTemporary)) {
    FailToOutlive(*object, "as a Clojure value");
  }
  const std::string problem =
      "the C++ type " + unit_.ForPeople(type.display) + " does not convert to a Clojure value";
  if (object != nullptr) {
    analyzer_.Fail(kNil, problem + ", and this object on the stack would outlive its scope",
                   "Bind it in a let, or make it with cpp/new and pass the pointer in a cpp/box. "
                   "If the result is not wanted, put nil after it.");
  }
  analyzer_.Fail(kNil, problem,
                 std::string("Wrap ") + (native.IsObject() ? "its address" : "it") +
                     " in cpp/box. If the result is not wanted, put nil after it.");
}

// A pointer is true unless it is null, and so is an object unless it says otherwise.
Node* CppAnalyzer::ToTruth(Node* node) {
  if (!NativeOf(node)->IsTestedInCpp()) return ToClojure(node);
  const Request request{{"static_cast<bool>(@0)", "(@0, true)"}, {OperandOf(node)}};
  return ToClojure(Apply(request));
}

Node* CppAnalyzer::Convert(Node* node, Use use) {
  if (use == Use::kNative) return node;
  if (use == Use::kEffect) return NewDo({node}, analyzer_.Constant(kNil), node->position);
  if (use == Use::kTest) return ToTruth(node);
  if (use != Use::kPresence || !NativeOf(node)->IsTestedInCpp()) return ToClojure(node);
  auto* choice = analyzer_.Make<ast::If>(Kind::kIf);
  choice->test = ToTruth(node);
  choice->then = analyzer_.Constant(kTrue);
  choice->otherwise = analyzer_.Constant(kNil);
  return choice;
}

bool CppAnalyzer::IsPointer(const ast::Local& local) const {
  return NativeOf(&local)->type->sort == Sort::kPointer;
}

// The value of a scalar, as it is now.
Node* CppAnalyzer::Load(Node* node) {
  const Native& native = *NativeOf(node);
  if (native.holding == Holding::kScalar || native.IsObject()) return node;
  const Native value{
      .type = native.type, .is_explicit = native.is_explicit, .target = native.target};
  const Type* carrier = CarrierOf(value);
  const std::string wrapper = std::string("(") + CarrierName(carrier) + ")(@)";
  return WithNative(CallGlue("@0", {OperandOf(node)}, carrier, wrapper), value);
}

// A variable of its own, with this value.
Node* CppAnalyzer::Copy(Node* node) {
  const Native& native = *NativeOf(node);
  ast::CppObject& object = NewObject(*native.type);
  return WithNative(Emplace("@0", {OperandOf(node)}, *native.type, object),
                    {.type = native.type,
                     .holding = Holding::kTemporary,
                     .is_explicit = native.is_explicit,
                     .storage = &object,
                     .target = native.target});
}

bool CppAnalyzer::Join(Node& whole, const std::vector<Node**>& branches) {
  const auto found = std::ranges::find_if(branches, [](Node** one) { return (*one)->native; });
  const Native* first = NativeOf(**found);
  bool agree = true;
  bool has_nil = false;
  bool needs_load = false;
  for (Node** branch : branches) {
    const Native* native = NativeOf(*branch);
    has_nil |= ResultOf(*branch) == Yields::kNil;
    if (ResultOf(*branch) != Yields::kAnything) continue;
    agree = agree && native != nullptr && native->type == first->type;
    needs_load |= native != nullptr && native->holding != Holding::kPlace;
  }
  if (!agree || (has_nil && first->type->sort != Sort::kPointer)) {
    for (Node** branch : branches) {
      if ((*branch)->native != nullptr) *branch = ToClojure(*branch);
    }
    return false;
  }

  Native joined{.type = first->type,
                .holding = first->IsObject() ? Holding::kTemporary : Holding::kScalar};
  for (Node** branch : branches) {
    if (ResultOf(*branch) == Yields::kNil) {
      *branch = NewDo({*branch}, Apply({{first->type->name + "()"}}), whole.position);
    }
    if ((*branch)->native == nullptr) continue;
    if (needs_load || has_nil) *branch = Load(*branch);
    const Native& native = *NativeOf(*branch);
    if (native.holding == Holding::kPlace) joined.holding = Holding::kPlace;
    joined.is_const |= native.is_const;
    joined.is_volatile |= native.is_volatile;
    joined.is_explicit |= native.is_explicit;
    joined.storage = Briefer(joined.storage, native.storage);
    joined.target = Briefer(joined.target, native.target);
  }
  WithNative(&whole, joined);
  return true;
}

// An object is bound by reference, and a scalar by value unless its address is needed. A loop's
// variables are its own, since `recur` assigns to them.
Node* CppAnalyzer::Bind(ast::Local& local, Node* value, bool is_loop) {
  const Position position = analyzer_.Locate(local.name);
  const bool is_addressed = Contains(addressed_, KeyOf(local, position));
  const Native given = *NativeOf(value);
  const bool has_hint = local.type != nullptr || local.primitive_hint != nullptr;
  if (has_hint ||
      (is_loop && IsArithmetic(given.type->sort) && !given.is_explicit && !is_addressed)) {
    return ToClojure(value);
  }
  if (given.type->sort == Sort::kFloating && !is_addressed && !is_loop) {
    value =
        WithNative(ToClojure(value),
                   {.type = given.type, .is_explicit = given.is_explicit, .is_canonical = true});
  } else if (!given.IsObject() && !is_addressed) {
    value = Load(value);
  } else if (given.holding == Holding::kScalar || is_loop) {
    value = Copy(value);
  }

  auto* native = GcNew<Native>(*NativeOf(value));
  native->throwable = nullptr;
  if (native->holding == Holding::kTemporary) native->holding = Holding::kPlace;
  if (native->storage != nullptr && !native->storage->is_named) {
    auto* object = const_cast<ast::CppObject*>(native->storage);
    object->name = local.name;
    object->is_named = analyzer_.FindPosition(local.name).line > 0;
  }
  local.native = native;
  return value;
}

bool CppAnalyzer::GiveAddress(const ast::Local& local) {
  const Value key = KeyOf(local, analyzer_.Locate(local.name));
  if (Contains(addressed_, key)) return false;
  addressed_ = Assoc(addressed_, key, kTrue);
  return true;
}

Node* CppAnalyzer::CloseLet(ast::Let& let, size_t mark, size_t body_mark) {
  const Span<ast::CppObject*> own = analyzer_.objects().Between(mark, body_mark);
  const ast::CppObject* object = DependsOn(*NativeOf(let.body), own);
  // The let of a macro such as `doto` is no scope in the user's eyes.
  const bool is_extended = object != nullptr && !object->is_named;
  if (object != nullptr && !is_extended) {
    let.body = Load(let.body);
    if (DependsOn(*NativeOf(let.body), own) != nullptr) {
      if (!NativeOf(let.body)->IsCopiedToClojure())
        FailToOutlive(*object, "as the result of its let");
      let.body = ToClojure(let.body);
    }
  }
  let.type = let.body->type;
  let.native = let.body->native;
  return is_extended || let.native == nullptr ? &let : analyzer_.Enclose(&let, mark, body_mark);
}

// A new object waits in a temporary until every argument has been evaluated, and is then moved into
// the loop's own.
Node* CppAnalyzer::Recur(ast::Recur& recur, Values arguments, size_t outer_objects) {
  auto* let = analyzer_.Make<ast::Let>(Kind::kLet);
  let->body = &recur;
  for (size_t i = 0; i < arguments.size; ++i) {
    const Analyzer::Nested nested(analyzer_, arguments[i]);
    const Native* wanted = NativeOf(recur.targets[i]);
    Node* value =
        analyzer_.AnalyzeFor(wanted != nullptr ? Use::kNative : Use::kValue, arguments[i]);
    const bool is_unchanged =
        value->kind == Kind::kLocalRef && value->As<ast::LocalRef>().local == recur.targets[i];
    if (wanted != nullptr && !is_unchanged) {
      if (value->native == nullptr || NativeOf(value)->type != wanted->type) {
        const std::string pattern = "glue$::PassedAs<" + wanted->type->name + ">(@0)";
        value = Apply({{pattern}, {OperandOf(value)}, Lineage::kInterior});
      }
      const ast::CppObject* target = NativeOf(value)->target;
      if (target != nullptr && target->number > outer_objects) {
        FailToOutlive(*target, "in the next turn of the loop");
      }
      value = wanted->holding == Holding::kScalar ? Load(value) : Copy(value);
    }

    auto* local = GcNew<ast::Local>(recur.targets[i]->name, value->type, value->primitive_hint,
                                    analyzer_.NewSlot(), value->native);
    let->bindings.push_back({local, value});
    Node* argument = analyzer_.ReferToLocal(local);
    if (wanted != nullptr && !is_unchanged && wanted->holding != Holding::kScalar) {
      argument = Emplace("@0", {OperandOf(argument)}, *wanted->type,
                         *const_cast<ast::CppObject*>(wanted->storage));
    }
    recur.arguments.push_back(argument);
  }
  return let;
}

Node* CppAnalyzer::Capture(Node* local, bool is_reify, bool can_convert) {
  const Native& native = *NativeOf(local);
  const ast::CppObject* object = Briefer(native.storage, native.target);
  if (is_reify ? IsCarriedAsClojure(native) : object == nullptr) return nullptr;
  // The program asked for no object, and has a Clojure value in mind.
  if (can_convert && native.IsCopiedToClojure() && !native.is_explicit) return ToClojure(local);
  if (object != nullptr) FailToOutlive(*object, "in the closure or lazy seq that captures it");
  analyzer_.Fail(kNil, "a reify cannot capture a value of the C++ type " + native.type->display,
                 "Bind a Clojure value: give the local a hint such as ^String, or use cpp/box.");
}

}  // namespace kiln::cpp
