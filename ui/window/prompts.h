#pragma once

#include "core/base/problem.h"
#include "core/files/files.h"
#include "ui/document/worker.h"

#include <QFileInfo>

class QWidget;

namespace defilade::ui {

/// The dialogs that go with files. Text from files and users is shown as it is, never as markup.
class Prompts {
public:
    enum class Answer : std::uint8_t { Save, Discard, Cancel };
    enum class Patience : std::uint8_t { MustFinish, MayCancel };

    explicit Prompts(QWidget* window) : window_(window) {}

    QWidget* window() const { return window_; }

    /// These return nothing if the analyst thinks better of it.
    QString askWhatToOpen(const QString& caption, const QString& filter) const;
    QString askWhereToSave(const QString& caption, const QString& filter, const QString& name,
                           const QString& ending) const;

    QStringList askWhichToOpen(const QString& caption, const QString& filter) const;
    QString askForFolder(const QString& caption) const;
    static QStringList askWhatToImport();

    /// The place among `choices` of the one that was taken. The last is the safe one: Escape takes it,
    /// and so does a stray Enter or space from someone who was typing.
    int ask(const QString& question, const QStringList& choices) const;

    Answer askToSave(const QString& title) const;
    void complain(const QString& headline, const QStringList& details) const;

    /// Does `work` on another thread while the window goes on drawing, and shows progress if it is slow.
    /// False if it was cancelled, in which case it may still be running; or if it threw, which is reported
    /// under `failure`.
    bool await(const QString& failure, const std::function<void()>& work,
               Patience patience = Patience::MustFinish);

    /// Reads a file on another thread, and says what is wrong with it, if anything is.
    template <class T>
    std::optional<T> load(const QString& file, const std::function<Loaded<T>(const Path&)>& read) {

        const auto loaded = std::make_shared<Loaded<T>>();
        const Path path = QFileInfo(file).absoluteFilePath().toStdString();
        if (!await(failureToOpen(file), [=] { *loaded = read(path); }, Patience::MayCancel)) {
            return std::nullopt;
        }
        tellProblems(file, loaded->value.has_value(), loaded->problems);
        return std::move(loaded->value);
    }

    void tellProblems(const QString& file, bool opened, const Problems& problems) const;

private:
    static QString failureToOpen(const QString& file) {
        return QFileInfo(file).fileName() + " could not be opened.";
    }

    QWidget* window_;
    Worker worker_;
};

} // namespace defilade::ui
