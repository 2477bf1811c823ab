// Ties machine code to the Clojure source that it came from, for stack traces. The tables are
// ordinary contents of the executable, so they need no debug information and survive `strip`.
#pragma once

#include <cstdint>

namespace kiln {

// A place in a Clojure function. Each generated function has a static array of them, `sites`,
// whose first stands for the function as a whole.
struct Site {
  // In place of a line: a call that only passes control to another version of the same function.
  static constexpr int kHidden = -2;
  static constexpr int kUnknownLine = -1;

  const char* function;  // a class name such as `my_ns$my_fn`
  const char* file;      // null if unknown
  int line;
  // The call that was replaced by the body that this is in, or else the first site. Null there.
  const Site* outer = nullptr;
  const char* callee = nullptr;  // of a direct call, which the C++ compiler may have inlined
};

// Says that the code from an address up to the next mark belongs to a site. A function's marks
// follow its last instruction, in its own section, so the linker keeps or drops them with it.
struct SiteMark {
  static constexpr int32_t kSignature = 0x6e6c694b;

  int32_t signature;
  int32_t code;  // each of these two is relative to its own address
  int32_t site;
};

// How an in-line function `XCalling(..., call)` makes the call on its slow path, if nothing marks
// it.
struct CallPlainly {
  [[gnu::always_inline]] auto operator()(auto function, auto... arguments) const {
    return function(arguments...);
  }
};

}  // namespace kiln

// Writes a SiteMark for `sites[index]`. It adds no instruction.
#define KILN_AT(index)                                                                     \
  asm volatile inline("0: .subsection 1; .balign 4; .long %c0, 0b - ., %c1 - .; .previous" \
                      :                                                                    \
                      : "i"(::kiln::SiteMark::kSignature), "i"(sites + (index)))

// A stand-in for CallPlainly that gives the call a mark of its own. The C++ compiler moves the slow
// path of an in-line function away from the statement, and so from the statement's mark.
#define KILN_MARKING(index)                                             \
  [](auto function, auto... arguments) __attribute__((always_inline)) { \
    KILN_AT(index);                                                     \
    const auto result = function(arguments...);                         \
    KILN_AT(0);                                                         \
    return result;                                                      \
  }
