// Keeps an edit from transpiling again the targets that it cannot affect.
//
// Bazel tracks whole files, and an edit changes a whole source and a whole interface. So each
// target also writes *digests*: small files that each stand for one part of what others can see of
// it.
//
//   outline   its types, its members and what it requires, which every target above it sees
//   macros    its macro side (load/form_digests.h), and the interface of the vars there
//   names.N   the name of every var, and the interface of each other one, by the hash of the name
//   bodies.N  the source of each plain function, likewise
//
// A build still reads sources and interfaces, but records what it saw of them (load/uses.h). It
// then tells Bazel that it used only the digests that cover that. Where none does, it keeps the
// file. The key in a disk cache or a remote one is of all the inputs, as ever.
#pragma once

#include <string>
#include <vector>

#include "transpiler/driver/catalog.h"
#include "transpiler/load/form_digests.h"
#include "transpiler/load/uses.h"

namespace kiln::driver {

// A source of a dependency that has digests.
struct DigestedSource {
  CompiledSource files;
  std::string folder;  // of its target's digests
  // Only then are `names.N` and `bodies.N` among the inputs, since each input costs every build.
  bool is_direct;
};

// `interfaces` are all of the target's.
void WriteDigests(const std::string& folder, const std::vector<Interface>& interfaces,
                  const SourceDigests& sources);

// The text of Bazel's `unused_inputs_list`.
std::string ListUnusedInputs(const std::vector<DigestedSource>& sources, Catalog& catalog,
                             const Uses& uses);

}  // namespace kiln::driver
