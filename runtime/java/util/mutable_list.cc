// The ring buffer behind java.util's lists and queues.
#include "runtime/java/util/mutable_list.h"

#include <algorithm>
#include <utility>

#include "runtime/core/collections/vector.h"
#include "runtime/core/host/hierarchy.h"
#include "runtime/core/host/member.h"
#include "runtime/core/own_method.h"
#include "runtime/core/text/text_builder.h"
#include "runtime/java/util/collection.h"
#include "runtime/java/util/synchronized_view.h"

namespace kiln {

extern const Type kStackType;

namespace {

[[noreturn, gnu::cold]] void ThrowBadIndex(const MutableList* list, int64_t index, int64_t count) {
  if (BuiltInTypeOf(list) == &kStackType) ThrowArrayIndex(index, count);
  ThrowIndexOutOfBounds(index, count);
}

constexpr Slots kQueueSlots{.to_string = JavaCollectionToString,
                            .count = [](Value self) { return self.As<MutableList>()->count(); },
                            .iterator = MutableList::NewIterator,
                            .reduce_init = ReduceMutableList};

constexpr Slots kListSlots = [] {
  Slots slots = kQueueSlots;
  slots.equals = [](Value self, Value other) {
    return Implements(other, Interface::kList) && SequentialEquals(self, other);
  };
  slots.hash_code = SequentialHashCode;
  return slots;
}();

[[gnu::noinline]] Value ItemOrSlowly(Value self, int64_t index, Value fallback) {
  const auto* list = self.As<MutableList>();
  return InBounds(index, list->count()) ? list->At(index) : fallback;
}

constexpr Slots kRandomAccessSlots = [] {
  Slots slots = kListSlots;
  slots.nth = [](Value self, int64_t index) { return self.As<MutableList>()->At(index); };
  slots.nth_or = [](Value self, int64_t index, Value fallback) {
    const Value* place = self.As<MutableList>()->Find(index);
    return KILN_LIKELY(place != nullptr) ? *place : ItemOrSlowly(self, index, fallback);
  };
  return slots;
}();

}  // namespace

constinit const Slots kMutableQueueSlots = kQueueSlots;
constinit const Slots kMutableListSlots = kListSlots;
constinit const Slots kRandomAccessListSlots = kRandomAccessSlots;

constinit const Type kArrayViewListType =
    JvmClass({.name = "java.util.Arrays$ArrayList", .slots = &kRandomAccessListSlots});

MutableList* MutableList::Over(Value array) {
  auto* list = Create(kArrayViewListType, Kind::kFixed, 0, 0);
  list->items_ = CheckReceiver(array, kObjectArrayType).As<Array>();
  list->count_ = list->items_->length;
  return list;
}

MutableList* MutableList::SubList(int64_t start, int64_t end) {
  static constinit const Type kIndexedType =
      JvmClass({.name = "java.util.ArrayList$SubList", .slots = &kRandomAccessListSlots});
  static constinit const Type kLinkedType =
      JvmClass({.name = "java.util.AbstractList$SubList", .slots = &kMutableListSlots});
  if (start < 0 || end > count()) ThrowIndexOutOfBounds(start < 0 ? start : end, count_);
  if (start > end) {
    ThrowNew(kIllegalArgumentExceptionType, "fromIndex(%ld) > toIndex(%ld)", start, end);
  }
  const bool is_indexed = BuiltInTypeOf(this)->Implements(Interface::kRandomAccess);
  auto* list = Create(is_indexed ? kIndexedType : kLinkedType, Kind::kSubList, 0, sizeof(Window));
  new (list + 1) Window(kind_ == Kind::kSubList ? Window{Root(), this, window().offset + start}
                                                : Window{this, this, start});
  list->count_ = end - start;
  list->changes_ = changes_;
  return list;
}

MutableList* MutableList::Root() const {
  if (window().root->changes_ != changes_) {
    ThrowNew(kConcurrentModificationExceptionType, "The list was resized behind its subList");
  }
  return window().root;
}

void MutableList::Resized(int64_t difference) {
  for (MutableList* list = this; list->kind_ == Kind::kSubList; list = list->window().parent) {
    list->count_ += difference;
    list->changes_ = window().root->changes_;
  }
}

void MutableList::ThrowChangedDuringCall() {
  ThrowNew(kConcurrentModificationExceptionType, "The list changed during the call");
}

Value& MutableList::Place(int64_t index) const {
  Value* place = FindPlace(index);
  if (KILN_UNLIKELY(place == nullptr)) ThrowChangedDuringCall();
  return *place;
}

std::array<Values, 2> MutableList::Runs() const {
  const bool is_sub_list = kind_ == Kind::kSubList;
  const MutableList* root = is_sub_list ? Root() : this;
  Array* items = root->items_;
  const int64_t total = std::clamp<int64_t>(count_, 0, items->length);
  int64_t start = root->head_ + (is_sub_list ? window().offset : 0);
  if (start >= items->length) start -= items->length;
  if (start > items->length) ThrowChangedDuringCall();
  const int64_t before_wrap = std::min(total, items->length - start);
  return {Values(items->elements<Value>() + start, before_wrap),
          Values(items->elements<Value>(), total - before_wrap)};
}

Value MutableList::AtSlowly(int64_t index) const {
  if (!InBounds(index, count_)) ThrowBadIndex(this, index, count_);
  return kind_ == Kind::kSubList ? Root()->Place(window().offset + index) : Place(index);
}

Value MutableList::ExchangeSlowly(int64_t index, Value item) {
  const Value old = At(index);
  if (kind_ == Kind::kSubList) return Root()->Exchange(window().offset + index, item);
  if (kind_ == Kind::kFixed) CheckCast(item, *items_->type->component);
  Place(index) = Published(item);
  return old;
}

void MutableList::BeginResize() {
  if (kind_ == Kind::kFixed) {
    ThrowNew(kUnsupportedOperationExceptionType, "A list over an array has a fixed size");
  }
  ++changes_;
}

void MutableList::MoveTo(int64_t capacity) {
  Array* fresh = NewArray(kObjectArrayType, capacity);
  const auto [front, back] = Runs();
  if (static_cast<int64_t>(front.size + back.size) > capacity) ThrowChangedDuringCall();
  CopyWords(back.data, back.size, CopyWords(front.data, front.size, fresh->elements<Value>()));
  items_ = Published(fresh);
  head_ = 0;
  std::fill_n(first_items_.elements<Value>(), first_items_.length, kNil);
}

void MutableList::Reserve(int64_t added) {
  constexpr int64_t kLeastCapacity = 16;
  if (count_ + added > items_->length && has_own_storage()) {
    MoveTo(std::max({count_ + added, 2 * items_->length, kLeastCapacity}));
  }
}

void MutableList::Insert(int64_t index, Value item) {
  if (!InBounds(index, count_ + 1)) ThrowBadIndex(this, index, count_);
  if (KILN_UNLIKELY(kind_ == Kind::kSubList)) {
    Root()->Insert(window().offset + index, item);
    return Resized(1);
  }
  if (item.IsNil() && kind_ == Kind::kDeque) ThrowWrongType(item, kObjectType);
  BeginResize();
  Reserve(1);
  const int64_t count = count_;
  if (index == 0 && count != 0) {
    head_ = (head_ == 0 ? items_->length : head_) - 1;
  } else if (InBounds(index, count)) {
    const std::span<Value> items = Straightened(count + 1);
    std::copy_backward(items.begin() + index, items.end() - 1, items.end());
  }
  Place(index) = Published(item);
  count_ = count + 1;
}

void MutableList::AddAll(Values items) {
  const auto added = static_cast<int64_t>(items.size);
  Reserve(added);
  const int64_t count = this->count();
  if (kind_ != Kind::kList || head_ + count + added > items_->length) {
    for (const Value item : items) Add(item);
    return;
  }
  CopyWords(Published(items.data), added, Straightened(count + added).data() + count);
  count_ = count + added;
  changes_ += added != 0;
}

Value MutableList::TakeSlowly(int64_t index) {
  if (count() == 0) return kAbsent;
  if (is_heap()) KILN_TAIL_CALL return RemoveFromHeap(index);
  return RemoveAt(index);
}

Value MutableList::RemoveAt(int64_t index) {
  if (is_heap()) return RemoveFromHeap(index);
  const Value removed = At(index);
  RemoveRange(index, index + 1);
  return removed;
}

void MutableList::RemoveRange(int64_t start, int64_t end) {
  if (kind_ == Kind::kSubList) {
    Root()->RemoveRange(window().offset + start, window().offset + end);
    return Resized(start - end);
  }
  BeginResize();
  const int64_t count = count_;
  if (start < 0 || start > end || end > count) ThrowChangedDuringCall();
  if (start == 0 && end == count) {
    for (const Values run : Runs()) std::fill_n(const_cast<Value*>(run.data), run.size, kNil);
    head_ = 0;
  } else if (start == 0 || end == count) {
    for (int64_t i = start; i < end; ++i) Place(i) = kNil;
    if (start == 0) head_ = &Place(end) - items_->elements<Value>();
  } else {
    const std::span<Value> items = Straightened(count);
    std::fill(std::copy(items.begin() + end, items.end(), items.begin() + start), items.end(),
              kNil);
  }
  count_ = count - (end - start);
}

void MutableList::Clear() { RemoveRange(0, count()); }

void MutableList::Assign(Values items) {
  if (kind_ != Kind::kList && std::find(items.begin(), items.end(), kNil) != items.end()) {
    ThrowWrongType(kNil, kObjectType);
  }
  const auto count = static_cast<int64_t>(items.size);
  Clear();
  Reserve(count);
  CopyWords(Published(items.data), count, Straightened(count).data());
  count_ = count;
  if (is_heap()) MakeHeap();
}

Value JavaCollectionToString(Value self) {
  CheckStack();
  TextBuilder text;
  text.AppendAscii("[");
  const char* separator = "";
  for (Cursor cursor(self); cursor.Advance(); separator = ", ") {
    text.AppendAscii(separator);
    if (cursor.item() == self) {
      text.AppendAscii("(this Collection)");
    } else {
      text.AppendValue(cursor.item());
    }
  }
  text.AppendAscii("]");
  return text.Finish();
}

Value WithCapacity(MutableList* list, int64_t capacity) {
  // It is only a hint, which must not exhaust the heap.
  constexpr int64_t kMostReserved = 1 << 16;
  if (capacity < 0) ThrowNew(kIllegalArgumentExceptionType, "Illegal Capacity: %ld", capacity);
  list->Reserve(std::min(capacity, kMostReserved));
  return list;
}

namespace {

MutableList* CopyOfList(const Type& type, const MutableList& source) {
  MutableList* list = MutableList::Create(type);
  list->Reserve(source.count());
  for (const Values run : source.Runs()) list->AddAll(run);
  return list;
}

}  // namespace

Value ListCopying(const Type& type, Value collection) {
  if (const MutableList* source = MutableList::Plain(CheckReceiver(collection, kCollectionType))) {
    return CopyOfList(type, *source);
  }
  if (IsSynchronizedView(collection)) collection = NewArraySeq(CollectionItems(collection));
  MutableList* list = MutableList::Create(type);
  if (IsPlainVector(collection)) list->Reserve(Count(collection));
  Cursor cursor(collection);
  for (Values run = cursor.NextRun(); !run.empty(); run = cursor.NextRun()) list->AddAll(run);
  return list;
}

Value CloneMutableList(Value self) {
  return OfSameClass(CopyOfList(*BuiltInTypeOf(self.object), *self.As<MutableList>()), self);
}

Value ArraysAsList(Value array) { return MutableList::Over(array); }

extern const Type kArrayUtilitiesType;

namespace {

constexpr Member kArraysMembers[] = {KILN_MEMBER("static List asList(Object[])", ArraysAsList)};

constexpr HostClass kClasses[] = {KILN_CLASS(kArrayUtilitiesType, kArraysMembers)};

}  // namespace

KILN_MODULE(MutableList, kClasses);

}  // namespace kiln
