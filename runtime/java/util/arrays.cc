// java.util.Arrays. One function serves the overloads for all element types.
#include <algorithm>

#include "runtime/core/collections/array_elements.h"
#include "runtime/core/equality.h"
#include "runtime/core/host/member.h"
#include "runtime/core/memory.h"
#include "runtime/core/numbers/tower.h"
#include "runtime/core/text/text_builder.h"
#include "runtime/core/thread_context.h"
#include "runtime/core/throwable.h"
#include "runtime/java/util/java_order.h"
#include "runtime/java/util/primitive_arrays.h"

namespace kiln {
namespace {

void CheckOrder(int64_t start, int64_t end) {
  if (start > end) ThrowNew(kIllegalArgumentExceptionType, "%ld > %ld", start, end);
}

void CheckRange(Value array, int64_t start, int64_t end) {
  const int64_t length = ArrayLength(array);
  CheckOrder(start, end);
  if (start < 0) ThrowArrayIndex(start, length);
  if (end > length) ThrowArrayIndex(end, length);
}

int64_t Search(Value array, int64_t start, int64_t end, Value key, Value comparator) {
  CheckRange(array, start, end);
  const JavaOrder compare(comparator);
  while (start < end) {
    const int64_t middle = (start + end - 1) / 2;
    const int64_t order = compare(ObjectArrayGet(array, middle), key);
    if (order == 0) return middle;
    if (order < 0) {
      start = middle + 1;
    } else {
      end = middle;
    }
  }
  return -start - 1;
}

template <typename Element>
void Fill(Value array, int64_t start, int64_t end, Element value) {
  CheckRange(array, start, end);
  Element* elements = array.As<Array>()->elements<Element>();
  std::fill(elements + start, elements + end, Published(value));
}

// In the three functions below, `deep` treats an element that is an array by its contents.

bool ContentsEqual(Value a, Value b, bool deep) {
  CheckStack();
  if (a == b) return true;
  if (a.IsNil() || b.IsNil() || ArrayLength(a) != ArrayLength(b)) return false;
  for (int64_t i = CountIdenticalElements(a, b); i < ArrayLength(a); ++i) {
    const Value x = ArrayGet(a, i);
    const Value y = ArrayGet(b, i);
    const bool nested = deep && IsArray(x) && IsArray(y) &&
                        (TypeOf(x) == TypeOf(y) ||
                         (IsInstance(x, kObjectArrayType) && IsInstance(y, kObjectArrayType)));
    if (!(nested ? ContentsEqual(x, y, deep) : Equals(x, y))) return false;
  }
  return true;
}

int64_t ContentsHash(Value array, bool deep) {
  CheckStack();
  if (array.IsNil()) return 0;
  if (const auto hash = HashOfSmallIntegers(ExpectArray(array))) return *hash;
  int32_t hash = 1;
  for (int64_t i = 0; i < ArrayLength(array); ++i) {
    const Value element = ArrayGet(array, i);
    hash = static_cast<int32_t>(int64_t{31} * hash + (deep && IsArray(element)
                                                          ? ContentsHash(element, deep)
                                                          : HashCode(element)));
  }
  return hash;
}

// The arrays whose text is being written, the innermost first.
struct Enclosing {
  Value array;
  const Enclosing* outer;
};

void AppendContents(TextBuilder& text, Value array, bool deep, const Enclosing* outer) {
  CheckStack();
  for (const Enclosing* link = outer; link != nullptr; link = link->outer) {
    if (link->array == array) return text.AppendAscii("[...]");
  }
  const Enclosing enclosing{array, outer};
  text.Append('[');
  for (int64_t i = 0; i < ArrayLength(array); ++i) {
    if (i > 0) text.AppendAscii(", ");
    if (const Value element = ArrayGet(array, i); deep && IsArray(element)) {
      AppendContents(text, element, deep, &enclosing);
    } else {
      text.AppendValue(element);
    }
  }
  text.Append(']');
}

Value ContentsText(Value array, bool deep) {
  TextBuilder text;
  if (array.IsNil()) {
    text.AppendValue(array);
  } else {
    AppendContents(text, array, deep, nullptr);
  }
  return text.Finish();
}

}  // namespace

bool ArraysEqual(Value a, Value b) { return ContentsEqual(a, b, false); }
bool ArraysDeepEqual(Value a, Value b) { return ContentsEqual(a, b, true); }
int64_t ArraysHashCode(Value array) { return ContentsHash(array, false); }
int64_t ArraysDeepHashCode(Value array) { return ContentsHash(array, true); }
Value ArraysToString(Value array) { return ContentsText(array, false); }
Value ArraysDeepToString(Value array) { return ContentsText(array, true); }
Value ArraysCopyOf(Value array, int64_t length) { return CopyArrayRange(array, 0, length); }

Value ArraysCopyOfRange(Value array, int64_t start, int64_t end) {
  CheckOrder(start, end);
  return CopyArrayRange(array, start, end);
}

// The first index at which the arrays differ, or -1.
int64_t ArraysMismatch(Value a, Value b) {
  const int64_t shared = MinLong(ArrayLength(a), ArrayLength(b));
  for (int64_t i = CountIdenticalElements(a, b); i < shared; ++i) {
    if (!Equals(ArrayGet(a, i), ArrayGet(b, i))) return i;
  }
  return ArrayLength(a) == ArrayLength(b) ? -1 : shared;
}

int64_t ArraysCompare(Value a, Value b) {
  if (a.IsNil() || b.IsNil()) return int64_t{b.IsNil()} - int64_t{a.IsNil()};
  const int64_t index = ArraysMismatch(a, b);
  if (index < 0 || index == MinLong(ArrayLength(a), ArrayLength(b))) {
    return ArrayLength(a) - ArrayLength(b);
  }
  return JavaOrder()(ArrayGet(a, index), ArrayGet(b, index));
}

void ArraysSortRangeBy(Value array, int64_t start, int64_t end, Value comparator) {
  CheckRange(array, start, end);
  JavaOrder(comparator).Sort(array.As<Array>()->elements<Value>() + start, end - start);
}
void ArraysSortBy(Value array, Value comparator) {
  ArraysSortRangeBy(array, 0, ArrayLength(array), comparator);
}

void ArraysSortRange(Value array, int64_t start, int64_t end) {
  CheckRange(array, start, end);
  if (IsInstance(array, kObjectArrayType)) return ArraysSortRangeBy(array, start, end, kNil);
  SortPrimitives(array.As<Array>(), start, end);
}
void ArraysSort(Value array) { ArraysSortRange(array, 0, ArrayLength(array)); }

int64_t ArraysSearchBy(Value array, Value key, Value comparator) {
  return Search(array, 0, ArrayLength(array), key, comparator);
}

void ArraysFillObjectRange(Value array, int64_t start, int64_t end, Value value) {
  CheckRange(array, start, end);
  if (start == end) return;
  // The first store checks the value's class.
  Fill<Value>(array, start, end, ObjectArraySet(array, start, value));
}
void ArraysFillObject(Value array, Value value) {
  ArraysFillObjectRange(array, 0, ArrayLength(array), value);
}
int64_t ArraysSearchObjectRange(Value array, int64_t start, int64_t end, Value key) {
  return Search(array, start, end, key, kNil);
}
int64_t ArraysSearchObject(Value array, Value key) { return ArraysSearchBy(array, key, kNil); }

#define KILN_DEFINE_FILL(Name, Element, Unboxed)                                         \
  void ArraysFill##Name##Range(Value array, int64_t start, int64_t end, Unboxed value) { \
    Fill<Element>(array, start, end, value);                                             \
  }                                                                                      \
  void ArraysFill##Name(Value array, Unboxed value) {                                    \
    Fill<Element>(array, 0, ArrayLength(array), value);                                  \
  }
