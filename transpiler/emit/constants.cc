// Clojure values as static data, or as the Literals that make them on first use.
#include "runtime/core/collections/shape.h"
#include "runtime/core/numbers/numbers.h"
#include "runtime/core/text/utf8.h"
#include "runtime/dynamic/mappings.h"
#include "runtime/java/util/regex/pattern.h"
#include "transpiler/diagnostics/diagnostic.h"
#include "transpiler/emit/constant_pool.h"
#include "transpiler/emit/spelling.h"

namespace kiln::emit {
namespace {

// Longer strings would run into the C++ compiler's limit on constant evaluation.
constexpr size_t kMaxStaticStringLength = 8192;

std::string SmallValueText(Value value) {
  const std::string integer = std::to_string(value.AsSmallInteger());
  switch (value.AsSmallKind()) {
    case SmallKind::kCharacter: return "BoxChar(" + integer + ")";
    case SmallKind::kInteger: return "BoxInt(" + integer + ")";
    case SmallKind::kShort: return "BoxShort(" + integer + ")";
    case SmallKind::kByte: return "BoxByte(" + integer + ")";
    case SmallKind::kFloat: break;
  }
  return "BoxFloat(" + DoubleLiteral(value.AsFloat()) + ")";
}

GcVector<Value> KeysAndValues(Value map) {
  GcVector<Value> items;
  for (const Value entry : Each(map)) items.insert(items.end(), {Key(entry), Val(entry)});
  return items;
}

bool HasTaggedLiteral(const Type& type) {
  const std::string_view name = type.name;
  return name == "java.util.UUID" || name == "java.util.Date";
}

}  // namespace

std::string ConstantPool::Expression(Value value, int line) {
  const Constant constant = AddOutermost(value, line);
  return constant.is_literal ? "ValueOf(" + constant.text + ")" : constant.text;
}

std::string ConstantPool::Initializer(Value value, int line) {
  return AddOutermost(value, line).AsInitializer();
}

// Two equal literals or symbols are not `identical?`. Their parts are shared, to save space.
ConstantPool::Constant ConstantPool::AddOutermost(Value value, int line) {
  line_ = line;
  if (first_ != nullptr) return Borrow(value, line);
  Constant constant = Add(value);
  if (!IsSymbol(value) && (!constant.is_literal || IsString(value))) return constant;
  if (literal_owners_.emplace(constant.text, value.object).first->second == value.object) {
    return constant;
  }
  constant = constant.is_literal ? DefineLiteral(constant.arguments, true) : AddSymbol(value, true);
  return objects_[value.object] = constant;
}

ConstantPool::Constant ConstantPool::Borrow(Value value, int line) {
  if (IsKeyword(value)) return Add(value);
  Constant constant = first_->AddOutermost(value, line);
  if (!constant.is_literal && !IsSymbol(value)) return Add(value);
  symbols_.partition().shared_declarations.insert(
      constant.is_literal ? "extern Literal " + constant.text + ";"
                          : "extern const Symbol " + constant.text.substr(1) + ";");
  return constant;
}

ConstantPool::Constant ConstantPool::Add(Value value) {
  CheckStack();
  if (value.IsNil()) return {"kNil"};
  if (value.IsBoolean()) return {value.IsTruthy() ? "kTrue" : "kFalse"};
  if (value.IsFixnum()) return {"Fixnum(" + LongLiteral(value.AsFixnum()) + ")"};
  if (value.IsDouble()) return {"BoxDouble(" + DoubleLiteral(value.AsDouble()) + ")"};
  if (value.IsSmall()) return {SmallValueText(value)};
  if (const auto known = objects_.find(value.object); known != objects_.end()) return known->second;
  // Pinned, so that no later object can take its address.
  return objects_[ir::Pin(value).object] = AddObject(value);
}

ConstantPool::Constant ConstantPool::AddObject(Value value) {
  if (IsKeyword(value)) return {Keyword(value)};
  if (IsString(value)) return AddString(value);
  if (IsSymbol(value)) return AddSymbol(value);
  if (IsLong(value)) {
    return {"&" + Define("long", "constexpr BoxedLong",
                         "{{&kLongType}, " + LongLiteral(UnboxLong(value)) + "}")};
  }
  if (value.Is(kVarType)) return {"&" + VarReference(value.As<Var>())};
  if (value.Is(kClassType)) {
    const Type* type = AsClass(value);
    if (type->kind == TypeKind::kArray && HostClassSymbol(type) == nullptr) {
      return AddLiteral("BuildArrayClass", {ClassValue(*type->component)});
    }
    return {"ClassValue(" + TypeReference(type) + ")"};
  }
  if (IsNumber(value)) return AddLiteral("BuildNumber", {NewString(PrText(value))});
  if (value.Is(kPatternType)) return AddLiteral("BuildPattern", {PatternSource(value)});
  if (value.Is(kNamespaceType)) return AddLiteral("BuildNamespace", {NamespaceName(value)});
  if (HasTaggedLiteral(*TypeOf(value))) {
    return AddLiteral("BuildByReading", {NewString(PrText(value))});
  }
  return AddCollection(value);
}

ConstantPool::Constant ConstantPool::AddString(Value string) {
  const std::u16string units = ToUtf16(string);
  if (units.size() <= kMaxStaticStringLength) {
    // The JVM interns string literals. Here the linker does, so the text decides the name.
    const std::string literal = QuoteUnits(units);
    const std::string name = "string$" + Fingerprint(literal);
    if (shared_names_.insert(name).second) {
      shared_ += "inline constinit StaticString " + name + "{" + literal + "};\n";
    }
    return {"&" + name};
  }
  GcVector<Value> pieces;
  for (size_t start = 0; start < units.size(); start += kMaxStaticStringLength) {
    pieces.push_back(NewString(std::u16string_view(units).substr(start, kMaxStaticStringLength)));
  }
  return AddLiteral("ConcatenateStrings", pieces);
}

ConstantPool::Constant ConstantPool::AddSymbol(Value value, bool is_unique) {
  const Symbol& symbol = *value.As<Symbol>();
  if (!symbol.meta.IsNil()) {
    return AddLiteral("BuildItem", {NewSymbol(symbol.ns, symbol.name)}, symbol.meta);
  }
  const std::string ns = Add(symbol.ns).text;
  const std::string name = Add(symbol.name).text;
  return {"&" + Define("symbol", "constexpr Symbol",
                       "{{{&kSymbolType}, " + ns + ", " + name + ", " +
                           std::to_string(symbol.hash) + "}, kNil}",
                       is_unique)};
}

// As on the JVM, a constant keeps its kind and its metadata, but not its exact class.
ConstantPool::Constant ConstantPool::AddCollection(Value collection) {
  if (!Implements(collection, Interface::kIPersistentCollection)) Refuse(collection);
  const Value meta = Meta(collection);
  if (TypeOf(collection)->kind == TypeKind::kRecord) {
    return AddLiteral("BuildRecord",
                      {ClassValue(*TypeOf(collection)), NewArrayMap(KeysAndValues(collection))},
                      meta);
  }
  if (IsLiteralShape(TypeOf(collection))) return AddShapedMap(collection);
  if (IsMap(collection)) return AddLiteral("NewMapLiteral", KeysAndValues(collection), meta);
  GcVector<Value> items;
  for (const Value item : Each(collection)) items.push_back(item);
  if (IsVector(collection)) return AddLiteral("NewVector", items, meta);
  return AddLiteral(IsSet(collection) ? "NewHashSet" : "NewList", items, meta);
}

// It gets the shape that the same literal would have in code, so that lookup sites see only one.
ConstantPool::Constant ConstantPool::AddShapedMap(Value map) {
  std::vector<std::string> items = {
      "ClassValue(" + Shape(NewVector(static_cast<const Layout*>(TypeOf(map))->field_names)) + ")"};
  for (const Value entry : Each(map)) items.push_back(Add(Val(entry)).AsInitializer());
  return DefineLiteral("BuildShapedMap, " + Array("Value", items));
}

ConstantPool::Constant ConstantPool::AddLiteral(const std::string& builder,
                                                const GcVector<Value>& items, Value meta) {
  std::vector<std::string> initializers;
  initializers.reserve(items.size());
  for (const Value item : items) initializers.push_back(Add(item).AsInitializer());
  std::string arguments = builder + ", " + Array("Value", initializers);
  if (!meta.IsNil()) arguments += ", " + Add(meta).AsInitializer();
  // Equal regexes are not `=`, so each must stay an object of its own.
  return DefineLiteral(arguments, builder == "BuildPattern");
}

ConstantPool::Constant ConstantPool::DefineLiteral(const std::string& arguments, bool is_unique) {
  const bool is_private = symbols_.partition().file_count() == 1;
  return {Define("literal", is_private ? "static constinit Literal" : "constinit Literal",
                 "{" + arguments + "}", is_unique),
          true, arguments};
}

void ConstantPool::Refuse(Value value) const {
  throw CompileError{
      unit_.path,
      {line_, 1},
      std::string("cannot embed an object of class ") + ClassOf(value)->name + " in code",
      "A macro must return data, such as the form that makes this object."};
}

}  // namespace kiln::emit
