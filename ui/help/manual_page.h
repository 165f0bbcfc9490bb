#pragma once

#include <QTextBrowser>

namespace defilade::ui {

/// Shows a Markdown file of the manual, and any other as plain text.
class ManualPage : public QTextBrowser {
public:
    ManualPage();

    /// A fragment names a heading, as in file:///…/heat.md#stand-off.
    void display(const QUrl& place);
    const QUrl& place() const { return place_; }

    /// Marks each of the words wherever it stands, and goes to the first.
    void highlight(const QStringList& words);

private:
    QVariant loadResource(int type, const QUrl& name) override;
    void resizeEvent(QResizeEvent* event) override;
    void changeEvent(QEvent* event) override;

    void typeset();
    void styleBlock(const QTextBlock& block);
    int pictureWidth() const;

    QUrl place_;
    int typesetFor_ = 0; ///< The width of pictures.
};

} // namespace defilade::ui