#define KILN_DEFINE_ORDERED(Name, Element, Unboxed)                                            \
  KILN_DEFINE_FILL(Name, Element, Unboxed)                                                     \
  int64_t ArraysSearch##Name##Range(Value array, int64_t start, int64_t end, Unboxed key) {    \
    CheckRange(array, start, end);                                                             \
    return SearchPrimitives<Element>(array.As<Array>()->elements<Element>(), start, end, key); \
  }                                                                                            \
  int64_t ArraysSearch##Name(Value array, Unboxed key) {                                       \
    return ArraysSearch##Name##Range(array, 0, ArrayLength(array), key);                       \
  }
KILN_DEFINE_ORDERED(Long, int64_t, int64_t)
KILN_DEFINE_ORDERED(Int, int32_t, int64_t)
KILN_DEFINE_ORDERED(Short, int16_t, int64_t)
KILN_DEFINE_ORDERED(Byte, int8_t, int64_t)
KILN_DEFINE_ORDERED(Double, double, double)
KILN_DEFINE_ORDERED(Float, float, double)
KILN_DEFINE_ORDERED(Char, char16_t, char16_t)
KILN_DEFINE_FILL(Boolean, bool, bool)
#undef KILN_DEFINE_ORDERED
#undef KILN_DEFINE_FILL

