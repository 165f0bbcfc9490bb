#pragma once

#include <QIcon>
#include <QLabel>
#include <QScrollArea>
#include <QToolButton>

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

/// Takes away its page, if it has one, without entering what is half typed there.
void discardPage(QScrollArea& area);

/// Takes in what is being typed in any window, which a command must not miss.
void enterWhatIsTyped();

/// A flat button, which is named by its tip if it has no text.
QToolButton* toolButton(const QString& name, const QString& text, const QString& tip);

/// Gives a window that size, or as much of it as fits on its screen beside a title bar and a panel.
void sizeToFit(QWidget& window, QSize wanted);

/// Shows a window, in front and with the keyboard.
void bringForward(QWidget& window);

/// A message without its advice on the command line's options.
QString withoutOptions(const std::string& message);

} // namespace defilade::ui
