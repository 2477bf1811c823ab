// The subcommands that Bazel actions run. Each throws CompileError.
#pragma once

#include "transpiler/driver/arguments.h"

namespace kiln::driver {

// Turns the sources of one target into C++ and interfaces, or into IR.
void Transpile(Arguments& arguments);
// Puts compiled sources and their interfaces in one file.
void Pack(Arguments& arguments);
// Checks the interfaces of a whole program against each other, and writes its main unit.
void Link(Arguments& arguments);
// Writes the unit that holds the resources of a program.
void Embed(Arguments& arguments);
// Checks the jars of an import, and writes their sources and resources to a folder.
void Unpack(Arguments& arguments);
// Lists what the targets of a program use that Kiln lacks.
void ListUnsupported(Arguments& arguments);
// Joins optimisation reports, in the order of a profile's counts.
void RankFindings(Arguments& arguments);
// Writes the third-party notices of what a target links.
void GatherNotices(Arguments& arguments);
// Prints the page of host classes and members, as Markdown.
void PrintHostMembers(Arguments& arguments);

}  // namespace kiln::driver
