// kiln.lang.Arrays: the array primitives of clojure.core and of the transpiler.
#include "runtime/clojure/core/arrays.h"

#include "runtime/core/collections/array_elements.h"
#include "runtime/core/collections/operations.h"
#include "runtime/core/collections/primitives.h"
#include "runtime/core/collections/user_collections.h"
#include "runtime/core/collections/vector.h"
#include "runtime/core/host/member.h"
#include "runtime/core/memory.h"
#include "runtime/core/numbers/casts.h"
#include "runtime/core/numbers/decimal.h"
#include "runtime/core/thread_context.h"
#include "runtime/java/util/synchronized_view.h"

namespace kiln {
namespace {

const Type& ExpectClass(Value type) { return *AsClass(Expect<Object>(type, kClassType)); }

// As Java's casts convert, which is how `int-array` and the like fill an array.
template <typename Element>
Element CastElement(Value item) {
  if constexpr (std::is_same_v<Element, Value>) {
    return item;
  } else if constexpr (std::is_same_v<Element, bool>) {
    return CheckReceiver(item, kBooleanType).IsTruthy();
  } else if constexpr (std::is_same_v<Element, char16_t>) {
    return CheckReceiver(item, kCharacterType).AsChar();
  } else if constexpr (std::is_same_v<Element, double>) {
    return ToDouble(item);
  } else if constexpr (std::is_same_v<Element, float>) {
    return UncheckedToFloat(item);
  } else if constexpr (std::is_same_v<Element, int64_t>) {
    return UncheckedToLong(item);
  } else {
    if (item.IsChar()) ThrowWrongType(item, kNumberType);
    return static_cast<Element>(UncheckedToInt(item));
  }
}

// Whether `init` is one value for every element, and not a sequence of values.
bool IsFiller(const Type& array_type, Value init) {
  if (&array_type == &kBooleanArrayType) return init.IsBoolean();
  if (&array_type == &kCharArrayType) return init.IsChar();
  if (&array_type == &kByteArrayType) return init.IsSmall(SmallKind::kByte);
  if (&array_type == &kShortArrayType) return init.IsSmall(SmallKind::kShort);
  return IsNumber(init);
}

Value ArrayOfSeq(const Type& array_type, int64_t length, Value seq) {
  Array* array = NewArray(array_type, length);
  VisitElements(array, [&]<typename Element>(Element* elements) {
    for (int64_t i = 0; i < length && !seq.IsNil(); ++i, seq = Next(seq)) {
      elements[i] = CastElement<Element>(First(seq));
    }
  });
  return array;
}

// What can be counted and then read, with the same items both times.
Value Countable(Value items) { return IsPlainVector(items) ? items : Seq(items); }

Value ArrayOfItems(const Type& array_type, Value items) {
  const Value source = Countable(items);
  Array* array = NewArray(array_type, Count(source));
  VisitElements(array, [&]<typename Element>(Element* elements) {
    int64_t index = 0;
    for (Cursor cursor(source); index < array->length && cursor.Advance(); ++index) {
      elements[index] = CastElement<Element>(cursor.item());
    }
  });
  return array;
}

Value ArrayOfSizeOrItems(const Type& array_type, Value source) {
  if (source.IsFixnum()) return NewArray(array_type, UncheckedLongToInt(source.AsFixnum()));
  if (IsNumber(source)) return NewArray(array_type, UncheckedToInt(source));
  return ArrayOfItems(array_type, source);
}

Value FilledArray(const Type& array_type, int64_t length, Value init) {
  if (!IsFiller(array_type, init)) return ArrayOfSeq(array_type, length, Seq(init));
  Array* array = NewArray(array_type, length);
  VisitElements(array, [&]<typename Element>(Element* elements) {
    const Element element = CastElement<Element>(init);
    for (int64_t i = 0; i < length; ++i) elements[i] = element;
  });
  return array;
}

// The place of a primitive or its box in Java's order of widening, or -1.
int WideningOrder(const Type* type) {
  constexpr const Type* kOrder[][2] = {
      {&kPrimitiveByte, &kByteType},   {&kPrimitiveShort, &kShortType},
      {&kPrimitiveInt, &kIntegerType}, {&kPrimitiveLong, &kLongType},
      {&kPrimitiveFloat, &kFloatType}, {&kPrimitiveDouble, &kDoubleType}};
  for (int i = 0; i < std::ssize(kOrder); ++i) {
    if (kOrder[i][0] == type || kOrder[i][1] == type) return i;
  }
  return -1;
}

bool WidensTo(Value value, const Type& component) {
  if (component.kind != TypeKind::kPrimitive) return value.IsNil() || IsInstance(value, component);
  if (&component == &kPrimitiveBoolean) return value.IsBoolean();
  if (&component == &kPrimitiveChar) return value.IsChar();
  const int order = WideningOrder(value.IsChar() ? &kPrimitiveInt : TypeOf(value));
  return order >= 0 && order <= WideningOrder(&component);
}

// `into-array` narrows an item to the types that Clojure has no literals for.
Value NarrowedItem(const Type& component, Value item) {
  if (&component == &kPrimitiveInt) return BoxInt(ToInt(item));
  if (&component == &kPrimitiveShort) return BoxShort(ToShort(item));
  if (&component == &kPrimitiveByte) return BoxByte(ToByte(item));
  if (&component == &kPrimitiveFloat) return BoxFloat(ToFloat(item));
  if (&component == &kPrimitiveChar) return BoxChar(ToChar(item));
  return item;
}

Value NestedArray(const Type& array_type, Value lengths) {
  CheckStack();
  Array* array = NewArray(array_type, ToInt(First(lengths)));
  if (const Value inner = Next(lengths); !inner.IsNil()) {
    for (int64_t i = 0; i < array->length; ++i) {
      array->elements<Value>()[i] = NestedArray(*array_type.component, inner);
    }
  }
  return array;
}

}  // namespace

// java.lang.reflect.Array.set, which widens numbers. Returns `value`.
Value ArrayStore(Value array, int64_t index, Value value) {
  if (!WidensTo(value, *ExpectArray(array)->type->component)) {
    ThrowNew(kIllegalArgumentExceptionType, "array element type mismatch");
  }
  VisitElements(array.As<Array>(), [=]<typename Element>(Element* /*elements*/) {
    const bool widens_char =
        value.IsChar() && !std::is_same_v<Element, char16_t> && !std::is_same_v<Element, Value>;
    ElementOf<Element>(array.As<Array>(), index) =
        CastElement<Element>(widens_char ? BoxInt(value.AsChar()) : Published(value));
  });
  return value;
}

// Array.setInt and the like.
Value PrimitiveArrayStore(Value array, int64_t index, Value value) {
  if (ExpectArray(array)->type->component->kind != TypeKind::kPrimitive) {
    ThrowNew(kIllegalArgumentExceptionType, "Argument is not an array of primitive type");
  }
  return ArrayStore(array, index, value);
}

Value MakeArray(Value component, int64_t length) {
  return NewArray(*ArrayTypeOf(ExpectClass(component)), length);
}

// `lengths` is a seq with one length for each dimension.
Value MakeNestedArray(Value component, Value lengths) {
  const Type* type = &ExpectClass(component);
  for (const Value length : Each(lengths)) {
    if (ToInt(length) < 0) ThrowNew(kNegativeArraySizeExceptionType, "%ld", ToInt(length));
    type = ArrayTypeOf(*type);
  }
  if (Seq(lengths).IsNil()) ThrowNew(kIllegalArgumentExceptionType, "An array needs a length");
  return NestedArray(*type, lengths);
}

Value IntoTypedArray(Value component, Value items) {
  const Type& type = ExpectClass(component);
  const Value source = Countable(items);
  Array* array = NewArray(*ArrayTypeOf(type), Count(source));
  int64_t index = 0;
  for (Cursor cursor(source); cursor.Advance(); ++index) {
    if (const Value item = cursor.item(); &type == &kObjectType || TypeOf(item) == &type) {
      ElementOf<Value>(array, index) = item;
    } else {
      ArrayStore(array, index, NarrowedItem(type, item));
    }
  }
  return array;
}

Value IntoArray(Value items) {
  const Value source = Countable(items);
  const Type* type = ClassOf(First(source));
  return IntoTypedArray(ClassValue(type != nullptr ? *type : kObjectType), source);
}

Value ObjectArrayFrom(Value source) { return ArrayOfSizeOrItems(kObjectArrayType, source); }

Value ToObjectArray(Value collection) {
  if (IsInstance(collection, kObjectArrayType)) return collection;
  if (IsInstance(collection, kSynchronizedViewType)) return WithViewed(collection, ToObjectArray);
  if (IsUserDefined(collection)) collection = NewArraySeq(ItemsForArray(collection));
  CheckConvertsToArray(collection);
  return ArrayOfItems(kObjectArrayType, collection);
}

Value CloneArray(Value array) { return CopyArrayRange(array, 0, ArrayLength(array)); }

#define KILN_EACH_PRIMITIVE(X) \
  X(Long, "long")              \
  X(Int, "int")                \
  X(Short, "short")            \
  X(Byte, "byte")              \
  X(Double, "double")          \
  X(Float, "float")            \
  X(Char, "char")              \
  X(Boolean, "boolean")

// Both arities of `long-array`, and `longs`.
#define KILN_DEFINE(Name, type)                                                                  \
  Value Name##ArrayFrom(Value source) { return ArrayOfSizeOrItems(k##Name##ArrayType, source); } \
  Value Name##ArrayFilled(int64_t length, Value init) {                                          \
    return FilledArray(k##Name##ArrayType, length, init);                                        \
  }                                                                                              \
  Value Name##ArrayCast(Value array) { return CheckCast(array, k##Name##ArrayType); }
KILN_EACH_PRIMITIVE(KILN_DEFINE)
#undef KILN_DEFINE

bool IsByteArray(Value value) { return value.Is(kByteArrayType); }

extern const Type kArrayPrimitivesType, kReflectArrayType;
constinit const Type kArrayPrimitivesType{.name = "kiln.lang.Arrays"};
constinit const Type kReflectArrayType{.name = "java.lang.reflect.Array"};

void ReflectArraySet(Value array, int64_t index, Value value) { ArrayStore(array, index, value); }

namespace {

#define KILN_ARRAY_MEMBERS(Name, type)                                                        \
  KILN_MEMBER("static " type " " type "ArrayGet(Object, long)", Name##ArrayGet, kInert),      \
      KILN_MEMBER("static " type " " type "ArraySet(Object, long, " type ")", Name##ArraySet, \
                  kInert),                                                                    \
      KILN_MEMBER("static int " type "ArrayLength(Object)", Name##ArrayLength, kInert),       \
      KILN_MEMBER("static " type "[] " type "ArrayFrom(Object)", Name##ArrayFrom),            \
      KILN_MEMBER("static " type "[] " type "ArrayFilled(int, Object)", Name##ArrayFilled),   \
      KILN_MEMBER("static " type "[] " type "ArrayCast(Object)", Name##ArrayCast),

constexpr Member kMembers[] = {
    KILN_MEMBER("static boolean isArray(Object)", IsArray),
    KILN_MEMBER("static boolean isByteArray(Object)", IsByteArray),
    KILN_MEMBER("static Object objectArrayGet(Object, long)", ObjectArrayGet, kInert),
    KILN_MEMBER("static Object objectArraySet(Object, long, Object)", ObjectArraySet, kInert),
    KILN_MEMBER("static Object arrayGet(Object, long)", ArrayGet, kInert),
    KILN_MEMBER("static Object arraySet(Object, long, Object)", ArraySet, kInert),
    KILN_MEMBER("static int arrayLength(Object)", ArrayLength, kInert),
    KILN_MEMBER("static Object arrayStore(Object, int, Object)", ArrayStore),
    KILN_MEMBER("static Object primitiveArrayStore(Object, int, Object)", PrimitiveArrayStore),
    KILN_MEMBER("static Object makeArray(Object, int)", MakeArray),
    KILN_MEMBER("static Object makeNestedArray(Object, Object)", MakeNestedArray),
    KILN_MEMBER("static Object intoArray(Object)", IntoArray),
    KILN_MEMBER("static Object intoTypedArray(Object, Object)", IntoTypedArray),
    KILN_MEMBER("static Object[] objectArrayFrom(Object)", ObjectArrayFrom),
    KILN_MEMBER("static Object[] toObjectArray(Object)", ToObjectArray),
    KILN_MEMBER("static Object cloneArray(Object)", CloneArray),
    KILN_EACH_PRIMITIVE(KILN_ARRAY_MEMBERS)};

constexpr Member kReflectMembers[] = {
    KILN_MEMBER("static Object newInstance(Class, int)", MakeArray),
    KILN_MEMBER("static Object get(Object, int)", ArrayGet, kInert),
    KILN_MEMBER("static void set(Object, int, Object)", ReflectArraySet),
    KILN_MEMBER("static int getLength(Object)", ArrayLength, kInert),
};

constexpr HostClass kClasses[] = {
    KILN_CLASS(kArrayPrimitivesType, kMembers),
    KILN_CLASS(kReflectArrayType, kReflectMembers),
    KILN_CLASS(kLongArrayType),
    KILN_CLASS(kIntArrayType),
    KILN_CLASS(kShortArrayType),
    KILN_CLASS(kByteArrayType),
    KILN_CLASS(kDoubleArrayType),
    KILN_CLASS(kFloatArrayType),
    KILN_CLASS(kCharArrayType),
    KILN_CLASS(kBooleanArrayType),
    KILN_CLASS(kObjectArrayType),
    KILN_CLASS(kStringArrayType),
};

}  // namespace

KILN_MODULE(Arrays, kClasses);

}  // namespace kiln
