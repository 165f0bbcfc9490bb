#pragma once

#include "ui/document/worker.h"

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

private:
    QWidget* window_;
    Worker worker_;
};

} // namespace defilade::ui
