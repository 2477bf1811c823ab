// What Unicode 16, the JVM's version, adds to the 15.1 of utf8proc. utf8proc 2.10 has all of it.
#pragma once

#include "runtime/core/text/unicode.h"

namespace kiln::unicode_16 {

// Each takes utf8proc's answer for `point`, and gives the JVM's.
Category AmendCategory(char32_t point, Category known);
char32_t AmendUpperCase(char32_t point, char32_t known);
char32_t AmendLowerCase(char32_t point, char32_t known);
bool AmendMirrored(char32_t point, bool known);

}  // namespace kiln::unicode_16
