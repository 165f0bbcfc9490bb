#pragma once

#include "core/ask/answer.h"
#include "core/record/recording.h"
#include "ui/picture/pdf_pages.h"

namespace defilade::ui {

/// A question, in the user's words, and its answer.
using Answered = std::pair<std::string, AnswerPtr>;

struct BriefingOptions {
    std::vector<Answered> answers;
    Paper paper = Paper::A4;
    std::function<void(double)> progress = [](double /*share*/) {};
    std::stop_token stop;
};

/// The situation, a map at a true scale, how the run ended and what decided it, the answers, the reviewers'
/// notes and route cards. It is a PDF if that is its ending, and otherwise one web page, which also plays the
/// run. It writes the whole file or none of it. Throws Failure or Cancelled.
void saveBriefing(const Recording& run, const Path& path, const BriefingOptions& options);

} // namespace defilade::ui
