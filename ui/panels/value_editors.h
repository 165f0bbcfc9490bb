#pragma once

#include "core/base/parameter.h"
#include "ui/document/document.h"

namespace defilade::ui {

/// Told each value that the user enters, sound or not.
using Commit = std::function<void(const Value&, Gesture)>;

/// A widget, and the way to make it show a value.
using Editor = std::pair<QWidget*, std::function<void(const Value&)>>;

/// What the user sees for a word of a file, such as dstar-lite.
QString titleOfChoice(const std::string& choice);

/// The control that suits the description.
Editor editorFor(const Description& description, const Commit& commit, Document& document);

} // namespace defilade::ui
