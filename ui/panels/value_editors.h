#pragma once

#include "core/base/parameter.h"
#include "ui/document/document.h"

namespace defilade::ui {

/// Told each value that the user enters, sound or not.
using Commit = std::function<void(const Value&, Gesture)>;

struct Editor {
    QWidget* widget = nullptr;
    std::function<void(const Value&)> display;
    std::function<void(double)>
        suggest; ///< Shows what stands in for a number that is left out, if one can be.
};

/// What the user sees for a word of a file, such as dstar-lite.
QString titleOfChoice(const std::string& choice);

/// Speeds are shown in km/h.
Description inShownUnits(Description description);

/// The control that suits the description.
Editor editorFor(const Description& description, const Commit& commit, Document& document);

} // namespace defilade::ui
