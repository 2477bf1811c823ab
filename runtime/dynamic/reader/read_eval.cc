// The two kinds of form that run code while they are read: #=(...) and #a.Class[...].
#include "runtime/core/collections/operations.h"
#include "runtime/core/collections/primitives.h"
#include "runtime/core/record.h"
#include "runtime/core/text/utf8.h"
#include "runtime/dynamic/host_table.h"
#include "runtime/dynamic/mappings.h"
#include "runtime/dynamic/reader/code_reader.h"
#include "runtime/dynamic/reflector.h"

namespace kiln {
namespace {

const Type& ClassNamed(const std::string& name) {
  if (const Type* built_in = FindHostClass(name)) return *built_in;
  const Value type = ResolveSymbol(CurrentNamespace(), NewSymbol(kNil, NewString(name)));
  if (!type.Is(kClassType))
    ThrowNew(kClassNotFoundExceptionType, "Unknown class: %s", name.c_str());
  return *AsClass(type);
}

// `print-dup` writes a call of `create` to get back the class of a collection.
Value CreateCollection(const Type& type, Value items) {
  if (&type == &kPersistentTreeMapType || &type == &kPersistentTreeSetType) {
    const char* factory = IsMap(items) ? "clojure.core/sorted-map" : "clojure.core/sorted-set";
    Value sorted = Invoke(ResolveSymbol(CurrentNamespace(), MakeSymbol(factory)));
    for (const Value item : Each(items)) sorted = Conj(sorted, item);
    return sorted;
  }
  if (&type != &kPersistentArrayMapType) return items;
  GcVector<Value> pairs;
  for (const Value entry : Each(items)) pairs.insert(pairs.end(), {Key(entry), Val(entry)});
  return NewArrayMap(pairs);
}

Value CallByName(Value symbol, Values arguments) {
  const Symbol& head = *Expect<Symbol>(symbol, kSymbolType);
  std::string name = ToUtf8(head.name);
  if (head.ns.IsNil() && name == "var" && arguments.size == 1) {
    const Value var = ResolveSymbol(CurrentNamespace(), CheckReceiver(arguments[0], kSymbolType));
    if (var.Is(kVarType)) return var;
    ThrowNew(kRuntimeExceptionType, "Can't resolve %s", PrText(arguments[0]).c_str());
  }
  if (name.ends_with('.')) {
    name.pop_back();
    return ConstructReflectively(ClassNamed(name), arguments);
  }
  if (const Value var = ResolveSymbol(CurrentNamespace(), symbol); var.Is(kVarType)) {
    return InvokeWith(var, arguments);
  }
  if (head.ns.IsNil()) ThrowNew(kRuntimeExceptionType, "Can't resolve %s", name.c_str());

  const Type& type = ClassNamed(ToUtf8(head.ns));
  if (name == "create" && arguments.size == 1 && !IsUserType(&type) &&
      type.Implements(Interface::kIPersistentCollection)) {
    return CreateCollection(type, arguments[0]);
  }
  return CallStaticReflectively(type, name, arguments);
}

}  // namespace

Value EvaluateWhileReading(Value form) {
  if (IsSymbol(form)) return ClassValue(ClassNamed(StrText(form)));
  if (!Implements(form, Interface::kIPersistentList)) {
    ThrowNew(kIllegalArgumentExceptionType, "#= needs a list or the name of a class");
  }
  return CallByName(First(form), ItemsOf(Next(form)));
}

Value ConstructWhileReading(Value class_name, Value form) {
  const Type& type = ClassNamed(StrText(class_name));
  if (IsVector(form)) return ConstructReflectively(type, ItemsOf(form));
  if (!IsMap(form) || !type.Implements(Interface::kIRecord)) {
    ThrowNew(kRuntimeExceptionType, "#%s needs a vector, or a map if it is a record", type.name);
  }
  for (const Value entry : Each(form)) {
    if (!IsKeyword(Key(entry))) {
      ThrowNew(kRuntimeExceptionType, "The keys of #%s{...} must be keywords", type.name);
    }
  }
  return RecordFromMap(ClassValue(type), form);
}

}  // namespace kiln
