#include "checklists/check_form.h"

#include "checklists/pattern_table.h"
#include "options/fields.h"
#include "options/recipe_tables.h"

#include <QFormLayout>
#include <QLocale>
#include <QPlainTextEdit>
#include <QProcess>

namespace shakedown {

CheckForm::CheckForm(qa::Check check)
    : m_original(check), m_check(std::move(check)), m_form(new QFormLayout) {
    using qa::CheckKind;
    const CheckKind kind = m_check.kind();
    m_name = addField(tr("Name"), "checkName", m_check.name, {},
                      [this](const QString& text) { m_check.name = text.simplified(); });
    const QString hint = std::visit([this](auto& step) { return addFields(step); }, m_check.step);
    if (kind != CheckKind::Manual) {
        addNumber(tr("Time limit, s"), "checkTimeout", m_check.timeout, tr("The usual"));
    }
    m_required =
        ticked(new QCheckBox(tr("Required for sign-off")), "checkRequired", !m_check.optional);
    m_once = ticked(new QCheckBox(tr("Once for all its entries")), "checkOnce", m_check.once);
    m_only = newPatternTable(tr("Only for entries with"), "checkOnly", m_check.only);
    m_except = newPatternTable(tr("Except those with"), "checkExcept", m_check.except);
    for (FormTable* table : {m_only, m_except}) {
        table->setMinimumHeight(112);
        table->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    }
    QVBoxLayout* page =
        column({newLabel(qa::titleOf(kind), "strong"), formHint(hint), m_form,
                row({m_required, m_once, Stretch()}, {}, 20), row({m_only, m_except}, {}, 14)});
    page->setStretch(page->count() - 1, 1);
    setLayout(page);
    if (kind == CheckKind::Install || kind == CheckKind::Version || kind == CheckKind::Age ||
        kind == CheckKind::Libraries || kind == CheckKind::Smoke) {
        m_once->hide();
    }
    connect(m_name, &QLineEdit::textChanged, this, &CheckForm::titleChanged);
    connect(m_required, &QCheckBox::toggled, this, &CheckForm::titleChanged);
}

qa::Check CheckForm::check() {
    m_check = m_original;
    for (const auto& read : m_readers) {
        read();
    }
    m_check.optional = !m_required->isChecked();
    m_check.once = m_once->isChecked();
    m_check.only = patternsIn(m_only->rows(), m_original.only);
    m_check.except = patternsIn(m_except->rows(), m_original.except);
    return m_check;
}

QString CheckForm::title() const {
    const QString name = m_name->text().trimmed().isEmpty() ? tr("No name") : m_name->text();
    return m_required->isChecked() ? name : tr("%1 (optional)").arg(name);
}

void CheckForm::editName() {
    m_name->setFocus();
    m_name->selectAll();
}

QLineEdit* CheckForm::addField(const QString& label, const char* name, const QString& text,
                               const QString& hint,
                               const std::function<void(const QString&)>& store) {
    QLineEdit* edit = filled(new QLineEdit, name, text, hint);
    edit->setAccessibleName(label);
    edit->setCursorPosition(0);
    m_form->addRow(label, edit);
    m_readers.emplace_back([edit, store, shown = edit->text()] {
        if (edit->text() != shown) {
            store(edit->text());
        }
    });
    return edit;
}

void CheckForm::addText(const QString& label, const char* name, QString& value,
                        const QString& hint) {
    addField(label, name, value, hint, [&value](const QString& text) { value = text.trimmed(); });
}

void CheckForm::addCommand(QStringList& command, const QString& hint) {
    addField(tr("Command"), "checkCommand", commandText(command), hint,
             [&command](const QString& text) { command = QProcess::splitCommand(text); });
}

void CheckForm::addDefines(Variables& defines) {
    addField(tr("Defines"), "checkDefines", pairsText(defines), "WITH_CUDA=ON",
             [&defines](const QString& text) { defines = distinctPairsIn(text); });
}

void CheckForm::addNumber(const QString& label, const char* name, double& number,
                          const QString& hint) {
    const QString shown = QString::number(number, 'g', QLocale::FloatingPointShortest);
    addField(label, name, number == 0 ? QString() : shown, hint, [&number](const QString& text) {
        if (text.contains('%')) {
            refuse(tr("Write “%1” without a percent sign: 1% is 0.01.").arg(text));
        }
        number = numberIn(text, 0);
    });
}

QString CheckForm::addFields(qa::step::Install& install) {
    addText(tr("Line"), "checkLine", install.line, tr("The entry's installation field"));
    return tr("A shell runs the line in a new, empty environment.");
}

QString CheckForm::addFields(qa::step::Program& program) {
    addCommand(program.command, "${python} smoke.py");
    QCheckBox* gpu = ticked(new QCheckBox(tr("On a GPU entry, fail unless it uses the GPU")),
                            "checkUsesGpu", program.mustUseGpu);
    m_form->addRow(QString(), gpu);
    m_readers.emplace_back([gpu, &program] { program.mustUseGpu = gpu->isChecked(); });
    return tr("It runs in the checklist's folder, without a shell. Put double quotes around an "
              "argument with spaces. ${python}, ${source}, ${origin}, ${version}, "
              "${device.index} and ${matrix.field} are filled in.");
}

QString CheckForm::addFields(qa::step::Tests& tests) {
    addText(tr("Revision"), "checkRef", tests.ref, tr("The one that is being released"));
    addText(tr("Tests"), "checkFilter", tests.filter, tr("All, or a pattern such as Conv*"));
    addDefines(tests.defines);
    return tr("Builds the repository for the entry's device, and runs its tests.");
}

QString CheckForm::addFields(qa::step::Compare& compare) {
    addText(tr("Base"), "checkBase", compare.base, tr("Such as the last release's tag"));
    addText(tr("Revision"), "checkRef", compare.ref, tr("The one that is being released"));
    addDefines(compare.defines);
    return tr("Compares the benchmarks with the base's. A slower or inconclusive one does not "
              "pass.");
}

QString CheckForm::addFields(qa::step::Smoke& /*smoke*/) {
    return tr("Runs Shakedown's built-in checks on the entry's device.");
}

QString CheckForm::addFields(qa::step::Accuracy& accuracy) {
    addCommand(accuracy.command, tr("None: the accuracy checks of the repository's recipe"));
    addText(tr("Reference file"), "checkReference", accuracy.reference, tr("With a command"));
    addNumber(tr("Absolute error"), "checkAbsolute", accuracy.tolerance.absolute, "0");
    addNumber(tr("Relative error"), "checkRelative", accuracy.tolerance.relative, "0");
    addText(tr("Revision"), "checkRef", accuracy.ref,
            tr("With no command. The one that is being released"));
    return tr("Compares the numbers that a command prints with a reference.");
}

QString CheckForm::addFields(qa::step::Version& version) {
    addText(tr("Package"), "checkPackage", version.package, tr("The checklist's"));
    addText(tr("Expected"), "checkExpected", version.expected, tr("The checklist's version"));
    return tr("The installed version must be the expected one. It needs an install check before "
              "it.");
}

QString CheckForm::addFields(qa::step::Age& age) {
    addText(tr("Package"), "checkPackage", age.package, tr("The checklist's"));
    addField(tr("Days"), "checkDays", QString::number(age.days), {}, [&age](const QString& text) {
        bool isWhole = false;
        age.days = text.toInt(&isWhole);
        if (!isWhole) {
            refuse(tr("“%1” is not a whole number of days.").arg(text));
        }
    });
    return tr("The date in the installed version may be this many days old. It needs an install "
              "check before it.");
}

QString CheckForm::addFields(qa::step::Libraries& libraries) {
    addText(tr("Package"), "checkPackage", libraries.package, tr("The checklist's"));
    return tr("The package's libraries must all resolve, and its wheel tag fit the system. It "
              "needs an install check before it.");
}

QString CheckForm::addFields(qa::step::Manual& manual) {
    auto* edit = new QPlainTextEdit(manual.instructions);
    edit->setObjectName("checkInstructions");
    edit->setAccessibleName(tr("Instructions"));
    edit->setTabChangesFocus(true);
    edit->setFixedHeight(120);
    edit->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
    m_form->addRow(tr("Instructions"), edit);
    m_readers.emplace_back([edit, &manual, shown = edit->toPlainText()] {
        if (edit->toPlainText() != shown) {
            manual.instructions = edit->toPlainText();
        }
    });
    return tr("A person follows the instructions, and records the result with notes and "
              "screenshots.");
}

} // namespace shakedown
