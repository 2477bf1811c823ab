// Making and reading Clojure values through a Handle, from any thread.
#include "runtime/core/collections/operations.h"
#include "runtime/core/equality.h"
#include "runtime/core/gc_containers.h"
#include "runtime/interop/convert.h"
#include "runtime/interop/entry.h"
#include "runtime/interop/handle.h"

namespace kiln {
namespace {

using interop::EnterClojure;

template <typename T>
Handle HandleOf(const T& value) {
  return EnterClojure([&] { return Handle(interop::ToClojure(value)); });
}

template <typename T>
T Converted(const Handle& handle) {
  return EnterClojure([&] { return interop::FromClojure<T>(handle.value()); });
}

GcVector<Value> ValuesOf(const std::vector<Handle>& handles) {
  GcVector<Value> values;
  for (const Handle& handle : handles) values.push_back(handle.value());
  return values;
}

}  // namespace

Handle::Handle(const char* utf8) : Handle(HandleOf(utf8)) {}
Handle::Handle(const std::string& utf8) : Handle(HandleOf(utf8)) {}
Handle Handle::OfScalar(bool truth) { return HandleOf(truth); }
Handle Handle::OfScalar(char byte) { return HandleOf(byte); }
Handle Handle::OfScalar(int64_t number) { return HandleOf(number); }
Handle Handle::OfScalar(uint64_t number) { return HandleOf(number); }
Handle Handle::OfScalar(double number) { return HandleOf(number); }

Handle Handle::Keyword(const std::string& name) {
  return EnterClojure([&] { return Handle(MakeKeyword(name)); });
}

Handle Handle::Vector(const std::vector<Handle>& items) {
  return EnterClojure([&] { return Handle(NewVector(ValuesOf(items))); });
}

Handle Handle::Map(const std::vector<std::pair<Handle, Handle>>& entries) {
  return EnterClojure([&] {
    Value map = NewArrayMap({});
    for (const auto& [key, value] : entries) map = Assoc(map, key.value(), value.value());
    return Handle(map);
  });
}

int64_t Handle::AsLong() const { return Converted<int64_t>(*this); }
double Handle::AsDouble() const { return Converted<double>(*this); }
std::string Handle::AsString() const { return Converted<std::string>(*this); }
bool Handle::IsTruthy() const { return value().IsTruthy(); }

std::string Handle::ToString() const {
  return EnterClojure([&] { return PrText(value()); });
}

std::vector<Handle> Handle::Items() const {
  return EnterClojure([&] {
    std::vector<Handle> items;
    for (const Value item : Each(value())) items.emplace_back(item);
    return items;
  });
}

Handle Handle::Get(const Handle& key) const {
  return EnterClojure([&] { return Handle(kiln::Get(value(), key.value())); });
}

Handle Handle::Apply(const std::vector<Handle>& arguments) const {
  return EnterClojure([&] { return Handle(InvokeWith(value(), ValuesOf(arguments))); });
}

bool operator==(const Handle& a, const Handle& b) {
  return EnterClojure([&] { return Equiv(a.value(), b.value()); });
}

}  // namespace kiln
