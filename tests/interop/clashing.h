// A header that takes, as global names and as macros, the names that generated code uses.
#pragma once

struct Value {
  int Type;
};
struct Var {};
inline int Invoke(Value value) { return value.Type; }
inline int keywords = 3;

#define New 1
#define Throw 2
#define kNil 3
#define BoxLong 4
#define sites 5
#define Slot 6
#define CheckStack() 7
