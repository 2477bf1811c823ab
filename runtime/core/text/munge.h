// The JVM compiler's spelling of Clojure names, which shows in the names of classes.
#pragma once

#include <string>
#include <string_view>

namespace kiln {

// "valid-key?" gives "valid_key_QMARK_". Both take and give UTF-8.
std::string Munge(std::string_view name);
// The reverse, which also turns '$' into '/'.
std::string Demunge(std::string_view munged);

// What Munge writes for this character, or null if it stays.
const char* MungedSpelling(char character);

}  // namespace kiln
