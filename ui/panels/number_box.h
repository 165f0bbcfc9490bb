#pragma once

#include <QDoubleSpinBox>
#include <QSlider>

namespace defilade::ui {

/// Keeps the wheel from a control until it has the focus, or scrolling a panel would change whatever passed
/// under the mouse.
void guardFromWheel(QWidget* control);

/// With a decimal point or comma, and with or without its unit. It converts km, ft, m/s, mph and %.
std::optional<double> readTypedNumber(QString text, const QString& unit);

/// A spin box that shows no needless zeros, and takes a comma or a point. Enter leaves it, so that the
/// window's keys work again.
class NumberBox : public QDoubleSpinBox {
    Q_OBJECT

public:
    NumberBox(double lowest, double highest, const QString& unit, bool whole = false);

    QSize sizeHint() const override { return {72, QDoubleSpinBox::sizeHint().height()}; }
    QSize minimumSizeHint() const override { return sizeHint(); }

Q_SIGNALS:
    /// What was typed is not a number in range, and the old value has come back.
    void refused(const QString& typed) const;

private:
    void focusInEvent(QFocusEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void fixup(QString& text) const override;
    QString textFromValue(double value) const override;
    double valueFromText(const QString& text) const override;
    QValidator::State validate(QString& text, int& position) const override;
};

/// A slider that jumps to where it is clicked.
class Slider : public QSlider {
public:
    Slider(int lowest, int highest);

private:
    void mousePressEvent(QMouseEvent* event) override;
};

} // namespace defilade::ui
