#pragma once

#include "core/io/journal.h"

// A study's folder holds a copy of the study and of its scenario, and a journal with a line for each finished
// trial.
namespace defilade {

inline constexpr const char* studyInFolder = "study.json";

/// The study whose copy the folder holds. Throws Failure.
StudyPlan planIn(const Path& folder);

/// Makes the folder if need be, and puts the copies into it. Throws Failure, as when it holds another study.
void prepareStudyFolder(const Path& folder, const StudyPlan& plan);

/// The trials of this study that the folder holds; none if it holds another, or nothing.
std::vector<Trial> trialsIn(const Path& folder, const StudyPlan& plan);

/// Makes the folder hold that study and just those trials. Throws Failure.
void saveTrials(const Path& folder, const StudyPlan& plan, const std::vector<Trial>& trials);

/// Throws Failure.
void discardTrialsIn(const Path& folder);

} // namespace defilade
