#pragma once

#include <string>

// JSON Schemas (draft 2020-12), made from the parameter descriptions. They cover each value by itself, and
// spell choices in lower case. Only loading a file finds what is wrong between values, such as two units of
// one name.
namespace defilade {

std::string scenarioSchema();
std::string studySchema();

} // namespace defilade
