#pragma once

#include <QUrl>
#include <QWidget>

class QLineEdit;
class QListWidget;
class QToolButton;

namespace defilade::ui {

class ManualPage;

/// The manual that is installed with the program: its contents, a search of them, and one page.
class ManualWindow : public QWidget {
public:
    /// There is one for the whole program, which goes with the window that first asked for it.
    static ManualWindow& open(const QString& page, const QWidget& owner);

    /// A small one with no contents, which stays over the left panels of `owner` while that is worked in.
    static void openBeside(const QString& page, QWidget& owner);

private:
    ManualWindow();

    void keepOnlyThePage();
    void listPages();
    void search();
    void follow(const QUrl& link);
    void turnTo(const QUrl& place);

    QLineEdit* words_;
    QListWidget* contents_;
    QToolButton* back_;
    ManualPage* page_;
    std::vector<std::pair<QUrl, int>> history_; ///< With how far each was scrolled.
};

} // namespace defilade::ui
