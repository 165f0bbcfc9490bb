#pragma once

#include "core/files/html.h"
#include "core/record/recording.h"

namespace defilade {

/// In its place in time. A reviewer's verdict on the whole run replaces their last.
void addTo(std::vector<Note>& notes, const Note& note);

/// Notes within two minutes count as being about the same thing.
std::vector<Agreement> agreementsIn(const Recording& recording);

/// How often they agree, and on what they do not; empty if no two have rated the same thing.
std::string agreementInWords(const Recording& recording);

/// A reader must know that the run was forked or edited on its way. Empty if it was not.
std::string editsHtml(const Recording& recording);

/// Their verdicts, where they agree, and each other note with its picture, as a part of a page.
std::string notesHtml(const Recording& recording, const std::vector<html::Picture>& pictures);

/// The reviewers' notes as one page. `pictures` has a JPEG in base 64 for each note.
std::string reviewHtml(const Recording& recording, const std::vector<html::Picture>& pictures);

} // namespace defilade
