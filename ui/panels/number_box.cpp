#include "ui/panels/number_box.h"

#include "core/base/text.h"

#include <QRegularExpression>
#include <QStyle>
#include <QTimer>
#include <QWheelEvent>

namespace defilade::ui {
namespace {

class WheelGuard : public QObject {
public:
    using QObject::QObject;

    bool eventFilter(QObject* watched, QEvent* event) override {
        const bool stray = event->type() == QEvent::Wheel && !qobject_cast<QWidget*>(watched)->hasFocus();
        if (stray) {
            event->ignore();
        }
        return stray;
    }
};

} // namespace

void guardFromWheel(QWidget* control) {
    control->setFocusPolicy(Qt::StrongFocus);
    control->installEventFilter(new WheelGuard(control));
}

NumberBox::NumberBox(double lowest, double highest, const QString& unit, bool whole) {
    setDecimals(whole ? 0 : 6);
    setRange(lowest, highest);
    setSuffix(unit.isEmpty() || unit == "°" ? unit : ' ' + unit);
    setSingleStep(highest <= 100 && !whole ? 0.1 : 1);
    setKeyboardTracking(false);
    setButtonSymbols(NoButtons);
    guardFromWheel(this);
}

QString NumberBox::textFromValue(double value) const {
    return QString::number(value, 'f', QLocale::FloatingPointShortest);
}

std::optional<double> readTypedNumber(QString text, const QString& unit) {
    static const std::array<std::tuple<QString, QString, double>, 5> others{{{"km/h", "m/s", 3.6},
                                                                             {"km/h", "mph", 1.609344},
                                                                             {"m", "km", 1000},
                                                                             {"m", "ft", 0.3048},
                                                                             {"", "%", 0.01}}};
    for (const auto& [ours, other, factor] : others) {
        if (const QString bare = QString(text).remove(QRegularExpression(other + "\\s*(" + ours + ")?\\s*$"));
            ours == unit.trimmed() && bare != text) {
            const std::optional<double> number = readTypedNumber(bare, other);
            return number ? std::optional(std::round(*number * factor * 1000) / 1000) : std::nullopt;
        }
    }
    text = text.remove(unit.trimmed()).remove(' ');
    // 1,500 is fifteen hundred to some and one and a half to others, so it is neither here.
    if (text.contains(QRegularExpression("[1-9]\\d*,\\d{3}$"))) {
        return std::nullopt;
    }
    return parseNumber(text.replace(',', '.').toStdString());
}

double NumberBox::valueFromText(const QString& text) const {
    return readTypedNumber(text, suffix()).value_or(value());
}

QValidator::State NumberBox::validate(QString& text, int& /*position*/) const {
    const std::optional<double> number = readTypedNumber(text, suffix());
    const bool sound = number && *number >= minimum() && *number <= maximum() &&
                       (decimals() > 0 || *number == std::floor(*number));
    return sound ? QValidator::Acceptable : QValidator::Intermediate;
}

void NumberBox::focusInEvent(QFocusEvent* event) {
    QDoubleSpinBox::focusInEvent(event);
    // Later, or the click itself would undo it.
    if (event->reason() == Qt::MouseFocusReason) {
        QTimer::singleShot(0, this, &NumberBox::selectAll);
    }
}

void NumberBox::keyPressEvent(QKeyEvent* event) {
    QDoubleSpinBox::keyPressEvent(event);
    if (event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter) {
        clearFocus();
    }
}

void NumberBox::fixup(QString& text) const {
    Q_EMIT refused((text.endsWith(suffix()) ? text.chopped(suffix().size()) : text).trimmed());
    text = textFromValue(value()) + suffix();
}

Slider::Slider(int lowest, int highest) : QSlider(Qt::Horizontal) {
    setRange(lowest, highest);
    guardFromWheel(this);
    setMinimumWidth(50);
}

void Slider::mousePressEvent(QMouseEvent* event) {
    constexpr int handle = 12;
    const int along = static_cast<int>(event->position().x()) - handle / 2;
    const int handleAt = QStyle::sliderPositionFromValue(minimum(), maximum(), value(), width() - handle);
    if (event->button() == Qt::LeftButton && std::abs(along - handleAt) > handle / 2) {
        setSliderDown(true);
        setValue(QStyle::sliderValueFromPosition(minimum(), maximum(), along, width() - handle));
    }
    QSlider::mousePressEvent(event);
}

} // namespace defilade::ui
