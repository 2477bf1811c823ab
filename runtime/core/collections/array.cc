// The types of arrays, and access to an array whose type is known only at run time.
#include "runtime/core/collections/array.h"

#include <pthread.h>

#include <cstring>
#include <string>

#include "runtime/core/collections/array_elements.h"
#include "runtime/core/memory.h"
#include "runtime/core/numbers/tower.h"
#include "runtime/core/text/string.h"

namespace kiln {
namespace {

constexpr Type ArrayType(const char* name, const Type& component) {
  return {.name = name,
          .kind = TypeKind::kArray,
          .interfaces = kCloneable | kSerializable,
          .component = &component};
}

constexpr const Type* kStaticArrayTypes[] = {
    &kObjectArrayType, &kLongArrayType,  &kDoubleArrayType,  &kIntArrayType,   &kByteArrayType,
    &kCharArrayType,   &kFloatArrayType, &kBooleanArrayType, &kShortArrayType, &kStringArrayType};

// An array type that a program asked for. Like every Type, it is never freed.
struct MadeArrayType {
  std::string name;
  Type type;
  const MadeArrayType* next;
};
pthread_mutex_t made_types_mutex = PTHREAD_MUTEX_INITIALIZER;
const MadeArrayType* made_types = nullptr;

const Type* FindOrMakeArrayType(const Type& component) {
  for (const MadeArrayType* made = made_types; made != nullptr; made = made->next) {
    if (made->type.component == &component) return &made->type;
  }
  const std::string name = component.name;
  auto* made = new MadeArrayType{
      component.kind == TypeKind::kArray ? '[' + name : "[L" + name + ';', {}, made_types};
  made->type = ArrayType(made->name.c_str(), component);
  made_types = made;
  return &made->type;
}

Array* ExpectObjectArray(Value value) {
  if (!IsArray(value) || value.object->type->component->kind == TypeKind::kPrimitive) {
    ThrowWrongType(value, kObjectArrayType);
  }
  return value.As<Array>();
}

Value BoxElement(Value element) { return element; }
Value BoxElement(int64_t element) { return BoxLong(element); }
Value BoxElement(int32_t element) { return BoxInt(element); }
Value BoxElement(int16_t element) { return BoxShort(element); }
Value BoxElement(int8_t element) { return BoxByte(element); }
Value BoxElement(double element) { return BoxDouble(element); }
Value BoxElement(float element) { return BoxFloat(element); }
Value BoxElement(char16_t element) { return BoxChar(element); }
Value BoxElement(bool element) { return BoxBoolean(element); }

// The JVM finds an unhinted `aset` by reflection, which takes only these boxes for each element.
template <typename Element>
std::optional<Element> UnboxElement(Value value) {
  if constexpr (std::is_same_v<Element, int64_t> || std::is_same_v<Element, int32_t>) {
    if (value.IsFixnum() || IsFixedInteger(value)) return WidenToLong(value);
  } else if constexpr (std::is_same_v<Element, int16_t>) {
    if (value.IsSmall(SmallKind::kShort)) return value.AsSmallInteger();
  } else if constexpr (std::is_same_v<Element, int8_t>) {
    if (value.IsSmall(SmallKind::kByte)) return value.AsSmallInteger();
  } else if constexpr (std::is_same_v<Element, double>) {
    if (value.IsDouble() || value.IsSmall(SmallKind::kFloat)) return ToDouble(value);
  } else if constexpr (std::is_same_v<Element, float>) {
    if (value.IsSmall(SmallKind::kFloat)) return value.AsFloat();
  } else if constexpr (std::is_same_v<Element, char16_t>) {
    if (value.IsChar()) return value.AsChar();
  } else if constexpr (std::is_same_v<Element, bool>) {
    if (value.IsBoolean()) return value.IsTruthy();
  }
  return std::nullopt;
}

}  // namespace

constinit const Type kLongArrayType = ArrayType("[J", kPrimitiveLong);
constinit const Type kIntArrayType = ArrayType("[I", kPrimitiveInt);
constinit const Type kShortArrayType = ArrayType("[S", kPrimitiveShort);
constinit const Type kByteArrayType = ArrayType("[B", kPrimitiveByte);
constinit const Type kDoubleArrayType = ArrayType("[D", kPrimitiveDouble);
constinit const Type kFloatArrayType = ArrayType("[F", kPrimitiveFloat);
constinit const Type kCharArrayType = ArrayType("[C", kPrimitiveChar);
constinit const Type kBooleanArrayType = ArrayType("[Z", kPrimitiveBoolean);
constinit const Type kObjectArrayType = ArrayType("[Ljava.lang.Object;", kObjectType);
constinit const Type kStringArrayType = ArrayType("[Ljava.lang.String;", kStringType);

const Type* ArrayTypeOf(const Type& component) {
  for (const Type* type : kStaticArrayTypes) {
    if (type->component == &component) return type;
  }
  if (component.kind == TypeKind::kPrimitive) {
    ThrowNew(kIllegalArgumentExceptionType, "There is no array of %s", component.name);
  }
  pthread_mutex_lock(&made_types_mutex);
  const Type* type = FindOrMakeArrayType(component);
  pthread_mutex_unlock(&made_types_mutex);
  return type;
}

namespace {

// Only scanned cells are allocated in line. Text hardly ever looks like a pointer.
KILN_INLINE bool IsScanned(const Type& array_type, size_t bytes) {
  return array_type.component->kind != TypeKind::kPrimitive ||
         (&array_type == &kCharArrayType && bytes <= kMaxInlineGranules * kGranuleBytes);
}

// Its elements are cleared only if it is scanned.
KILN_INLINE Array* AllocateArray(const Type& array_type, int64_t length, size_t width) {
  if (KILN_UNLIKELY(static_cast<uint64_t>(length) > INT32_MAX)) {
    if (length < 0) ThrowNew(kNegativeArraySizeExceptionType, "%ld", length);
    ThrowNew(kOutOfMemoryErrorType, "Requested array size exceeds VM limit");
  }
  const size_t bytes = sizeof(Array) + length * width;
  auto* array = static_cast<Array*>(IsScanned(array_type, bytes) ? Allocate(bytes)
                                                                 : AllocatePointerFree(bytes));
  *array = {{&array_type}, length};
  return array;
}

}  // namespace

Array* NewArray(const Type& array_type, int64_t length) {
  if (array_type.component->kind != TypeKind::kPrimitive) {
    return AllocateArray(array_type, length, sizeof(Value));
  }
  const size_t width = ElementBytes(array_type);
  Array* array = AllocateArray(array_type, length, width);
  if (!IsScanned(array_type, sizeof(Array) + length * width)) {
    std::memset(array->elements<char>(), 0, length * width);
  }
  return array;
}

void ThrowArrayIndex(int64_t index, int64_t length) {
  ThrowNew(kArrayIndexOutOfBoundsExceptionType, "Index %ld out of bounds for length %ld", index,
           length);
}

Array* ExpectArray(Value value) {
  if (KILN_LIKELY(IsArray(value))) return value.As<Array>();
  if (value.IsNil()) ThrowWrongType(value, kObjectArrayType);
  ThrowNew(kIllegalArgumentExceptionType, "Argument is not an array: %s", ClassOf(value)->name);
}

Value ObjectArrayGetSlowly(Value array, int64_t index) {
  return ElementOf<Value>(ExpectObjectArray(array), index);
}

Value ObjectArraySetSlowly(Value array, int64_t index, Value value) {
  Value& element = ElementOf<Value>(ExpectObjectArray(array), index);
  const Type& component = *array.object->type->component;
  if (!value.Is(component) && !value.IsNil() && !IsInstance(value, component)) {
    ThrowNew(kArrayStoreExceptionType, "%s", ClassOf(value)->name);
  }
  return element = Published(value);
}

Value ArrayGet(Value array, int64_t index) {
  return VisitElements(ExpectArray(array), [=]<typename Element>(Element* /*elements*/) {
    return BoxElement(ElementOf<Element>(array.As<Array>(), index));
  });
}

Value ArraySet(Value array, int64_t index, Value value) {
  return VisitElements(ExpectArray(array), [=]<typename Element>(Element* /*elements*/) {
    if constexpr (std::is_same_v<Element, Value>) {
      return ObjectArraySet(array, index, value);
    } else {
      const std::optional<Element> element = UnboxElement<Element>(value);
      if (!element) {
        ThrowNew(kIllegalArgumentExceptionType, "Cannot store %s in an array of %s",
                 value.IsNil() ? "nil" : ClassOf(value)->name, array.object->type->component->name);
      }
      return BoxElement(ElementOf<Element>(array.As<Array>(), index) = *element);
    }
  });
}

int64_t ArrayLength(Value array) { return ExpectArray(array)->length; }

Value CopyArrayRange(Value array, int64_t start, int64_t end) {
  Array* source = ExpectArray(array);
  if (start < 0 || start > source->length) ThrowArrayIndex(start, source->length);
  const size_t width = ElementBytes(*source->type);
  Array* copy = AllocateArray(*source->type, end - start, width);
  const size_t copied = (MinLong(end, source->length) - start) * width;
  std::memcpy(copy->elements<char>(), source->elements<char>() + start * width, copied);
  if (end > source->length) {
    std::memset(copy->elements<char>() + copied, 0, (end - source->length) * width);
  }
  return copy;
}

}  // namespace kiln
