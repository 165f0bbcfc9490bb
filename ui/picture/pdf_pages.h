#pragma once

#include "core/files/files.h"

#include <QBuffer>
#include <QPainter>
#include <QPdfWriter>

namespace defilade::ui {

enum class Paper : std::uint8_t { A4, Letter };

/// The one that is used where the user is.
Paper localPaper();

/// A PDF that is drawn in pixels of 1/96 inch.
class PdfPages {
public:
    PdfPages(const QString& title, Paper paper);

    /// Within the margins.
    QRectF room() const;

    QPainter& nextPage();

    /// With the title and its number in the bottom margin.
    QPainter& nextNumberedPage();

    /// It writes the whole file or none of it. Throws Failure.
    void save(const Path& path);

private:
    QBuffer buffer_;
    QPdfWriter writer_{&buffer_};
    QPainter painter_;
    int numbered_ = 0;
};

} // namespace defilade::ui
