#include "ui/picture/pdf_pages.h"

#include "ui/paint/colours.h"

#include <QLocale>

namespace defilade::ui {
namespace {

constexpr int dotsPerPixel = 8;

} // namespace

Paper localPaper() {
    const QLocale::Territory home = QLocale().territory();
    return home == QLocale::UnitedStates || home == QLocale::Canada ? Paper::Letter : Paper::A4;
}

PdfPages::PdfPages(const QString& title, Paper paper) {
    buffer_.open(QIODevice::WriteOnly);
    writer_.setPageSize(QPageSize(paper == Paper::A4 ? QPageSize::A4 : QPageSize::Letter));
    writer_.setPageMargins({12, 12, 12, 12}, QPageLayout::Millimeter);
    writer_.setResolution(96 * dotsPerPixel);
    writer_.setCreator("Defilade");
    writer_.setTitle(title);
}

QRectF PdfPages::room() const {
    return {QPointF(), QSizeF(writer_.width(), writer_.height()) / dotsPerPixel};
}

QPainter& PdfPages::nextPage() {
    if (painter_.isActive()) {
        writer_.newPage();
    } else {
        painter_.begin(&writer_);
        painter_.setRenderHint(QPainter::Antialiasing);
        painter_.scale(dotsPerPixel, dotsPerPixel);
    }
    return painter_;
}

QPainter& PdfPages::nextNumberedPage() {
    nextPage().save();
    painter_.setFont(mapFont(10));
    painter_.setPen(QColor(0x626A78));
    const QRectF foot(0, room().bottom() + 8, room().width(), 16);
    painter_.drawText(foot, Qt::AlignLeft,
                      painter_.fontMetrics().elidedText(writer_.title(), Qt::ElideRight, 600));
    painter_.drawText(foot, Qt::AlignRight, QString::number(++numbered_));
    painter_.restore();
    return painter_;
}

void PdfPages::save(const Path& path) {
    painter_.end();
    writeFile(path, {buffer_.data().constData(), static_cast<std::size_t>(buffer_.size())});
}

} // namespace defilade::ui
