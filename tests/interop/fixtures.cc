#include "tests/interop/fixtures.h"

struct Connection {
  std::string name;
};

int open_connection(const char* name, Connection** out) {
  *out = *name == '\0' ? nullptr : new Connection{name};
  return *out == nullptr ? 1 : 0;
}

const char* connection_name(const Connection* connection) { return connection->name.c_str(); }

void close_connection(Connection* connection) { delete connection; }

int fold_range(int count, int (*step)(int total, int i)) {
  int total = 0;
  for (int i = 0; i < count; ++i) total = step(total, i);
  return total;
}

int measure(struct measure* out) { return out->size = 12; }