extern const Type kArrayUtilitiesType;
constinit const Type kArrayUtilitiesType{.name = "java.util.Arrays"};

namespace {

#define KILN_COMMON(Name, type)                                                              \
  KILN_MEMBER("static boolean equals(" type "[], " type "[])", ArraysEqual),                 \
      KILN_MEMBER("static int mismatch(" type "[], " type "[])", ArraysMismatch),            \
      KILN_MEMBER("static int compare(" type "[], " type "[])", ArraysCompare),              \
      KILN_MEMBER("static int hashCode(" type "[])", ArraysHashCode),                        \
      KILN_MEMBER("static String toString(" type "[])", ArraysToString),                     \
      KILN_MEMBER("static " type "[] copyOf(" type "[], int)", ArraysCopyOf),                \
      KILN_MEMBER("static " type "[] copyOfRange(" type "[], int, int)", ArraysCopyOfRange), \
      KILN_MEMBER("static void fill(" type "[], " type ")", ArraysFill##Name),               \
      KILN_MEMBER("static void fill(" type "[], int, int, " type ")", ArraysFill##Name##Range)

#define KILN_ORDERED(Name, type)                                                        \
  KILN_COMMON(Name, type), KILN_MEMBER("static void sort(" type "[])", ArraysSort),     \
      KILN_MEMBER("static void sort(" type "[], int, int)", ArraysSortRange),           \
      KILN_MEMBER("static int binarySearch(" type "[], " type ")", ArraysSearch##Name), \
      KILN_MEMBER("static int binarySearch(" type "[], int, int, " type ")",            \
                  ArraysSearch##Name##Range)

constexpr Member kMembers[] = {
    KILN_ORDERED(Long, "long"),
    KILN_ORDERED(Int, "int"),
    KILN_ORDERED(Short, "short"),
    KILN_ORDERED(Byte, "byte"),
    KILN_ORDERED(Double, "double"),
    KILN_ORDERED(Float, "float"),
    KILN_ORDERED(Char, "char"),
    KILN_COMMON(Boolean, "boolean"),
    KILN_ORDERED(Object, "Object"),
    KILN_MEMBER("static void sort(Object[], Comparator)", ArraysSortBy),
    KILN_MEMBER("static void sort(Object[], int, int, Comparator)", ArraysSortRangeBy),
    KILN_MEMBER("static int binarySearch(Object[], Object, Comparator)", ArraysSearchBy),
    KILN_MEMBER("static boolean deepEquals(Object[], Object[])", ArraysDeepEqual),
    KILN_MEMBER("static int deepHashCode(Object[])", ArraysDeepHashCode),
    KILN_MEMBER("static String deepToString(Object[])", ArraysDeepToString),
};

constexpr HostClass kClasses[] = {KILN_CLASS(kArrayUtilitiesType, kMembers)};

}  // namespace

KILN_MODULE(ArrayUtilities, kClasses);

}  // namespace kiln
