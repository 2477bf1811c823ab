// Prints one profile for several runs of a program, in which each run weighs the same.
//
// Usage: merge PROFILE...
#include <algorithm>
#include <iostream>
#include <span>
#include <sstream>

#include "runtime/training/format.h"
#include "transpiler/profile/profile.h"

namespace {

using namespace kiln::profile;
using namespace kiln::training;

void AddTarget(FunctionCounts& sum, const Target& added, uint64_t weight) {
  auto known = std::ranges::find_if(sum.targets, [&](const Target& target) {
    return target.call == added.call && target.name == added.name;
  });
  if (known == sum.targets.end()) known = sum.targets.insert(known, {added.call, 0, added.name});
  known->count += weight * added.count;
}

void Add(Profile& total, const Profile& run) {
  constexpr uint64_t kCallsInRun = 10'000'000'000;
  uint64_t calls = 1;
  for (const auto& [name, counts] : run.functions) calls += counts.entries;
  const uint64_t weight = std::max<uint64_t>(kCallsInRun / calls, 1);
  for (const auto& [name, counts] : run.functions) {
    FunctionCounts& sum = total.functions[name];
    sum.outline = counts.outline;
    sum.entries += weight * counts.entries;
    sum.inner.resize(counts.inner.size());
    for (size_t i = 0; i < counts.inner.size(); ++i) sum.inner[i] += weight * counts.inner[i];
    for (const Target& target : counts.targets) AddTarget(sum, target, weight);
  }
}

}  // namespace

int main(int count, char** arguments) {
  Profile total;
  for (const char* path : std::span(arguments + 1, count - 1)) Add(total, ReadProfile(path));

  std::ostringstream text;
  text << kHeading << " " << kVersion << "\n";
  for (const auto& [name, counts] : total.functions) {
    text << kFunctionLine << " " << counts.outline << " " << name << "\n";
    text << kCountsLine << " " << counts.entries;
    for (const uint64_t inner : counts.inner) text << " " << inner;
    text << "\n";
    for (const Target& target : counts.targets) {
      text << kTargetLine << " " << target.call << " " << target.count << " " << target.name
           << "\n";
    }
  }
  Checksum checksum;
  checksum.Add(text.str());
  std::cout << text.str() << kEndLine << " " << checksum.value << "\n";
}
