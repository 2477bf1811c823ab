// bench.raytracer by hand, with plain structs passed by value. Random numbers
// are drawn, and arithmetic is done, in the same order as in the Clojure.
#include <cmath>
#include <optional>
#include <vector>

#include "tests/benchmarks/limit/harness.h"

namespace {

// Numbers

constexpr double pi = 3.141592653589793;

uint64_t rng_state = 1;

double rand_real() {
  rng_state ^= rng_state << 13;
  rng_state ^= rng_state >> 7;
  rng_state ^= rng_state << 17;
  return static_cast<double>(rng_state >> 11) / 9007199254740992.0;
}

double rand_real(double low, double high) { return low + (high - low) * rand_real(); }

double quantise(double x) { return static_cast<double>(std::llround(x * 1e6)) / 1e6; }

// Vectors

struct Vec3 {
  double r, g, b;
};

Vec3 operator+(Vec3 l, Vec3 r) { return {l.r + r.r, l.g + r.g, l.b + r.b}; }
Vec3 operator-(Vec3 l, Vec3 r) { return {l.r - r.r, l.g - r.g, l.b - r.b}; }
Vec3 operator*(Vec3 l, Vec3 r) { return {l.r * r.r, l.g * r.g, l.b * r.b}; }
Vec3 operator*(Vec3 v, double n) { return {v.r * n, v.g * n, v.b * n}; }
Vec3 operator/(Vec3 v, double n) { return v * (1.0 / n); }

double dot(Vec3 l, Vec3 r) { return l.r * r.r + l.g * r.g + l.b * r.b; }
double length_squared(Vec3 v) { return dot(v, v); }
Vec3 unit(Vec3 v) { return v / std::sqrt(length_squared(v)); }

Vec3 cross(Vec3 l, Vec3 r) {
  return {l.g * r.b - l.b * r.g, l.b * r.r - l.r * r.b, l.r * r.g - l.g * r.r};
}

bool near_zero(Vec3 v) {
  return std::abs(v.r) < 1e-8 && std::abs(v.g) < 1e-8 && std::abs(v.b) < 1e-8;
}

Vec3 reflect(Vec3 v, Vec3 normal) { return v - normal * (2.0 * dot(v, normal)); }

Vec3 refract(Vec3 v, Vec3 normal, double cosine, double ratio) {
  const Vec3 across = (v + normal * cosine) * ratio;
  return across - normal * std::sqrt(std::abs(1.0 - length_squared(across)));
}

// Braced initialisers are evaluated left to right.
Vec3 rand_vec3(double low, double high) {
  return {rand_real(low, high), rand_real(low, high), rand_real(low, high)};
}

Vec3 rand_in_unit_sphere() {
  for (;;) {
    const Vec3 v = rand_vec3(-1.0, 1.0);
    if (length_squared(v) < 1.0) return v;
  }
}

Vec3 rand_in_unit_disk() {
  for (;;) {
    const Vec3 v{rand_real(-1.0, 1.0), rand_real(-1.0, 1.0), 0.0};
    if (length_squared(v) < 1.0) return v;
  }
}

// Rays and hits

enum class Kind { lambertian, metal, dielectric };

struct Material {
  Kind kind;
  Vec3 albedo;
  double fuzz;
  double refraction_index;
};

struct Sphere {
  Vec3 center;
  double radius;
  Material material;
};

using World = std::vector<Sphere>;

struct Ray {
  Vec3 origin, direction;
};

struct Hit {
  double t;
  Vec3 point, normal;
  bool front_face;
  const Material* material;
};

Hit make_hit(const Sphere& sphere, Ray ray, double t) {
  const Vec3 point = ray.origin + ray.direction * t;
  const Vec3 outward = (point - sphere.center) / sphere.radius;
  const bool front_face = dot(ray.direction, outward) < 0.0;
  return {t, point, front_face ? outward : outward * -1.0, front_face, &sphere.material};
}

std::optional<Hit> hit_sphere(const Sphere& sphere, Ray ray, double t_min, double t_max) {
  const Vec3 offset = ray.origin - sphere.center;
  const double a = length_squared(ray.direction);
  const double half_b = dot(offset, ray.direction);
  const double c = length_squared(offset) - sphere.radius * sphere.radius;
  const double discriminant = half_b * half_b - a * c;
  if (discriminant < 0.0) return std::nullopt;
  const double root = std::sqrt(discriminant);
  const double near = (-half_b - root) / a;
  const double far = (-half_b + root) / a;
  if (t_min < near && near < t_max) return make_hit(sphere, ray, near);
  if (t_min < far && far < t_max) return make_hit(sphere, ray, far);
  return std::nullopt;
}

std::optional<Hit> hit_world(const World& world, Ray ray) {
  std::optional<Hit> closest;
  for (const Sphere& sphere : world) {
    if (auto hit = hit_sphere(sphere, ray, 0.001, closest ? closest->t : 1e30)) closest = hit;
  }
  return closest;
}

// Materials

struct Scattered {
  Ray ray;
  Vec3 attenuation;
};

double reflectance(double cosine, double ratio) {
  const double r = (1.0 - ratio) / (1.0 + ratio);
  const double r2 = r * r;
  return r2 + (1.0 - r2) * quantise(std::pow(1.0 - cosine, 5.0));
}

std::optional<Scattered> scatter(const Material& material, Ray ray, Hit hit) {
  switch (material.kind) {
    case Kind::lambertian: {
      const Vec3 direction = hit.normal + unit(rand_in_unit_sphere());
      return Scattered{{hit.point, near_zero(direction) ? hit.normal : direction}, material.albedo};
    }
    case Kind::metal: {
      const Vec3 reflected = reflect(unit(ray.direction), hit.normal);
      const Vec3 direction = reflected + rand_in_unit_sphere() * material.fuzz;
      if (dot(direction, hit.normal) <= 0.0) return std::nullopt;
      return Scattered{{hit.point, direction}, material.albedo};
    }
    case Kind::dielectric: {
      const double index = material.refraction_index;
      const double ratio = hit.front_face ? 1.0 / index : index;
      const Vec3 incoming = unit(ray.direction);
      const double cosine = std::min(-dot(incoming, hit.normal), 1.0);
      const double sine = std::sqrt(1.0 - cosine * cosine);
      const bool reflects = ratio * sine > 1.0 || reflectance(cosine, ratio) > rand_real();
      const Vec3 direction =
          reflects ? reflect(incoming, hit.normal) : refract(incoming, hit.normal, cosine, ratio);
      return Scattered{{hit.point, direction}, {1.0, 1.0, 1.0}};
    }
  }
  return std::nullopt;
}

Material lambertian(Vec3 albedo) { return {Kind::lambertian, albedo, 0.0, 0.0}; }
Material metal(Vec3 albedo, double fuzz) { return {Kind::metal, albedo, fuzz, 0.0}; }
Material dielectric(double index) { return {Kind::dielectric, {}, 0.0, index}; }

// Scene

Material rand_material() {
  const double choice = rand_real();
  if (choice < 0.65) {
    const Vec3 tint = rand_vec3(0.0, 1.0);
    return lambertian(tint * rand_vec3(0.0, 1.0));
  }
  if (choice < 0.85) {
    const Vec3 albedo = rand_vec3(0.5, 1.0);
    return metal(albedo, rand_real(0.0, 0.5));
  }
  return dielectric(1.5);
}

World make_world() {
  World world{{{0.0, -1000.0, 0.0}, 1000.0, lambertian({0.5, 0.5, 0.5})},
              {{0.0, 1.0, 0.0}, 1.0, dielectric(1.5)},
              {{-4.0, 1.0, 0.0}, 1.0, lambertian({0.4, 0.2, 0.1})},
              {{4.0, 1.0, 0.0}, 1.0, metal({0.7, 0.6, 0.5}, 0.0)}};
  for (int x = -4; x < 4; ++x) {
    for (int z = -4; z < 4; ++z) {
      world.push_back({{1.5 * x + rand_real(), 0.2, 1.5 * z + rand_real()}, 0.2, rand_material()});
    }
  }
  return world;
}

struct Camera {
  Vec3 origin, corner, horizontal, vertical, u, v;
  double lens_radius;
};

Camera make_camera(Vec3 from, Vec3 at, Vec3 up, double fov, double aspect, double aperture,
                   double focus) {
  const double height = 2.0 * quantise(std::tan(fov * pi / 360.0));
  const Vec3 w = unit(from - at);
  const Vec3 u = unit(cross(up, w));
  const Vec3 v = cross(w, u);
  const Vec3 horizontal = u * (focus * aspect * height);
  const Vec3 vertical = v * (focus * height);
  const Vec3 corner = from - horizontal * 0.5 - vertical * 0.5 - w * focus;
  return {from, corner, horizontal, vertical, u, v, aperture / 2.0};
}

Ray camera_ray(const Camera& camera, double s, double t) {
  const Vec3 lens = rand_in_unit_disk() * camera.lens_radius;
  const Vec3 start = camera.origin + (camera.u * lens.r + camera.v * lens.g);
  const Vec3 target = camera.corner + camera.horizontal * s + camera.vertical * t;
  return {start, target - start};
}

// Rendering

constexpr int samples_per_pixel = 4;
constexpr int max_depth = 10;
constexpr Vec3 black{0.0, 0.0, 0.0};

Vec3 sky_color(Ray ray) {
  const double t = 0.5 * (unit(ray.direction).g + 1.0);
  return Vec3{1.0, 1.0, 1.0} * (1.0 - t) + Vec3{0.5, 0.7, 1.0} * t;
}

Vec3 ray_color(Ray ray, const World& world, int depth) {
  if (depth <= 0) return black;
  const auto hit = hit_world(world, ray);
  if (!hit) return sky_color(ray);
  const auto scattered = scatter(*hit->material, ray, *hit);
  if (!scattered) return black;
  return scattered->attenuation * ray_color(scattered->ray, world, depth - 1);
}

Vec3 pixel_color(const Camera& camera, const World& world, int64_t x, int64_t y, int64_t width,
                 int64_t height) {
  Vec3 color = black;
  for (int i = 0; i < samples_per_pixel; ++i) {
    const double s = (x + rand_real()) / width;
    const double t = (y + rand_real()) / height;
    color = color + ray_color(camera_ray(camera, s, t), world, max_depth);
  }
  return color;
}

int64_t channel_to_byte(double total) {
  return static_cast<int64_t>(256.0 * std::clamp(std::sqrt(total / samples_per_pixel), 0.0, 0.999));
}

int64_t pack_color(Vec3 c) {
  return 65536 * channel_to_byte(c.r) + 256 * channel_to_byte(c.g) + channel_to_byte(c.b);
}

int64_t run(int64_t size) {
  rng_state = 88172645463325252;
  const int64_t width = size;
  const int64_t height = size * 9 / 16;
  const World world = make_world();
  const Camera camera =
      make_camera({13.0, 2.0, 3.0}, {0.0, 0.0, 0.0}, {0.0, 1.0, 0.0}, 20.0, 16.0 / 9.0, 0.1, 10.0);
  int64_t checksum = 0;
  for (int64_t y = 0; y < height; ++y) {
    for (int64_t x = 0; x < width; ++x) {
      const Vec3 color = pixel_color(camera, world, x, y, width, height);
      checksum = (checksum * 31 + pack_color(color)) % 1000000007;
    }
  }
  return checksum;
}

}  // namespace

constexpr int64_t default_size = 80;

int main(int argc, char** argv) { return harness::main(run, default_size, argc, argv); }
