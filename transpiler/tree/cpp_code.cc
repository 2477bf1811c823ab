#include "transpiler/tree/cpp_code.h"

namespace kiln::cpp {

constinit const Type kAddress{.name = "address", .kind = TypeKind::kPrimitive};

}  // namespace kiln::cpp
