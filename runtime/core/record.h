// Making records from maps, and instances from their fields.
#pragma once

#include "runtime/core/user_type.h"

namespace kiln {

// `map->Name`: an instance of the record class `type` with the entries of `map`, a persistent map
// or nil. A field without an entry is nil.
Value RecordFromMap(Value type, Value map);

// The constructor that takes metadata and a map of other keys, and the field `__extmap`.
Value RecordWithExtras(Value record, Value meta, Value others);
Value RecordOtherKeys(Value record);

// `->Name`, for a record or a deftype. Throws unless there is one value for each field.
Value InstanceFromFields(const UserType& type, Values fields);

// A library may rewrite the methods that `defrecord` gives a class. That makes it a plain type,
// whose last fields are __meta, __extmap, __hash and __hasheq.
bool IsCustomRecord(const UserType& type);
inline constexpr size_t kCustomRecordFields = 4;
// What its constructors store in the `omitted` last fields. Empty if none leaves out so many.
Values CustomRecordDefaults(size_t omitted);

}  // namespace kiln
