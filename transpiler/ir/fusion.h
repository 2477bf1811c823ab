// What an arity declares of the sequences that it takes and gives, so that `fuse_sequences` can
// leave the lazy seqs between such arities unmade. The declarations are metadata:
//
//   (^{:kiln/stage "mapcat"} [^:kiln/results-walked-once f ^:kiln/walked-once coll] ...)
//
// :kiln/stage                 The member of kiln.lang.Pipelines that does what the arity's seq
// does. :kiln/walked-once           Nothing is done with this argument but to reduce or walk it,
// once. :kiln/results-walked-once   The same holds for each result of this function.
// :kiln/except-stage          Beside :kiln/walked-once: a stage that must not be given.
//
// In an arity that has a stage, the others describe that stage, and not the arity's own body.
#pragma once

#include <optional>
#include <string>

#include "runtime/dynamic/host_table.h"

namespace kiln::ir {

struct Fusion {
  std::string stage;
  std::optional<size_t> walked;  // these two are positions of parameters
  std::optional<size_t> results_walked;
  std::string except_stage;
};

// From an entry of :arglists.
Fusion DeclaredFusion(Value parameters);

// Null if there is none of that name for so many arguments.
const HostMember* FindStage(const std::string& name, size_t argument_count);

}  // namespace kiln::ir
