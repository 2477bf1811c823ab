#include "runtime/program/literal_builders.h"

#include <algorithm>

#include "runtime/core/collections/array.h"
#include "runtime/core/memory.h"
#include "runtime/core/numbers/numbers.h"
#include "runtime/core/record.h"
#include "runtime/core/state/namespace.h"
#include "runtime/core/text/utf8.h"
#include "runtime/edn/data_reader.h"

namespace kiln {

Value BuildItem(Values items) { return items[0]; }

Value BuildShapedMap(Values items) {
  const Values values = items.From(1);
  auto* map = NewTracked<Instance>(*AsClass(items[0]), values.size * sizeof(Value));
  std::copy(values.begin(), values.end(), map->fields());
  return map;
}

Value BuildNumber(Values items) { return ReadNumber(ToUtf8(items[0])); }

Value BuildRecord(Values items) { return RecordFromMap(items[0], items[1]); }

Value BuildNamespace(Values items) { return NamespaceNamed(items[0]); }

Value BuildArrayClass(Values items) { return ClassValue(*ArrayTypeOf(*AsClass(items[0]))); }

// As EDN, since the code that first needs the constant may have bound the reader's vars.
Value BuildByReading(Values items) {
  return DataReader(Scanner::OfString(items[0]), kNil).ReadOne(kAbsent);
}

}  // namespace kiln
