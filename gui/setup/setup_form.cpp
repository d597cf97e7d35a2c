#include "setup/setup_form.h"

#include "model/error.h"

namespace shakedown {

SetupForm::SetupForm(Project project, const QString& title, QWidget* parent)
    : QDialog(parent), m_project(std::move(project)) {
    setWindowTitle(title);
    m_problem->setObjectName("setupProblem");
    setAttribute(Qt::WA_DeleteOnClose);
}

void SetupForm::setContent(QLayout* content) {
    QPushButton* cancel = newButton(tr("Cancel"), "cancelSetup");
    QPushButton* save = newButton(tr("Save"), "saveSetup", "primary");
    QLabel* where =
        newLabel(tr("Kept outside the repository, on top of its shakedown.json."), "caption");
    setLayout(
        column({content, m_problem, row({where, Stretch(), cancel, save})}, {18, 14, 18, 14}));
    save->setDefault(true);
    connect(cancel, &QPushButton::clicked, this, &QDialog::reject);
    connect(save, &QPushButton::clicked, this, &SetupForm::accept);
}

void SetupForm::accept() {
    try {
        Recipe own = m_project.settings();
        writeTo(own);
        m_project.saveSettings(own);
        QDialog::accept();
    } catch (const Error& error) {
        m_problem->say(error.diagnosis());
    }
}

QList<QStringList> conditionChoices() {
    const QStringList any{QObject::tr("any")};
    return {any + allNames<Os>(), any + QStringList{"x86_64", "arm64"}, any + allNames<Api>(),
            any + QStringList{"Debug", "Release", "RelWithDebInfo", "MinSizeRel"}};
}

QStringList wordsOf(const Condition& when) {
    QStringList words{when.os ? nameOf(*when.os) : "", when.architecture,
                      when.api ? nameOf(*when.api) : "", when.buildType};
    std::ranges::replace(words, QString(), QObject::tr("any"));
    return words;
}

Condition conditionFrom(QStringList words) {
    std::ranges::replace(words, QObject::tr("any"), QString());
    return {fromName<Os>(words[0].toStdString()), words[1], fromName<Api>(words[2].toStdString()),
            words[3]};
}

ConditionField::ConditionField(const Condition& when) {
    const QStringList titles{QObject::tr("System"), QObject::tr("Processor"), QObject::tr("API"),
                             QObject::tr("Build type")};
    QHBoxLayout* line = row({}, {}, 6);
    for (qsizetype i = 0; i < titles.size(); ++i) {
        QStringList choices = conditionChoices().at(i) + wordsOf(when).mid(i, 1);
        choices.removeDuplicates();
        auto* part = m_parts.emplace_back(new QComboBox);
        part->setAccessibleName(titles[i]);
        part->addItems(choices);
        part->setCurrentText(wordsOf(when).at(i));
        line->addWidget(newLabel(titles[i], "", Tone::Muted));
        line->addWidget(part, 1);
    }
    setLayout(line);
}

Condition ConditionField::condition() const {
    QStringList words;
    std::ranges::transform(m_parts, std::back_inserter(words), &QComboBox::currentText);
    return conditionFrom(words);
}

} // namespace shakedown
