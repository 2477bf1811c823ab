// bench.cloned-loop by hand: the template clones the loop nest for each operation.
#include <vector>

#include "tests/benchmarks/limit/harness.h"

using Word = uint64_t;
using Bitmap = std::vector<Word>;

constexpr int64_t row_words = 64;
constexpr int64_t rows = 256;
constexpr Word all_ones = ~Word{0};

static Bitmap noise_bitmap(Word state) {
  Bitmap bitmap(row_words * rows);
  for (Word& word : bitmap) {
    state ^= state << 13;
    state ^= state >> 7;
    state ^= state << 17;
    word = state;
  }
  return bitmap;
}

template <typename Op>
static void blit(Op op, Bitmap& dst, const Bitmap& src, int64_t left, int64_t top, int64_t right,
                 int64_t bottom, int64_t shift) {
  left = std::max<int64_t>(left, 0);
  right = std::min(right, 64 * row_words - 1);
  bottom = std::min(bottom, rows - 1);
  const int64_t first_word = left / 64;
  const int64_t last_word = right / 64;
  const Word first_mask = all_ones << (left % 64);
  const Word last_mask = all_ones >> (63 - right % 64);
  for (int64_t y = std::max<int64_t>(top, 0); y <= bottom; ++y) {
    const int64_t dst_row = y * row_words;
    const int64_t src_row = (y + shift) % rows * row_words;
    for (int64_t x = first_word; x <= last_word; ++x) {
      const Word mask =
          (x == first_word ? first_mask : all_ones) & (x == last_word ? last_mask : all_ones);
      const Word old = dst[dst_row + x];
      const Word combined = op(old, src[src_row + x]);
      dst[dst_row + x] = (combined & mask) | (old & ~mask);
    }
  }
}

constexpr auto toggle = [](Word d, Word s) { return d ^ s; };
constexpr auto paint = [](Word d, Word s) { return d | (s & 0x0101010101010101); };
constexpr auto erase = [](Word d, Word s) { return d & ~(s & 0x1010101010101010); };
constexpr auto smear = [](Word d, Word s) { return d ^ (s >> 1); };
constexpr auto add = [](Word d, Word s) { return d + s; };

static int64_t run(int64_t size) {
  Bitmap dst = noise_bitmap(2463534242);
  const Bitmap src = noise_bitmap(362436069);
  for (int64_t i = 0; i < size; ++i) {
    const int64_t left = i * 37 % 200 - 20;
    const int64_t top = i % 11 - 3;
    const int64_t right = left + 4000;
    const int64_t bottom = top + 250;
    blit(toggle, dst, src, left, top, right, bottom, i);
    blit(paint, dst, src, left + 3, top, right, bottom, i + 17);
    blit(add, dst, src, left, top + 1, right, bottom, i + 59);
    blit(erase, dst, src, left, top, right - 5, bottom, i + 101);
    blit(smear, dst, src, left, top, right, bottom - 2, i + 163);
  }
  constexpr int64_t modulus = 1000000007;
  int64_t checksum = 0;
  for (Word word : dst) {
    checksum = (checksum * 31 + static_cast<int64_t>(word) % modulus + modulus) % modulus;
  }
  return checksum;
}

constexpr int64_t default_size = 180;

int main(int argc, char** argv) { return harness::main(run, default_size, argc, argv); }
