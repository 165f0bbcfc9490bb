#include "ui/window/prompts.h"

#include "ui/document/working_folder.h"
#include "ui/panels/theme.h"

#include <QApplication>
#include <QEventLoop>
#include <QFileDialog>
#include <QMessageBox>
#include <QProgressDialog>
#include <QPushButton>
#include <QTimer>

namespace defilade::ui {
namespace {

QString chooseWith(QFileDialog& dialog) {
    dialog.setDirectory(workingFolder());
    if (dialog.exec() != QDialog::Accepted) {
        return {};
    }
    const QString file = dialog.selectedFiles().value(0);
    setWorkingFolder(QFileInfo(file).absolutePath());
    return file;
}

int askWith(QWidget* window, QMessageBox::Icon icon, const QString& text,
            QMessageBox::StandardButtons buttons) {
    QMessageBox box(icon, "Defilade", {}, buttons, window);
    box.setTextFormat(Qt::PlainText);
    box.setText(text);
    box.setTextInteractionFlags(Qt::TextSelectableByMouse);
    return box.exec();
}

} // namespace

QString Prompts::askWhatToOpen(const QString& caption, const QString& filter) const {
    QFileDialog dialog(window_, caption, {}, filter);
    dialog.setFileMode(QFileDialog::ExistingFile);
    return chooseWith(dialog);
}

QStringList Prompts::askWhichToOpen(const QString& caption, const QString& filter) const {
    QFileDialog dialog(window_, caption, {}, filter);
    dialog.setFileMode(QFileDialog::ExistingFiles);
    return chooseWith(dialog).isEmpty() ? QStringList() : dialog.selectedFiles();
}

QString Prompts::askWhereToSave(const QString& caption, const QString& filter, const QString& name,
                                const QString& ending) const {
    QFileDialog dialog(window_, caption, workingFolder(), filter);
    dialog.setAcceptMode(QFileDialog::AcceptSave);
    dialog.setDefaultSuffix(ending);
    dialog.selectFile(name + ending);
    return chooseWith(dialog);
}

QString Prompts::askForFolder(const QString& caption) const {
    QFileDialog dialog(window_, caption);
    dialog.setFileMode(QFileDialog::Directory);
    dialog.setOption(QFileDialog::ShowDirsOnly);
    QString folder = chooseWith(dialog);
    if (!folder.isEmpty()) {
        setWorkingFolder(folder);
    }
    return folder;
}

QStringList Prompts::askWhatToImport() {
    return Prompts(QApplication::activeWindow()).askWhichToOpen("Add Files", {});
}

int Prompts::ask(const QString& question, const QStringList& choices) const {
    QMessageBox box(choices.back() == "Close" ? QMessageBox::Information : QMessageBox::Question, "Defilade",
                    {}, QMessageBox::NoButton, window_);
    box.setTextFormat(Qt::PlainText);
    box.setText(question);
    for (const QString& choice : choices) {
        QPushButton* button = box.addButton(choice, QMessageBox::ActionRole);
        box.setEscapeButton(button);
        box.setDefaultButton(button);
    }
    box.exec();
    return static_cast<int>(box.buttons().indexOf(box.clickedButton()));
}

Prompts::Answer Prompts::askToSave(const QString& title) const {
    const int answer = askWith(window_, QMessageBox::Question, "Save the changes to " + title + '?',
                               QMessageBox::Save | QMessageBox::Discard | QMessageBox::Cancel);
    if (answer == QMessageBox::Save) {
        return Answer::Save;
    }
    return answer == QMessageBox::Discard ? Answer::Discard : Answer::Cancel;
}

void Prompts::complain(const QString& headline, const QStringList& details) const {
    constexpr int mostShown = 6;
    QStringList lines = QStringList(headline) + details.mid(0, mostShown);
    if (details.size() > mostShown) {
        lines << QString("There are %1 more, which \"defilade-cli check\" lists.")
                     .arg(details.size() - mostShown);
    }
    askWith(window_, QMessageBox::Warning, lines.join("\n\n"), QMessageBox::Ok);
}

void Prompts::tellProblems(const QString& file, bool opened, const Problems& problems) const {
    QStringList lines;
    for (const Problem& problem : problems) {
        lines << withoutOptions(problem.text());
    }
    if (!lines.isEmpty()) {
        complain(opened ? "It can be opened, but note this." : failureToOpen(file), lines);
    }
}

bool Prompts::await(const QString& failure, const std::function<void()>& work, Patience patience) {
    QEventLoop loop;
    bool done = false;
    std::optional<QString> why;
    QObject::connect(&worker_, &Worker::idle, &loop, &QEventLoop::quit);
    QObject::connect(&worker_, &Worker::failed, &loop, [&](const QString& reason) { why = reason; });
    worker_.submit([work, &done](const std::stop_token& /*stop*/) {
        work();
        return [&done] { done = true; };
    });
    QTimer::singleShot(400, &loop, &QEventLoop::quit);
    loop.exec(QEventLoop::ExcludeUserInputEvents);

    if (worker_.busy()) {
        const bool cancellable = patience == Patience::MayCancel;
        QProgressDialog progress(cancellable ? "Opening…" : "Saving…", cancellable ? "Cancel" : QString(), 0,
                                 0, window_);
        progress.setWindowModality(Qt::ApplicationModal);
        progress.show();
        if (cancellable) {
            QObject::connect(&progress, &QProgressDialog::canceled, &loop, &QEventLoop::quit);
        }
        while (worker_.busy() && !(cancellable && progress.wasCanceled())) {
            loop.exec(cancellable ? QEventLoop::AllEvents : QEventLoop::ExcludeUserInputEvents);
        }
        worker_.cancel();
    }
    if (why) {
        complain(failure, {*why});
    }
    return done;
}

} // namespace defilade::ui
