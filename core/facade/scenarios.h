#pragma once

#include "core/io/scenario_file.h"

// This folder is what the command line and Python share, so that they give the same results and messages.
namespace defilade {

/// Applies each PATH=VALUE. A problem's place is `option` and then its path. The result is not checked.
Loaded<Scenario> withSettings(Scenario scenario, const std::vector<std::string>& settings,
                              std::string_view option = {});

/// Adds the lists of a clipping, and checks the values. See parseClipping().
Loaded<Scenario> withItems(Scenario scenario, std::string_view clipping);

/// Without the item of that name in the list of that key. Throws Failure if there is none.
Scenario withoutItem(const Scenario& scenario, const std::string& list, const std::string& name);

/// Throws Failure, which begins with `option` and gives the likely name, if there is none.
const Unit& unitNamed(const Scenario& scenario, const std::string& name, std::string_view option = "--unit");

/// For one who is about to copy the scenario into what it writes. Throws Failure if the scenario uses files
/// outside its folder that the user has not agreed to, and says that `option` agrees.
void requireAgreement(const ScenarioFile& file, const Path& named,
                      std::string_view option = "--allow-outside");

} // namespace defilade
