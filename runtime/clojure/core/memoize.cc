// The function that `memoize` makes. Its table only grows, so a lookup takes no lock, and it is
// keyed by the arguments themselves, so a lookup allocates nothing.
#include <algorithm>

#include "runtime/core/call.h"
#include "runtime/core/equality.h"
#include "runtime/core/host/member.h"
#include "runtime/core/memory.h"
#include "runtime/core/polling_lock.h"

namespace kiln {
namespace {

// The arguments follow the header.
struct Answer {
  Value result;
  uint32_t hash;  // only once it is in a hashed table
  uint32_t count;

  Value* items() { return reinterpret_cast<Value*>(this + 1); }
  Values arguments() { return {items(), count}; }
};

// Open addressing; the slots follow the header. The first table is searched from its start and
// hashes nothing, like the array map that the JVM starts with, so it finds the same keys.
struct Table {
  static constexpr uint32_t kUnhashedAnswers = 8;
  static constexpr uint32_t kFirstCapacity = 2 * kUnhashedAnswers;

  uint32_t capacity;  // a power of two, and at least twice the count
  uint32_t count;

  static Table* Create(uint32_t capacity) {
    auto* table = static_cast<Table*>(Allocate(sizeof(Table) + capacity * sizeof(Answer*)));
    table->capacity = capacity;
    return table;
  }

  bool is_hashed() const { return capacity > kFirstCapacity; }
  Answer*& Slot(uint32_t position) {
    return reinterpret_cast<Answer**>(this + 1)[position & (capacity - 1)];
  }
  Answer* Load(uint32_t position) { return __atomic_load_n(&Slot(position), __ATOMIC_ACQUIRE); }

  void Add(Answer* answer) {
    uint32_t position = is_hashed() ? answer->hash : 0;
    while (Slot(position) != nullptr) ++position;
    __atomic_store_n(&Slot(position), answer, __ATOMIC_RELEASE);
    __atomic_store_n(&count, count + 1, __ATOMIC_RELEASE);
  }
};

struct Memoized : Object {
  Value function;
  Table* table;
  PollingLock lock;  // for adding; no code of the program runs under it
};

KILN_INLINE uint32_t HashOfArguments(Values arguments) {
  constexpr uint64_t kGoldenRatio = 0x9E37'79B9'7F4A'7C15;
  uint32_t combined = 1;
  for (const Value argument : arguments) combined = 31 * combined + Hash(argument);
  return combined * kGoldenRatio >> 32;
}

// What a search found, and how the table stood when it began.
struct Search {
  Table* table;
  uint32_t count;
  uint32_t hash;
  Answer* found;
};

KILN_INLINE Search Find(Memoized& memoized, Values arguments) {
  Table* table = __atomic_load_n(&memoized.table, __ATOMIC_ACQUIRE);
  const uint32_t count = __atomic_load_n(&table->count, __ATOMIC_ACQUIRE);
  const uint32_t hash = table->is_hashed() ? HashOfArguments(arguments) : 0;
  for (uint32_t position = hash;; ++position) {
    Answer* answer = table->Load(position);
    if (answer == nullptr ||
        ((!table->is_hashed() || answer->hash == hash) && answer->count == arguments.size &&
         std::equal(arguments.begin(), arguments.end(), answer->items(), Equiv))) {
      return {table, count, hash, answer};
    }
  }
}

// A larger table with the answers of `table`, and one more.
[[gnu::noinline]] Table* Grown(Table& table, Answer* added) {
  constexpr uint32_t kMostCapacity = 1U << 31;
  if (table.capacity == kMostCapacity) ThrowNew(kOutOfMemoryErrorType, "The memo table is full");
  Table* grown = Table::Create(2 * table.capacity);
  const auto add = [&](Answer* answer) {
    if (!table.is_hashed()) {
      __atomic_store_n(&answer->hash, HashOfArguments(answer->arguments()), __ATOMIC_RELAXED);
    }
    grown->Add(answer);
  };
  for (uint32_t position = 0; position < table.capacity; ++position) {
    if (Answer* answer = table.Load(position)) add(answer);
  }
  add(added);
  return grown;
}

// False if the table has changed since the search.
bool TryToAdd(Memoized& memoized, const Search& search, Answer* answer) {
  const auto is_current = [&] {
    return __atomic_load_n(&memoized.table, __ATOMIC_RELAXED) == search.table &&
           __atomic_load_n(&search.table->count, __ATOMIC_RELAXED) == search.count;
  };
  if (!is_current()) return false;
  answer->hash = search.hash;
  Table* grown = 2 * search.count < search.table->capacity ? nullptr : Grown(*search.table, answer);
  const PollingLock::Held held(memoized.lock);
  if (!is_current()) return false;
  if (grown != nullptr) {
    __atomic_store_n(&memoized.table, grown, __ATOMIC_RELEASE);
  } else {
    search.table->Add(answer);
  }
  return true;
}

[[gnu::noinline]] Value ComputeAndAdd(Memoized& memoized, Values arguments, Search search) {
  CheckStack();
  auto* answer = static_cast<Answer*>(Allocate(sizeof(Answer) + arguments.size * sizeof(Value)));
  answer->count = arguments.size;
  CopyWords(arguments.data, arguments.size, answer->items());
  const Value result = answer->result = InvokeWith(memoized.function, arguments);
  while (!TryToAdd(memoized, search, answer)) {
    search = Find(memoized, arguments);
    if (search.found != nullptr) {
      // Another call has been quicker. As on the JVM, the later result stays.
      __atomic_store_n(&search.found->result.bits, result.bits, __ATOMIC_RELEASE);
      break;
    }
  }
  return result;
}

Value CallWithMany(Value self, Values arguments) {
  Memoized& memoized = *self.As<Memoized>();
  const Search search = Find(memoized, arguments);
  if (search.found == nullptr) return ComputeAndAdd(memoized, arguments, search);
  return Value::FromBits(__atomic_load_n(&search.found->result.bits, __ATOMIC_ACQUIRE));
}

template <typename... Arguments>
Value CallWith(Value self, Arguments... arguments) {
  const Value all[] = {arguments...};
  return CallWithMany(self, all);
}

constinit const Type kMemoizedType = FunctionType(
    "clojure.core$memoize$fn",
    {.invoke1 = CallWith, .invoke2 = CallWith, .invoke3 = CallWith, .invoke_many = CallWithMany});

}  // namespace

Value NewMemoized(Value function) {
  auto* memoized = New<Memoized>(kMemoizedType);
  memoized->function = function;
  memoized->table = Table::Create(Table::kFirstCapacity);
  return memoized;
}

extern const Type kMemosType;
constinit const Type kMemosType{.name = "kiln.lang.Memos"};

namespace {

constexpr Member kMembers[] = {KILN_MEMBER("static Object memoize(Object)", NewMemoized)};
constexpr HostClass kClasses[] = {KILN_CLASS(kMemosType, kMembers)};

}  // namespace

KILN_MODULE(Memos, kClasses);

}  // namespace kiln
