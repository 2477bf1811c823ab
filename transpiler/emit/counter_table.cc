#include "transpiler/emit/counter_table.h"

#include "transpiler/emit/code_writer.h"
#include "transpiler/emit/spelling.h"

namespace kiln::emit {

// A static initializer registers the unit, so that it is reported even if it never loads.
std::string CounterTable(const ir::Unit& unit) {
  if (!unit.is_for_coverage) return "";
  std::vector<std::string> lines;
  std::vector<std::string> names;
  for (const auto& [line, function_name] : unit.counters) {
    lines.push_back(std::to_string(line));
    names.push_back(function_name.empty() ? "nullptr" : Quote(function_name));
  }
  // An array cannot be empty.
  const std::string room = "[" + std::to_string(unit.counters.size() + 1) + "]";
  CodeWriter code;
  code.Line(
      "namespace kiln { bool RegisterCounters(const char*, size_t, const int*, const char* const*, "
      "const uint64_t*); }");
  code.Line("static constexpr int coverage$lines" + room + "{" + CommaSeparated(lines) + "};");
  code.Line("static constexpr const char* coverage$names" + room + "{" + CommaSeparated(names) +
            "};");
  code.Line("static uint64_t coverage$counts" + room + ";");
  code.Line("static const bool coverage$registered = kiln::RegisterCounters(" +
            CommaSeparated({Quote(unit.path), std::to_string(unit.counters.size()),
                            "coverage$lines", "coverage$names", "coverage$counts"}) +
            ");\n");
  return code.text();
}

std::string CountExpression(size_t counter) {
  return "__atomic_fetch_add(&coverage$counts[" + std::to_string(counter) +
         "], 1, __ATOMIC_RELAXED)";
}

}  // namespace kiln::emit
