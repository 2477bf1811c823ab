// Reading a jar, which nobody vouches for.
#pragma once

#include <cstdint>
#include <functional>
#include <string>

namespace kiln::driver {

// What the entries of one jar may add up to.
inline constexpr uint64_t kMostBytesInJar = uint64_t{512} << 20;
inline constexpr uint64_t kMostEntriesInJar = 200'000;

// Calls `visit` with the name and the content of each file in the jar. A name is a relative path
// that stays inside the jar. Throws CompileError if the jar is damaged, too large, or has an entry
// that points outside it.
void ReadJar(const std::string& path,
             const std::function<void(const std::string& name, const std::string& content)>& visit);

}  // namespace kiln::driver
