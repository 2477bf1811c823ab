// Something for Bazel's C++ coverage to instrument.
int Magnitude(int number) { return number < 0 ? -number : number; }
