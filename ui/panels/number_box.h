#pragma once

#include <QDoubleSpinBox>
#include <QSlider>

namespace defilade::ui {

/// Keeps the wheel from a control until it has the focus, or scrolling a panel would change whatever passed
/// under the mouse.
void guardFromWheel(QWidget* control);

/// A spin box that shows no needless zeros, takes a comma or a point, and holds a value that is out of range
/// to the nearest that is not.
class NumberBox : public QDoubleSpinBox {
public:
    NumberBox(double lowest, double highest, const QString& unit, bool whole = false);

    QSize sizeHint() const override { return {72, QDoubleSpinBox::sizeHint().height()}; }
    QSize minimumSizeHint() const override { return sizeHint(); }

private:
    QString textFromValue(double value) const override;
    double valueFromText(const QString& text) const override;
    QValidator::State validate(QString& text, int& position) const override;

    std::optional<double> read(QString text) const;
};

/// A slider that jumps to where it is clicked.
class Slider : public QSlider {
public:
    Slider(int lowest, int highest);

private:
    void mousePressEvent(QMouseEvent* event) override;
};

} // namespace defilade::ui
