// bench.nbody by hand, on fixed-size arrays.
#include <cmath>

#include "tests/benchmarks/limit/harness.h"

constexpr int body_count = 8;
constexpr double dt = 0.001;
constexpr double softening = 1e-4;

using Column = std::array<double, body_count>;

struct Bodies {
  Column x, y, z, vx, vy, vz, mass;
};

static Bodies make_bodies() {
  Bodies b{};
  b.mass[0] = 1.0;
  for (int i = 1; i < body_count; ++i) {
    const double radius = 0.5 + 0.75 * i;
    const double side = i % 2 == 0 ? 1.0 : -1.0;
    b.x[i] = side * radius;
    b.z[i] = 0.01 * i;
    b.vy[i] = side / std::sqrt(radius);
    b.vz[i] = 0.02 / i;
    b.mass[i] = 1e-5 * (1 + i * 5 % 7);
  }
  return b;
}

static void step(Bodies& b) {
  for (int i = 0; i < body_count; ++i) {
    for (int j = i + 1; j < body_count; ++j) {
      const double dx = b.x[j] - b.x[i];
      const double dy = b.y[j] - b.y[i];
      const double dz = b.z[j] - b.z[i];
      const double d2 = dx * dx + dy * dy + dz * dz + softening;
      const double pull = dt / (d2 * std::sqrt(d2));
      const double on_i = pull * b.mass[j];
      const double on_j = -(pull * b.mass[i]);
      b.vx[i] += dx * on_i;
      b.vy[i] += dy * on_i;
      b.vz[i] += dz * on_i;
      b.vx[j] += dx * on_j;
      b.vy[j] += dy * on_j;
      b.vz[j] += dz * on_j;
    }
  }
  for (int i = 0; i < body_count; ++i) {
    b.x[i] += dt * b.vx[i];
    b.y[i] += dt * b.vy[i];
    b.z[i] += dt * b.vz[i];
  }
}

static double weighted_squares(const Column& mass, const Column& a, const Column& b,
                               const Column& c) {
  double sum = 0.0;
  for (int i = 0; i < body_count; ++i) sum += mass[i] * (a[i] * a[i] + b[i] * b[i] + c[i] * c[i]);
  return sum;
}

static std::array<int64_t, 2> run(int64_t size) {
  Bodies b = make_bodies();
  for (int64_t i = 0; i < size; ++i) step(b);
  const double kinetic = 0.5 * weighted_squares(b.mass, b.vx, b.vy, b.vz);
  const double inertia = weighted_squares(b.mass, b.x, b.y, b.z);
  return {std::llround(kinetic * 1e12), std::llround(inertia * 1e9)};
}

constexpr int64_t default_size = 2000000;

int main(int argc, char** argv) { return harness::main(run, default_size, argc, argv); }
