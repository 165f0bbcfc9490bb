#pragma once

#include <QDialog>

class QLineEdit;
class QMainWindow;

class QTreeWidget;

namespace defilade::ui {

/// As a menu shows it, without its mark for the keyboard and its dots.
QString plainTitleOf(const QAction& action);

/// Finds any command of a window's menus by words of its title, its menu or its help, and carries it out.
class CommandSearch : public QDialog {
public:
    struct Entry {
        QAction* action;
        QString menu; ///< As in "View ▸ Layers".
        bool usable;
    };

    static std::vector<Entry> commandsOf(const QMainWindow& window);
    static void open(QMainWindow& window);

private:
    explicit CommandSearch(QMainWindow& window);

    bool eventFilter(QObject* watched, QEvent* event) override;
    void list();
    void take();

    std::vector<Entry> entries_;
    std::vector<Entry> listed_;
    QLineEdit* words_;
    QTreeWidget* found_;
};

} // namespace defilade::ui
