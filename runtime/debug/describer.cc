// Prints a value for gdb, in a second process of the same executable.
//
// Calling the printer in the stopped program would allocate there, wait for locks that other
// stopped threads hold, and fail on a core dump. So kiln_gdb.py starts the executable again, under
// another name. Its code and types are at the same addresses, and the first touch of a page of the
// program's heap faults, and asks gdb for a copy.
//
//   arguments   the value's bits, in decimal
//   output      "?ADDRESS SIZE\n" for each page, which comes back as input; then "=" and the text
#include <gc.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>

#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <string_view>

#include "runtime/core/errors.h"
#include "runtime/core/thread_context.h"
#include "runtime/debug/describe.h"

namespace kiln::debug {
namespace {

constexpr unsigned kMaxSeconds = 5;  // a copied lock may be locked for ever
constexpr rlim_t kStackBytes = 1 << 20;

void CopyPage(int /*signal*/, siginfo_t* fault, void* /*context*/) {
  const auto size = static_cast<size_t>(getpagesize());
  const uintptr_t address = reinterpret_cast<uintptr_t>(fault->si_addr) & -size;
  void* page = mmap(reinterpret_cast<void*>(address), size, PROT_READ | PROT_WRITE,
                    MAP_PRIVATE | MAP_ANONYMOUS | MAP_FIXED_NOREPLACE, -1, 0);
  if (page == MAP_FAILED) _exit(EXIT_FAILURE);
  dprintf(STDOUT_FILENO, "?%zu %zu\n", address, size);
  for (size_t done = 0; done < size;) {
    const ssize_t count = read(STDIN_FILENO, static_cast<char*>(page) + done, size - done);
    if (count <= 0) _exit(EXIT_FAILURE);
    done += count;
  }
}

// glibc passes a constructor the arguments of main. This one precedes the program's own.
[[gnu::constructor(102)]] void DescribeIfAsked(int argc, char** argv) {
  if (argc != 2 || std::string_view(argv[0]) != "kiln-describe") return;
  alarm(kMaxSeconds);
  // Under a high limit, a touch of the program's heap would grow the stack and not fault.
  const rlimit stack{kStackBytes, kStackBytes};
  setrlimit(RLIMIT_STACK, &stack);
  StartRuntime();
  GC_disable();
  struct sigaction on_fault{};
  on_fault.sa_sigaction = CopyPage;
  on_fault.sa_flags = SA_SIGINFO;
  sigaction(SIGSEGV, &on_fault, nullptr);
  try {
    const std::string text = Describe(Value::FromBits(std::strtoull(argv[1], nullptr, 10)));
    std::fputc('=', stdout);
    std::fwrite(text.data(), 1, text.size(), stdout);
    _exit(std::fflush(stdout) == 0 ? EXIT_SUCCESS : EXIT_FAILURE);
  } catch (const Thrown&) {
    _exit(EXIT_FAILURE);
  }
}

}  // namespace
}  // namespace kiln::debug
