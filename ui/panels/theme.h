#pragma once

#include <QIcon>
#include <QLabel>

namespace defilade::ui {

enum class Theme : std::uint8_t { Light, Dark };

/// To the whole application.
void applyTheme(Theme theme);

/// One of resources/icons, drawn at any size in the colour of the theme's text.
QIcon icon(const QString& name);

/// A label that shows its text as it is. Qt would otherwise take a user's "<b>" for markup.
QLabel* plainLabel(const QString& text = {}, const char* role = nullptr);

/// "1 point", or "3 points".
QString counted(qsizetype count, const QString& noun);

/// A tool tip that shows `text` as it is, wrapped.
QString plainTip(const QString& text);

} // namespace defilade::ui
