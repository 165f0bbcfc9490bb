#include "ui/why/soar_text.h"

#include <QApplication>
#include <QPainter>
#include <QRegularExpression>
#include <QSyntaxHighlighter>

namespace defilade::ui {
namespace {

constexpr int gutterWidth = 52;

class SoarHighlighter : public QSyntaxHighlighter {
public:
    using QSyntaxHighlighter::QSyntaxHighlighter;

private:
    void highlightBlock(const QString& text) override {
        // In the order of the groups: comment, text, keyword, a rule's name, variable, attribute, number.
        static const QRegularExpression tokens(
            R"((#.*)|(\|(?:\\.|[^|])*\|?|"[^"]*"?)|(^\s*sp\b|-->|(?<=\()(?:state|impasse)\b)|((?<=sp \{)[^\s(]+)|(<[\w*-]+>)|(-?\^[\w.*-]*)|((?<![\w*-])-?\d+(?:\.\d+)?\b))");
        constexpr std::array<QRgb, 7> light{0x6A7280, 0x1B7A3D, 0x8A2BBF, 0x1C2028,
                                            0x1F5FD0, 0xA64B00, 0x0B7C86};
        constexpr std::array<QRgb, 7> dark{0x8D96A5, 0x7FD19B, 0xD29BFF, 0xFFFFFF,
                                           0x7FB0FF, 0xF2B072, 0x62D0D9};
        const auto& inks = QApplication::palette().base().color().lightness() > 128 ? light : dark;
        for (const QRegularExpressionMatch& match : tokens.globalMatch(text)) {
            const int kind = match.lastCapturedIndex();
            QTextCharFormat style;
            style.setForeground(QColor(inks.at(kind - 1)));
            style.setFontWeight(kind == 3 || kind == 4 ? QFont::Bold : QFont::Normal);
            setFormat(static_cast<int>(match.capturedStart()), static_cast<int>(match.capturedLength()),
                      style);
        }
    }
};

} // namespace

class SoarText::Gutter : public QWidget {
public:
    explicit Gutter(SoarText* text) : QWidget(text), text_(text) {}

private:
    void paintEvent(QPaintEvent* /*event*/) override { text_->paintGutter(); }

    SoarText* text_;
};

SoarText::SoarText() : gutter_(new Gutter(this)) {
    setProperty("role", "code");
    setLineWrapMode(NoWrap);
    setViewportMargins(gutterWidth, 0, 0, 0);
    (new SoarHighlighter(document()))->setParent(this);
    connect(this, &QPlainTextEdit::updateRequest, gutter_, qOverload<>(&QWidget::update));
}

void SoarText::goTo(int line, int column) {
    const QTextBlock block = document()->findBlockByNumber(std::clamp(line, 1, blockCount()) - 1);
    QTextCursor cursor(block);
    cursor.setPosition(block.position() + std::clamp(column, 1, block.length()) - 1);
    setTextCursor(cursor);
    centerCursor();
    setFocus();
}

void SoarText::markFaults(const std::vector<int>& lines) {
    faults_ = lines;
    QList<QTextEdit::ExtraSelection> marks;
    for (const int line : lines) {
        QTextEdit::ExtraSelection& mark = marks.emplace_back();
        mark.cursor = QTextCursor(document()->findBlockByNumber(std::clamp(line, 1, blockCount()) - 1));
        mark.format.setBackground(QColor(228, 56, 64, 45));
        mark.format.setProperty(QTextFormat::FullWidthSelection, true);
    }
    setExtraSelections(marks);
    gutter_->update();
}

void SoarText::resizeEvent(QResizeEvent* event) {
    QPlainTextEdit::resizeEvent(event);
    gutter_->setGeometry(QRect(contentsRect().topLeft(), QSize(gutterWidth, viewport()->height())));
}

void SoarText::keyPressEvent(QKeyEvent* event) {
    const QString line = textCursor().block().text().left(textCursor().positionInBlock());
    if (isReadOnly() || event->modifiers() != Qt::NoModifier ||
        (event->key() != Qt::Key_Return && event->key() != Qt::Key_Tab)) {
        QPlainTextEdit::keyPressEvent(event);
    } else {
        const auto indent =
            std::ranges::find_if(line, [](QChar letter) { return letter != ' '; }) - line.begin();
        insertPlainText(event->key() == Qt::Key_Tab ? "   " : '\n' + line.left(indent));
    }
}

void SoarText::changeEvent(QEvent* event) {
    QPlainTextEdit::changeEvent(event);
    if (auto* highlighter = findChild<QSyntaxHighlighter*>();
        highlighter != nullptr && event->type() == QEvent::PaletteChange) {
        highlighter->rehighlight();
    }
}

void SoarText::paintGutter() {
    QPainter painter(gutter_);
    painter.fillRect(gutter_->rect(), palette().window());
    painter.setFont(font());
    for (QTextBlock block = firstVisibleBlock(); block.isValid(); block = block.next()) {
        const QRectF place = blockBoundingGeometry(block).translated(contentOffset());
        if (place.top() > gutter_->height()) {
            break;
        }
        const int line = block.blockNumber() + 1;
        painter.setPen(palette().color(std::ranges::count(faults_, line) > 0 ? QPalette::BrightText
                                                                             : QPalette::PlaceholderText));
        painter.drawText(QRectF(0, place.top(), gutterWidth - 8, place.height()), Qt::AlignRight,
                         QString::number(line));
    }
}

} // namespace defilade::ui
