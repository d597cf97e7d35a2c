// The form of one check. A field that nobody edits keeps its value exactly, also where its text
// cannot show all of it, as with a command's empty argument.
#pragma once

#include "model/checklist.h"

#include <QWidget>

#include <functional>
#include <vector>

class QCheckBox;
class QFormLayout;
class QLineEdit;

namespace shakedown {

class FormTable;

class CheckForm : public QWidget {
    Q_OBJECT

public:
    explicit CheckForm(qa::Check check);

    /// Throws an Error for a field that cannot be read.
    [[nodiscard]] qa::Check check();

    /// Its name, and whether it is optional.
    [[nodiscard]] QString title() const;

    void editName();

signals:
    void titleChanged();

private:
    /// `store` is called on reading the form, if the text is no longer `text`.
    QLineEdit* addField(const QString& label, const char* name, const QString& text,
                        const QString& hint, const std::function<void(const QString&)>& store);
    void addText(const QString& label, const char* name, QString& value, const QString& hint);
    void addCommand(QStringList& command, const QString& hint);
    void addDefines(Variables& defines);
    void addNumber(const QString& label, const char* name, double& number, const QString& hint);

    /// Each returns a hint on its kind.
    QString addFields(qa::step::Install& install);
    QString addFields(qa::step::Program& program);
    QString addFields(qa::step::Tests& tests);
    QString addFields(qa::step::Compare& compare);
    static QString addFields(qa::step::Smoke& smoke);
    QString addFields(qa::step::Accuracy& accuracy);
    QString addFields(qa::step::Version& version);
    QString addFields(qa::step::Age& age);
    QString addFields(qa::step::Libraries& libraries);
    QString addFields(qa::step::Manual& manual);

    const qa::Check m_original;
    qa::Check m_check; ///< Its kind never changes, so `m_readers` may refer to its parts.
    std::vector<std::function<void()>> m_readers;
    QFormLayout* m_form = nullptr;
    QLineEdit* m_name = nullptr;
    QCheckBox* m_required = nullptr;
    QCheckBox* m_once = nullptr;
    FormTable* m_only = nullptr;
    FormTable* m_except = nullptr;
};

} // namespace shakedown
