// What the forms of the Set up page share: a dialog that saves into the user's settings, and the
// fields for a condition.
#pragma once

#include "jobs/project.h"
#include "options/fields.h"
#include "widgets/notice.h"

#include <QDialog>

namespace shakedown {

class SetupForm : public QDialog {
    Q_OBJECT

public:
    /// Saves, or stays open and says what is wrong.
    void accept() override;

protected:
    /// It deletes itself when closed.
    SetupForm(Project project, const QString& title, QWidget* parent);

    void setContent(QLayout* content);

    /// Throws an Error that names a field which is wrong.
    virtual void writeTo(Recipe& own) = 0;

private:
    Project m_project;
    Notice* m_problem = new Notice(Tone::Bad);
};

/// The system, processor, API and build type, each of which may be "any".
QStringList wordsOf(const Condition& when);
Condition conditionFrom(QStringList words);

/// The choices for each of those four.
QList<QStringList> conditionChoices();

class ConditionField : public QWidget {
public:
    explicit ConditionField(const Condition& when);

    [[nodiscard]] Condition condition() const;

private:
    QList<QComboBox*> m_parts;
};

} // namespace shakedown
