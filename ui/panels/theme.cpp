#include "ui/panels/theme.h"

#include <QAbstractSpinBox>
#include <QApplication>
#include <QFile>
#include <QIconEngine>
#include <QLabel>
#include <QLineEdit>
#include <QLocale>
#include <QPainter>
#include <QPixmapCache>
#include <QRegularExpression>
#include <QScreen>
#include <QSvgRenderer>
#include <QToolTip>

namespace defilade::ui {
namespace {

QByteArray resource(const QString& name) {
    QFile file(name);
    return file.open(QIODevice::ReadOnly) ? file.readAll() : QByteArray();
}

class TintedIcon : public QIconEngine {
public:
    explicit TintedIcon(QByteArray svg) : svg_(std::move(svg)) {}

    void paint(QPainter* painter, const QRect& box, QIcon::Mode mode, QIcon::State state) override {
        painter->drawPixmap(box, pixmap(box.size() * painter->device()->devicePixelRatio(), mode, state));
    }

    QPixmap pixmap(const QSize& size, QIcon::Mode mode, QIcon::State /*state*/) override {
        if (size.isEmpty()) {
            return {};
        }
        const QColor colour = QApplication::palette().color(QPalette::Active, QPalette::Text);
        const QString key = QString("icon %1 %2 %3 %4 %5")
                                .arg(qHash(svg_))
                                .arg(size.width())
                                .arg(size.height())
                                .arg(mode)
                                .arg(colour.rgb());
        QPixmap picture;
        if (!QPixmapCache::find(key, &picture)) {
            picture = QPixmap(size);
            picture.fill(Qt::transparent);
            QPainter painter(&picture);
            painter.setOpacity(mode == QIcon::Disabled ? 0.3 : 1);
            QSvgRenderer(QByteArray(svg_).replace("currentColor", colour.name().toLatin1()))
                .render(&painter, picture.rect());
            painter.end();
            QPixmapCache::insert(key, picture);
        }
        return picture;
    }

    QIconEngine* clone() const override { return new TintedIcon(svg_); }

private:
    QByteArray svg_;
};

QPalette paletteOf(Theme theme) {
    const auto pick = [&](QRgb light, QRgb dark) { return QColor(theme == Theme::Light ? light : dark); };
    QPalette palette(pick(0xFBFBFC, 0x363B44), pick(0xF2F3F5, 0x272B32));
    const QColor text = pick(0x1C2028, 0xE4E7EC);
    const QColor muted = pick(0x626A78, 0x9BA3B0);
    for (const QPalette::ColorRole role :
         {QPalette::WindowText, QPalette::Text, QPalette::ButtonText, QPalette::ToolTipText}) {
        palette.setColor(role, text);
        palette.setColor(QPalette::Disabled, role, muted);
    }
    palette.setColor(QPalette::Disabled, QPalette::ButtonText, pick(0x969DA9, 0x757D8A));
    palette.setColor(QPalette::PlaceholderText, muted);
    palette.setColor(QPalette::Base, pick(0xFFFFFF, 0x1D2026));
    palette.setColor(QPalette::AlternateBase, pick(0xE9EBEF, 0x30353D));
    palette.setColor(QPalette::ToolTipBase, pick(0xFFFFFF, 0x363B44));
    palette.setColor(QPalette::Mid, pick(0xD3D7DE, 0x434954));
    palette.setColor(QPalette::Dark, pick(0xDADEE4, 0x14161A));
    palette.setColor(QPalette::Midlight, pick(0xD4E3FC, 0x2C4570));
    palette.setColor(QPalette::Highlight, pick(0x2468E0, 0x4A8CFF));
    palette.setColor(QPalette::HighlightedText, Qt::white);
    palette.setColor(QPalette::BrightText, pick(0xB8202A, 0xFF8A8A));
    return palette;
}

} // namespace

void applyTheme(Theme theme) {
    static const bool styled = QApplication::setStyle("Fusion") != nullptr;
    Q_UNUSED(styled)
    QFont font("Inter");
    font.setPixelSize(13);
    QApplication::setFont(font);
    QApplication::setPalette(paletteOf(theme));
    QToolTip::setPalette(paletteOf(theme));
    // A style sheet reads the palette when it is set, so it is set again.
    qApp->setStyleSheet(
        QString::fromUtf8(resource(":/style.qss"))
            .replace("palette(placeholder-text)", paletteOf(theme).placeholderText().color().name()));
}

QIcon icon(const QString& name) {
    return QIcon(new TintedIcon(resource(":/icons/" + name + ".svg")));
}

QLabel* plainLabel(const QString& text, const char* role) {
    auto* label = new QLabel();
    label->setTextFormat(Qt::PlainText);
    label->setText(text);
    label->setIndent(0);
    label->setProperty("role", role);
    return label;
}

QString counted(qsizetype count, const QString& noun) {
    return QLocale(QLocale::English).toString(count) + ' ' + noun + (count == 1 ? "" : "s");
}

void discardPage(QScrollArea& area) {
    if (area.widget() == nullptr) {
        return;
    }
    for (QObject* box : area.widget()->findChildren<QAbstractSpinBox*>()) {
        box->blockSignals(true);
    }
    for (QObject* box : area.widget()->findChildren<QLineEdit*>()) {
        box->blockSignals(true);
    }
    // One of its editors may be what is calling.
    area.takeWidget()->deleteLater();
}

void enterWhatIsTyped() {
    // Leaving a box enters it.
    if (QWidget* focus = QApplication::focusWidget()) {
        focus->clearFocus();
        focus->setFocus();
    }
}

QString plainTip(const QString& text) {
    // Qt would fold even a short line into a narrow column.
    const bool brief =
        std::ranges::all_of(text.split('\n'), [](const QString& line) { return line.size() <= 100; });
    return (brief ? "<p style='white-space:pre'>" : "<p>") + text.toHtmlEscaped().replace('\n', "<br>") +
           "</p>";
}

QToolButton* toolButton(const QString& name, const QString& text, const QString& tip) {
    auto* button = new QToolButton();
    button->setObjectName(name);
    button->setText(text);
    button->setToolTip(plainTip(tip));
    button->setAccessibleName(text.size() > 2 ? text : tip);
    button->setFocusPolicy(Qt::TabFocus);
    return button;
}

void sizeToFit(QWidget& window, QSize wanted) {
    window.resize(wanted.boundedTo(
        window.screen()->availableSize().boundedTo(window.screen()->size() - QSize(0, 30)) - QSize(0, 40)));
}

void bringForward(QWidget& window) {
    window.show();
    window.raise();
    window.activateWindow();
}

QString withoutOptions(const std::string& message) {
    return QString::fromStdString(message).remove(QRegularExpression(R"( \(--[^)]*\)|, as in --.*[^.])"));
}

} // namespace defilade::ui
