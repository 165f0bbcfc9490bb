#pragma once

#include "ui/shell/editor_tab.h"

class QTabWidget;

namespace defilade::ui {

/// A tab for each scenario, replay, fork, trial and study. It remembers where the analyst left it.
class MainWindow : public QMainWindow {
public:
    MainWindow();
    ~MainWindow() override;

    /// The one in front; or, if that is a study, the last that was.
    EditorTab& tab() const { return *current_; }

    /// True while anything in any tab is still being worked out.
    bool busy() const;

private:
    void closeEvent(QCloseEvent* event) override;
    bool eventFilter(QObject* watched, QEvent* event) override;

    EditorTab& addEditor(bool inFront);
    void addPage(QWidget* page);
    void removeEditor(EditorTab* editor);
    void placeOnScreen();
    void showTitles();

    QTabWidget* tabs_;
    std::vector<EditorTab*> editors_;
    EditorTab* current_ = nullptr;
};

} // namespace defilade::ui
