#pragma once

#include <QPlainTextEdit>

namespace defilade::ui {

/// An editor for the Soar language, with colours and line numbers.
class SoarText : public QPlainTextEdit {
public:
    SoarText();

    /// Lines and columns count from 1.
    void goTo(int line, int column = 1);
    void markFaults(const std::vector<int>& lines);

private:
    class Gutter;

    void resizeEvent(QResizeEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void changeEvent(QEvent* event) override;
    void paintGutter();

    QWidget* gutter_ = nullptr;
    std::vector<int> faults_;
};

} // namespace defilade::ui
