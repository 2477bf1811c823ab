#include "runtime/core/heap/static_roots.h"

#include <link.h>
#include <sys/mman.h>

#include <algorithm>
#include <span>

#include "runtime/core/heap/boehm.h"

namespace kiln::heap {
namespace {

using Words = std::span<const word>;

// The segment that holds the runtime's own data, and so that of generated code.
constinit Words own_data;
// As large as that, though little of it is ever touched. It never moves, since the marker's stack
// may point into it.
constinit word* candidates = nullptr;
constinit GC_push_other_roots_proc push_stacks = nullptr;

// Copies to `out` each word that may point into the heap, and returns the end of the copies.
__attribute__((noinline, no_sanitize("address", "thread"))) word* PickCandidates(const word* next,
                                                                                 const word* end,
                                                                                 word* out) {
  constexpr ptrdiff_t kGroup = 32;
  const auto least = reinterpret_cast<word>(GC_least_plausible_heap_addr);
  const word extent = reinterpret_cast<word>(GC_greatest_plausible_heap_addr) - least;
  // The upper halves of the words are a coarser test, but one that every processor has in vectors.
  const auto least_half = static_cast<uint32_t>(least >> 32);
  const uint32_t extent_of_halves = static_cast<uint32_t>((least + extent) >> 32) - least_half;
  while (next < end) {
    const word* const group = next;
    next += std::min(kGroup, end - group);
    if (next - group == kGroup) {
      uint32_t nearest = UINT32_MAX;
      for (ptrdiff_t i = 0; i < kGroup; ++i) {
        nearest = std::min(nearest, static_cast<uint32_t>(group[i] >> 32) - least_half);
      }
      if (nearest > extent_of_halves) continue;
    }
#pragma GCC unroll 1  // Every program has this code.
    for (const word* place = group; place != next; ++place) {
      *out = *place;
      out += *out - least < extent ? 1 : 0;
    }
  }
  return out;
}

// The collector lists its own tables, in the order of their addresses, as parts that are no roots.
void PushOwnDataAndStacks() {
  const word* next = own_data.data();
  const word* const end = next + own_data.size();
  word* out = candidates;
  for (const exclusion& table : std::span(GC_excl_table, GC_excl_table_entries)) {
    out = PickCandidates(next, std::min(end, reinterpret_cast<const word*>(table.e_start)), out);
    next = std::max(next, reinterpret_cast<const word*>(table.e_end));
  }
  out = PickCandidates(next, end, out);
  GC_push_all(candidates, out);
  push_stacks();
}

bool AdoptAsOwnData(Words data) {
  void* room = mmap(nullptr, data.size_bytes(), PROT_READ | PROT_WRITE,
                    MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  if (room == MAP_FAILED) return false;
  own_data = data;
  candidates = static_cast<word*>(room);
  push_stacks = GC_get_push_other_roots();
  GC_set_push_other_roots(PushOwnDataAndStacks);
  return true;
}

int AddImage(dl_phdr_info* image, size_t /*size*/, void* /*unused*/) {
  for (const auto& segment : std::span(image->dlpi_phdr, image->dlpi_phnum)) {
    if (segment.p_type != PT_LOAD || (segment.p_flags & PF_W) == 0) continue;
    const uintptr_t start = (image->dlpi_addr + segment.p_vaddr) & -sizeof(word);
    const uintptr_t end = image->dlpi_addr + segment.p_vaddr + segment.p_memsz;
    const Words data(reinterpret_cast<const word*>(start), (end - start) / sizeof(word));
    const bool is_own = reinterpret_cast<uintptr_t>(&own_data) - start < end - start;
    if (is_own && AdoptAsOwnData(data)) continue;
    GC_add_roots(reinterpret_cast<void*>(start), reinterpret_cast<void*>(end));
  }
  return 0;
}

}  // namespace

void RegisterStaticData() { dl_iterate_phdr(AddImage, nullptr); }

size_t StaticRootBytes() { return GC_root_size + own_data.size_bytes(); }

}  // namespace kiln::heap
