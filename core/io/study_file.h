#pragma once

#include "core/io/scenario_file.h"
#include "core/study/study.h"

namespace defilade {

/// A study, where it is stored, and its scenario.
struct StudyFile {
    Study study;
    Path path;
    ScenarioFile scenario;
};

/// True if it says that it is a study, however faulty.
bool isStudyFile(const Path& path);

/// Each value is sound by itself. StudyPlan::of() checks them against the scenario.
Loaded<StudyFile> loadStudy(const Path& path, Outside outside = Outside::NotAgreed);

/// Its scenario, if that is outside its folder, and what the scenario names outside its own.
std::vector<Path> filesOutsideStudy(const Path& path);

/// The JSON of a study file, which need not name a format or a scenario.
Loaded<Study> parseStudy(std::string_view text);

std::string formatStudy(const Study& study, const std::string& scenarioName);

/// It names `scenario` by the way there from its own folder. Throws Failure.
void saveStudy(const Study& study, const Path& path, const Path& scenario);

} // namespace defilade
